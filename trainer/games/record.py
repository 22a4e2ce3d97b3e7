"""Game records: writing the notation, and reading it as people type and save it."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from trainer.engine.board import Board, read_square
from trainer.engine.position import PASS, Move, Position, Side, Status, after
from trainer.games import record_patterns as patterns
from trainer.games.game import REPETITIONS, Ending, Game, Turn
from trainer.puzzles.grading.move_step import grade_move, read_move, refusal
from trainer.puzzles.kind import Result
from trainer.text.decoding import decode
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import Phrase, _
from trainer.text.typed import plain

MAX_RECORD_BYTES = 200_000
MAX_PLIES = 2000


def notation(game: Game, ply: int) -> str:
    """One turn, such as `f2 - b9 (12-3=9) +`."""
    turn = game.turns[ply]
    if turn.move == PASS:
        return "--"
    return f"{turn.move.ring} - {turn.move.target} ({turn.sum}){_mark(game.positions[ply + 1])}"


@lru_cache(maxsize=4096)
def _mark(position: Position) -> str:
    """Remembered, as a game's page lists every move again after each one."""
    return {Status.CHECK: " +", Status.MATE: " Х"}.get(position.status, "")


def numbered(game: Game) -> list[list[int | None]]:
    """The plies in pairs, blue's then red's, with None where one is missing."""
    plies: list[int | None] = [None] * (game.start.turn is Side.RED) + list(range(len(game.turns)))
    return [[*plies[at : at + 2], None][:2] for at in range(0, len(plies), 2)]


def move_number(game: Game, ply: int) -> int:
    return (ply + (game.start.turn is Side.RED)) // 2 + 1


def write_record(game: Game, title: str = "") -> str:
    lines = [title] if title else []
    if game.start.board.is_limited:
        lines.append(f"Signs: {game.start.board.signs}")
    if game.start != Position.start(game.start.board):
        lines.append(f"Position: {game.start}")
    for number, (blue, red) in enumerate(numbered(game), 1):
        pair = ("…" if blue is None else notation(game, blue), "" if red is None else notation(game, red))
        lines.append(f"{number}. {'  '.join(pair)}".rstrip())
    if game.resigned:
        lines.append("0-1" if game.resigned is Side.BLUE else "1-0")
    if game.declared is Ending.AGREED_DRAW:
        lines.append("½-½")
    return "\n".join(lines) + "\n"


class Record(NamedTuple):
    game: Game
    # Marks and results that the moves contradict. The moves count.
    warnings: list[Phrase]


def read_record(source: bytes | str, board: Board) -> Record:
    """The game in a file or in pasted text, with every move and sum checked."""
    if len(source) > MAX_RECORD_BYTES:
        raise InputError(_("A game record may be at most {limit} kB.", limit=MAX_RECORD_BYTES // 1000))
    text = "\n".join(plain(decode(source) if isinstance(source, bytes) else source).splitlines())
    if limit := patterns.SIGNS.search(text):
        board, text = board.limited_to(limit[1]), text.replace(limit[0], " ", 1)
    header = patterns.START.search(text) or patterns.BAD_START.search(text)
    start = Position.parse(header[1], board) if header else Position.start(board)
    text = " ".join((text.replace(header[0], " ", 1) if header else text).split())
    reader = _Replay(start)
    for piece in _pieces(text, _where_moves_begin(text)):
        reader.take(piece, text)
    return Record(Game(start, tuple(reader.turns), reader.resigned, reader.declared), reader.warnings)


def _where_moves_begin(text: str) -> int:
    if first := patterns.FIRST_MOVE.search(text):
        # "Round 1. B2 group" is a title if a real move 1 follows it, and otherwise a mistyped move.
        real = patterns.MOVE_ONE.search(text, first.start())
        return (
            real.start()
            if real and not patterns.MOVE_OR_PASS.search(text, first.start(), real.start())
            else first.start()
        )
    # A game that was resigned before any move has only its result.
    if text.rpartition(" ")[2] in ("1-0", "0-1", "½-½"):
        return len(text) - len("1-0")
    raise InputError(_("No moves were found. A record looks like this: 1. a1 - b3 (1+2=3) m1 - k3 (1+2=3)"))


def _pieces(text: str, at: int) -> Iterator[re.Match[str] | int]:
    """Each move, pass, number and result; or the place at which the text stops making sense."""
    while at < len(text):
        piece = next(
            filter(
                None,
                (kind.match(text, at) for kind in (*patterns.ENDINGS, patterns.NUMBER, patterns.MOVE, patterns.PASS)),
            ),
            None,
        )
        if piece is None:
            yield at
            return
        yield piece
        between = patterns.BETWEEN.match(text, piece.end())
        at = between.end() if between else piece.end()


class _Replay:
    """A record being played through."""

    def __init__(self, start: Position) -> None:
        self.position, self.number = start, 1
        self.turns: list[Turn] = []
        self.seen = Counter([start])
        self.resigned: Side | None = None
        self.declared: Ending | None = None
        self.result_given = False
        self.warnings: list[Phrase] = []

    @property
    def over(self) -> bool:
        return self.result_given or bool(self.position.winner) or self.seen[self.position] >= REPETITIONS

    def take(self, piece: re.Match[str] | int, text: str) -> None:
        try:
            self._take(piece, text)
        except InputError as error:
            side = self.position.turn.label
            raise InputError(_("Move {n}, {side}: {reason}", n=self.number, side=side, reason=error.phrase)) from None

    def _take(self, piece: re.Match[str] | int, text: str) -> None:
        if isinstance(piece, int):
            # Words after a finished game, such as "Blue wins", are a caption.
            if not self.over or patterns.MOVE.search(text, piece):
                raise InputError(
                    _("I cannot read “{text}”. Write a move like f2 - b9 (12-3=9).", text=excerpt(text[piece:], 25))
                )
        elif piece.re in patterns.ENDINGS:
            if piece[0] != "*":
                self._end(piece[0], self._winner_named(piece))
            self.result_given = True
        elif piece.re is patterns.NUMBER:
            if int(piece[1]) != self.number and not self.over:
                raise InputError(_("The record says move {n} here. Is a move missing?", n=int(piece[1])))
        elif self.over:
            raise InputError(_("The game is over: there is no move to make."))
        elif len(self.turns) >= MAX_PLIES:
            raise InputError(_("A game may have at most {limit} moves a side.", limit=MAX_PLIES // 2))
        elif piece.re is patterns.PASS:
            self._play(self._passed())
        else:
            turn = self._moved(piece)
            self._check_mark(turn.move, f"{piece['early_mark'] or ''} {piece['mark']}")
            self._play(turn)

    def _winner_named(self, piece: re.Match[str]) -> Side | None:
        if piece.re is patterns.DRAW or piece[0].startswith(("½", "1/")):
            return None
        if piece.re is patterns.RESULT:
            return Side.RED if piece[0][0] == "0" else Side.BLUE
        word = (piece["side"] or piece.groupdict().get("whose") or self.position.turn.name).lower()
        side = Side.BLUE if word.startswith(("blue", "син")) else Side.RED
        return side if piece.re is patterns.WINS else side.other

    def _end(self, written: str, winner: Side | None) -> None:
        if not self.over:
            self.resigned, self.declared = (winner.other, None) if winner else (None, Ending.AGREED_DRAW)
        elif winner is not (self.resigned.other if self.resigned else self.position.winner):
            self.warnings.append(_("The result “{text}” does not fit the game. The moves count.", text=written))

    def _check_mark(self, move: Move, mark: str) -> None:
        status = after(self.position, move).status
        place = {"n": self.number, "side": self.position.turn.label, "move": str(move)}
        if re.search(rf"(?<!\w)(?:{patterns.MATE})", mark, re.I) and status not in (Status.MATE, Status.LANDED):
            self.warnings.append(_("Move {n}, {side}: {move} is marked as mate, but it is not.", **place))
        elif re.search(patterns.CHECK, mark, re.I) and status in (Status.PLAY, Status.PASS):
            self.warnings.append(_("Move {n}, {side}: {move} is marked as check, but it is not.", **place))

    def _passed(self) -> Turn:
        if self.position.status is not Status.PASS:
            raise InputError(_("You can pass only when you have no move."))
        return Turn(PASS)

    def _moved(self, piece: re.Match[str]) -> Turn:
        move = read_move(self.position, str(Move(read_square(piece["ring"]), read_square(piece["target"]))))
        stated = grade_move(self.position, move, piece["sum"] or "")
        if stated and piece["sum"] is None:
            raise InputError(_("{move} needs its sum, in brackets.", move=str(move)))
        grade = stated.grade if stated else refusal(self.position, move, piece["sum"] or "")
        if stated is None or grade.result is not Result.CORRECT:
            values = {"move": excerpt(piece[0]), "reason": grade.feedback.message}
            raise InputError(Phrase("{move}: {reason}", values))
        return Turn.stated(move, stated.partner, piece["sum"])

    def _play(self, turn: Turn) -> None:
        self.number += self.position.turn is Side.RED
        self.position = after(self.position, turn.move)
        self.turns.append(turn)
        self.seen[self.position] += 1

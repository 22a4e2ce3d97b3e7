"""Game records: writing the notation, and reading it as people type and save it."""

from functools import lru_cache
from typing import NamedTuple

from trainer.engine.board import Board
from trainer.engine.position import PASS, Position, Side, Status
from trainer.games import record_patterns as patterns
from trainer.games.game import Ending, Game
from trainer.games.record_replay import Replay
from trainer.text.decoding import decode
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.text.typed import plain

MAX_RECORD_BYTES = 200_000
_MARKS = {Status.CHECK: " +", Status.MATE: " Х"}
_BLUE_WON = "1-0"
_RED_WON = "0-1"
_DRAWN = "½-½"
_ON_TIME = " (on time)"


def notation(game: Game, ply: int) -> str:
    """One turn as a record writes it, such as `f2 - b9 (12-3=9) +`."""
    turn = game.turns[ply]
    if turn.move == PASS:
        return "--"
    mark = _mark(game.positions[ply + 1])
    return f"{turn.move.ring} - {turn.move.target} ({turn.sum}){mark}"


@lru_cache(maxsize=4096)
def _mark(position: Position) -> str:
    """The mark for check or mate. It is remembered, as a game's page lists every move again after each one."""
    return _MARKS.get(position.status, "")


class NumberedMove(NamedTuple):
    """The two plies that share a number. Blue's is None if red began, and red's if it is yet to be played."""

    blue: int | None
    red: int | None


def numbered(game: Game) -> list[NumberedMove]:
    """A game's plies in pairs, one for each line of its record."""
    plies: list[int | None] = list(range(len(game.turns)))
    if game.start.turn is Side.RED:
        plies.insert(0, None)
    if len(plies) % 2:
        plies.append(None)
    return [NumberedMove(plies[index], plies[index + 1]) for index in range(0, len(plies), 2)]


def move_number(game: Game, ply: int) -> int:
    """The number, counted from 1, of the line of the record that holds a ply."""
    if game.start.turn is Side.RED:
        ply += 1
    return ply // 2 + 1


def write_record(game: Game, title: str = "") -> str:
    """A game as text that `read_record` can read again."""
    lines = []
    if title:
        lines.append(title)
    if game.start.board.is_limited:
        lines.append(f"Signs: {game.start.board.signs}")
    if not game.has_usual_start:
        lines.append(f"Position: {game.start}")
    for number, move in enumerate(numbered(game), 1):
        lines.append(f"{number}. {_both_plies(game, move)}")
    if game.declared is Ending.WALKOVER:
        # The notation has no such result, and nobody resigned.
        game = Game(game.start, game.turns)
    if game.resigned is Side.BLUE:
        lines.append(_RED_WON)
    if game.resigned is Side.RED:
        lines.append(_BLUE_WON)
    if game.declared is Ending.OUT_OF_TIME:
        lines[-1] += _ON_TIME
    if game.declared is Ending.AGREED_DRAW:
        lines.append(_DRAWN)
    return "\n".join(lines) + "\n"


def _both_plies(game: Game, move: NumberedMove) -> str:
    blue = "…"
    if move.blue is not None:
        blue = notation(game, move.blue)
    if move.red is None:
        return blue
    return f"{blue}  {notation(game, move.red)}"


class Record(NamedTuple):
    """A game that was read from text."""

    game: Game
    # Marks and results that the moves contradict. The moves count.
    warnings: list[Phrase]


def read_record(source: bytes | str, board: Board) -> Record:
    """Read the game in a file or in pasted text, and check every move and sum."""
    if len(source) > MAX_RECORD_BYTES:
        raise InputError(_("A game record may be at most {limit} kB.", limit=MAX_RECORD_BYTES // 1000))
    if isinstance(source, bytes):
        source = decode(source)
    text = "\n".join(plain(source).splitlines())
    if signs_heading := patterns.SIGNS.search(text):
        board = board.limited_to(signs_heading[1])
        text = text.replace(signs_heading[0], " ", 1)
    start = Position.start(board)
    position_heading = patterns.START.search(text) or patterns.BAD_START.search(text)
    if position_heading:
        start = Position.parse(position_heading[1], board)
        text = text.replace(position_heading[0], " ", 1)
    one_line = " ".join(text.split())
    replay = Replay(start)
    replay.read(one_line, _where_moves_begin(one_line))
    return Record(replay.game, replay.warnings)


def _where_moves_begin(text: str) -> int:
    first = patterns.FIRST_MOVE.search(text)
    if first:
        # "Round 1. B2 group" is a title if a real move 1 follows it, and otherwise a mistyped move.
        move_one = patterns.MOVE_ONE.search(text, first.start())
        if move_one and not patterns.MOVE_OR_PASS.search(text, first.start(), move_one.start()):
            return move_one.start()
        return first.start()
    # A game that was resigned before any move has only its result.
    text = text.removesuffix(_ON_TIME)
    last_word = text.rpartition(" ")[2]
    if last_word in (_BLUE_WON, _RED_WON, _DRAWN):
        return len(text) - len(last_word)
    raise InputError(_("No moves were found. A record looks like this: 1. a1 - b3 (1+2=3) m1 - k3 (1+2=3)"))

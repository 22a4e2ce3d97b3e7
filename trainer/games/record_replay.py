"""Playing through the moves of a record, one piece of its text at a time."""

import re
from collections import Counter

from trainer.engine.board import read_square
from trainer.engine.position import PASS, Move, Position, Side, Status, after
from trainer.games import record_patterns as patterns
from trainer.games.game import REPETITIONS, Ending, Game, Turn
from trainer.puzzles.grading.move_step import grade_move, read_move, refusal
from trainer.puzzles.kind import Grade, Result
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import Phrase, _

MAX_PLIES = 2000

# A move, a pass, a move's number or a result.
Piece = re.Match[str]


class Replay:
    """A record being played through."""

    def __init__(self, start: Position) -> None:
        self.warnings: list[Phrase] = []
        self._start = start
        self._position = start
        self._move_number = 1
        self._turns: list[Turn] = []
        self._times_seen = Counter([start])
        self._resigned: Side | None = None
        self._declared: Ending | None = None
        self._result_given = False

    @property
    def game(self) -> Game:
        """The game that has been read so far."""
        return Game(start=self._start, turns=tuple(self._turns), resigned=self._resigned, declared=self._declared)

    def read(self, text: str, offset: int) -> None:
        """Play all that the text holds from an offset on. An `InputError` names the move at which it went wrong."""
        try:
            self._read(text, offset)
        except InputError as error:
            side = self._position.turn.label
            message = _("Move {n}, {side}: {reason}", n=self._move_number, side=side, reason=error.phrase)
            raise InputError(message) from None

    @property
    def _is_over(self) -> bool:
        if self._result_given or self._position.winner:
            return True
        return self._times_seen[self._position] >= REPETITIONS

    @property
    def _winner(self) -> Side | None:
        if self._resigned:
            return self._resigned.other
        return self._position.winner

    def _read(self, text: str, offset: int) -> None:
        while offset < len(text):
            piece = self._led_up_result(text, offset) or _piece_at(text, offset)
            if piece is None:
                self._check_is_caption(text, offset)
                return
            self._take(piece)
            offset = piece.end()
            if gap := patterns.BETWEEN.match(text, offset):
                offset = gap.end()

    def _led_up_result(self, text: str, offset: int) -> Piece | None:
        """A result after a dash, a bracket or a label. Where a pass is due, a dash is that pass."""
        lead = patterns.BEFORE_RESULT.match(text, offset)
        is_a_pass = self._position.status is Status.PASS and patterns.PASS.match(text, offset)
        if lead is None or is_a_pass:
            return None
        piece = _piece_at(text, lead.end())
        if piece and piece.re in patterns.ENDINGS:
            return piece
        return None

    def _check_is_caption(self, text: str, offset: int) -> None:
        """Words after a finished game are a caption. Any other text that cannot be read is refused."""
        if self._is_over and not patterns.MOVE.search(text, offset):
            return
        unread = excerpt(text[offset:], 25)
        raise InputError(_("I cannot read “{text}”. Write a move like f2 - b9 (12-3=9).", text=unread))

    def _take(self, piece: Piece) -> None:
        if piece.re in patterns.ENDINGS:
            self._take_result(piece)
        elif piece.re is patterns.NUMBER:
            self._check_number(int(piece[1]))
        elif self._is_over:
            raise InputError(_("The game is over: there is no move to make."))
        elif len(self._turns) >= MAX_PLIES:
            raise InputError(_("A game may have at most {limit} moves a side.", limit=MAX_PLIES // 2))
        elif piece.re is patterns.PASS:
            self._take_pass()
        else:
            self._take_move(piece)

    def _take_result(self, piece: Piece) -> None:
        # A star stands for a result that is not known.
        if piece[0] != "*":
            self._end(piece[0], self._winner_named(piece))
        if self._resigned and patterns.ON_TIME.match(piece.string, piece.end()):
            self._declared = Ending.OUT_OF_TIME
        self._result_given = True

    def _winner_named(self, piece: Piece) -> Side | None:
        written = piece[0]
        if piece.re is patterns.DRAW or written.startswith(("½", "1/")):
            return None
        if piece.re is patterns.RESULT:
            if written.startswith("0"):
                return Side.RED
            return Side.BLUE
        if piece.re is patterns.WINS:
            return _side_named(piece["side"] or piece["whose"])
        # Somebody resigned. If the record does not say who, it was the side to move.
        if piece["side"]:
            return _side_named(piece["side"]).other
        return self._position.turn.other

    def _end(self, written: str, winner: Side | None) -> None:
        if self._is_over:
            if winner is not self._winner:
                self.warnings.append(_("The result “{text}” does not fit the game. The moves count.", text=written))
        elif winner:
            self._resigned = winner.other
        else:
            self._declared = Ending.AGREED_DRAW

    def _check_number(self, number: int) -> None:
        if number != self._move_number and not self._is_over:
            raise InputError(_("The record says move {n} here. Is a move missing?", n=number))

    def _take_pass(self) -> None:
        if self._position.status is not Status.PASS:
            raise InputError(_("You can pass only when you have no move."))
        self._play(Turn(PASS))

    def _take_move(self, piece: Piece) -> None:
        turn = self._checked_turn(piece)
        early_mark = piece["early_mark"] or ""
        self._check_marks(turn.move, f"{early_mark} {piece['mark']}")
        self._play(turn)

    def _checked_turn(self, piece: Piece) -> Turn:
        squares = Move(read_square(piece["ring"]), read_square(piece["target"]))
        move = read_move(self._position, str(squares))
        typed_sum = piece["sum"] or ""
        graded = grade_move(self._position, move, typed_sum)
        if graded is None:
            raise _bad_move(piece, refusal(self._position, move, typed_sum))
        if piece["sum"] is None:
            raise InputError(_("{move} needs its sum, in brackets.", move=str(move)))
        if graded.grade.result is not Result.CORRECT:
            raise _bad_move(piece, graded.grade)
        return Turn.stated(move, graded.partner, typed_sum)

    def _check_marks(self, move: Move, marks: str) -> None:
        status = after(self._position, move).status
        marked_as_mate = re.search(rf"(?<!\w)(?:{patterns.MATE})", marks, re.I)
        marked_as_check = re.search(patterns.CHECK, marks, re.I)
        place = {"n": self._move_number, "side": self._position.turn.label, "move": str(move)}
        if marked_as_mate and status not in (Status.MATE, Status.LANDED):
            self.warnings.append(_("Move {n}, {side}: {move} is marked as mate, but it is not.", **place))
        elif marked_as_check and status in (Status.PLAY, Status.PASS):
            self.warnings.append(_("Move {n}, {side}: {move} is marked as check, but it is not.", **place))

    def _play(self, turn: Turn) -> None:
        if self._position.turn is Side.RED:
            self._move_number += 1
        self._position = after(self._position, turn.move)
        self._turns.append(turn)
        self._times_seen[self._position] += 1


def _piece_at(text: str, offset: int) -> Piece | None:
    for pattern in patterns.PIECES:
        if piece := pattern.match(text, offset):
            return piece
    return None


def _side_named(word: str) -> Side:
    if word.lower().startswith(("blue", "син")):
        return Side.BLUE
    return Side.RED


def _bad_move(piece: Piece, grade: Grade) -> InputError:
    values = {"move": excerpt(piece[0]), "reason": grade.feedback.message}
    return InputError(Phrase("{move}: {reason}", values))

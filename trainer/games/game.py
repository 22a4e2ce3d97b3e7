"""A game so far, and how it ended."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import accumulate

from trainer.engine.pairs import justification, sum_for
from trainer.engine.position import PASS, Move, Position, Side, Status, after
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.grading.narrate import narrate
from trainer.sums.reading import MAX_CHARACTERS, read_sum
from trainer.text.translation import Phrase, _

REPETITIONS = 3


class Ending(StrEnum):
    LANDED = "landed"
    MATE = "mate"
    DRAW = "draw"
    RESIGNED = "resigned"
    OUT_OF_TIME = "out-of-time"
    AGREED_DRAW = "agreed-draw"
    # With no result: a player was away.
    STOPPED = "stopped"


OFF_THE_BOARD = (Ending.OUT_OF_TIME, Ending.AGREED_DRAW, Ending.STOPPED)


@dataclass(frozen=True)
class Turn:
    """A legal move with its partner and its sum, written `12-3=9`. A pass has neither."""

    move: Move
    partner: str = ""
    sum: str = ""

    @classmethod
    def simplest(cls, position: Position, move: Move) -> "Turn":
        if move == PASS:
            return cls(PASS)
        partner, found = justification(position, move)
        return cls(move, partner, str(found))

    @classmethod
    def stated(cls, move: Move, partner: str, typed_sum: str) -> "Turn":
        """A turn whose typed sum has been judged correct."""
        written = str(read_sum(typed_sum))
        # The notation can be a little longer than what was typed, and it has to be read again.
        if len(written) > MAX_CHARACTERS:
            written = str(sum_for((move.ring, partner), move.target))
        return cls(move, partner, written)

    def for_other_eyes(self, signs: str) -> "Turn":
        """Long numbers could carry a message, such as a telephone number."""
        if self.move == PASS:
            return self
        stated = read_sum(self.sum)
        if max(stated.left, stated.right) < 100 and len(stated.result_digits) <= 5:
            return self
        return replace(self, sum=str(sum_for((self.move.ring, self.partner), self.move.target, signs)))


@dataclass(frozen=True)
class Game:
    start: Position
    turns: tuple[Turn, ...] = ()
    # Who lost by resigning, or on time.
    resigned: Side | None = None
    # One of OFF_THE_BOARD.
    declared: Ending | None = None

    @cached_property
    def positions(self) -> list[Position]:
        """The start, and the position after each turn."""
        return list(accumulate((turn.move for turn in self.turns), after, initial=self.start))

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def occurrences(self) -> int:
        """How many times the present position has stood."""
        return self.positions.count(self.position)

    @cached_property
    def ending(self) -> Ending | None:
        if (status := self.position.status) in (Status.LANDED, Status.MATE):
            return Ending(status)
        if self.occurrences >= REPETITIONS:
            return Ending.DRAW
        return self.declared or (Ending.RESIGNED if self.resigned else None)

    @property
    def winner(self) -> Side | None:
        return self.resigned.other if self.resigned else self.position.winner

    def then(self, turn: Turn) -> "Game":
        return Game(self.start, (*self.turns, turn))

    def told(self, ply: int) -> Feedback:
        """One turn, counted from 0, in words and on the board."""
        turn = self.turns[ply]
        return narrate(self.positions[ply], turn.move, turn.partner, read_sum(turn.sum).shown() if turn.sum else None)


def result(ending: Ending, winner: Side | None) -> Phrase:
    if ending is Ending.AGREED_DRAW:
        return _("A draw, by agreement.")
    if ending is Ending.STOPPED:
        return _("The game was stopped. Nobody won or lost.")
    if winner is None:
        return _("A draw: the same position has stood three times.")
    if ending is Ending.LANDED:
        return _("{side} wins: a ring has landed on the far row.", side=winner.label)
    if ending is Ending.MATE:
        return _("{side} wins by mate: the landing cannot be stopped.", side=winner.label)
    if ending is Ending.OUT_OF_TIME:
        return _("{side} wins on time.", side=winner.label)
    return _("{loser} resigned. {side} wins.", side=winner.label, loser=winner.other.label)

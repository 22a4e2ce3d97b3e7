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

# A game is drawn when a position has stood this many times.
REPETITIONS = 3
# The longest numbers of a sum that the other player of a match is shown.
_LARGEST_SHARED_OPERAND = 99
_MOST_SHARED_RESULT_DIGITS = 5


class Ending(StrEnum):
    """How a game ended. The values are stored."""

    LANDED = "landed"
    MATE = "mate"
    DRAW = "draw"
    RESIGNED = "resigned"
    OUT_OF_TIME = "out-of-time"
    AGREED_DRAW = "agreed-draw"
    # With no result: a player was away.
    STOPPED = "stopped"
    # In a tournament, the loser was away. It is in no rating or record.
    WALKOVER = "walkover"


# The endings that cannot be worked out from the moves or a resignation.
OFF_THE_BOARD = (Ending.OUT_OF_TIME, Ending.AGREED_DRAW, Ending.STOPPED, Ending.WALKOVER)


@dataclass(frozen=True)
class Turn:
    """A legal move with its partner and its sum, written `12-3=9`. A pass has neither."""

    move: Move
    partner: str = ""
    sum: str = ""

    @classmethod
    def simplest(cls, position: Position, move: Move) -> "Turn":
        """A legal move or a pass, with the simplest sum that justifies it."""
        if move == PASS:
            return cls(PASS)
        partner, simplest_sum = justification(position, move)
        return cls(move, partner, str(simplest_sum))

    @classmethod
    def stated(cls, move: Move, partner: str, typed_sum: str) -> "Turn":
        """A turn whose typed sum has been judged correct."""
        written = str(read_sum(typed_sum))
        # The notation can be a little longer than what was typed, and it has to be read again.
        if len(written) > MAX_CHARACTERS:
            written = str(sum_for((move.ring, partner), move.target))
        return cls(move, partner, written)

    def for_other_eyes(self, signs: str) -> "Turn":
        """This turn as the other player of a match is shown it.

        Long numbers could carry a message, such as a telephone number, so a sum that has any is replaced.
        """
        if self.move == PASS:
            return self
        typed = read_sum(self.sum)
        operands_are_short = max(typed.left, typed.right) <= _LARGEST_SHARED_OPERAND
        if operands_are_short and len(typed.result_digits) <= _MOST_SHARED_RESULT_DIGITS:
            return self
        simplest_sum = sum_for((self.move.ring, self.partner), self.move.target, signs)
        return replace(self, sum=str(simplest_sum))


@dataclass(frozen=True)
class Game:
    """A starting position and the turns played from it. A turn's index, counted from 0, is its ply."""

    start: Position
    turns: tuple[Turn, ...] = ()
    # Who lost by resigning, on time, or by staying away.
    resigned: Side | None = None
    # One of OFF_THE_BOARD.
    declared: Ending | None = None

    @cached_property
    def positions(self) -> list[Position]:
        """The start, and the position after each turn."""
        moves = (turn.move for turn in self.turns)
        return list(accumulate(moves, after, initial=self.start))

    @property
    def position(self) -> Position:
        """The position after the last turn."""
        return self.positions[-1]

    @property
    def occurrences(self) -> int:
        """How many times the present position has stood."""
        return self.positions.count(self.position)

    @cached_property
    def ending(self) -> Ending | None:
        """How the game ended, or None while it goes on."""
        status = self.position.status
        if status in (Status.LANDED, Status.MATE):
            return Ending(status)
        if self.occurrences >= REPETITIONS:
            return Ending.DRAW
        if self.declared:
            return self.declared
        if self.resigned:
            return Ending.RESIGNED
        return None

    @property
    def winner(self) -> Side | None:
        """The side that has won, on the board or off it."""
        if self.resigned:
            return self.resigned.other
        return self.position.winner

    @property
    def result_in_words(self) -> Phrase | None:
        """A sentence on how the game ended, or None while it goes on."""
        if self.ending is None:
            return None
        return result(self.ending, self.winner)

    @property
    def has_usual_start(self) -> bool:
        """Whether the game began from its board's opening position."""
        return self.start == Position.start(self.start.board)

    def then(self, turn: Turn) -> "Game":
        """This game with one more turn."""
        return Game(self.start, (*self.turns, turn))

    def before(self, ply: int) -> "Game":
        """This game as it stood before a ply was played."""
        return Game(self.start, self.turns[:ply])

    def last_ply_of(self, *sides: Side) -> int | None:
        """The ply of the latest move by one of these sides. A pass is not a move."""
        for ply in reversed(range(len(self.turns))):
            if self.positions[ply].turn in sides and self.turns[ply].move != PASS:
                return ply
        return None

    def told(self, ply: int) -> Feedback:
        """One turn, counted from 0, in words and on the board."""
        turn = self.turns[ply]
        shown_sum = None
        if turn.sum:
            shown_sum = read_sum(turn.sum).shown()
        return narrate(self.positions[ply], turn.move, turn.partner, shown_sum)


def result(ending: Ending, winner: Side | None) -> Phrase:
    """A sentence that says who won a game, and how."""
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
    if ending is Ending.WALKOVER:
        return _("{side} was away, so the game has ended. It is not rated.", side=winner.other.label)
    if ending is Ending.OUT_OF_TIME:
        return _("{side} wins on time.", side=winner.label)
    return _("{loser} resigned. {side} wins.", side=winner.label, loser=winner.other.label)

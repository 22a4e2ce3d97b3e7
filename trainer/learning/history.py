"""A learner's past work and attempts, as they are kept."""

from dataclasses import dataclass
from typing import NamedTuple

from trainer.arithmetic.answers import with_left_side
from trainer.learning.places import GameMomentPlace, Place
from trainer.learning.progress import PuzzleProgress
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.kind import Answer, Result


class Score(NamedTuple):
    """How many went well, out of how many."""

    hits: int
    total: int


@dataclass(frozen=True)
class When:
    """An instant, and the learner's date and time zone at it."""

    at: float
    day: str
    zone: str
    # The date in the zone of her class.
    class_day: str | None = None


@dataclass(frozen=True)
class StoredWork:
    """One learner's work on the puzzle at one place."""

    id: int
    learner_id: int
    place: Place
    progress: PuzzleProgress

    @property
    def from_game(self) -> bool:
        """Whether the puzzle is a moment from one of the learner's games."""
        return isinstance(self.place, GameMomentPlace)


@dataclass(frozen=True)
class StoredAttempt:
    """One answer, hint or "show me", with the grade that it got at the time."""

    id: int
    at: float
    action: str
    answer: Answer
    verdict: str
    result: Result
    hints: int
    slip: str | None
    feedback: Feedback
    # At most one is set: the attempt was at a puzzle, in a quick round, or else in a game.
    work_id: int | None
    round_id: int | None
    # The square that its sum was asked for.
    square: str | None
    # The puzzle's kind, where the query asked for it.
    kind: str | None = None
    # The sum that it was an answer to, such as `7*8`.
    asked: str | None = None

    @property
    def whole_sum(self) -> str:
        """The sum as it was typed, with its left side put in front if only the result was."""
        return with_left_side(self.asked, self.answer.sum)

"""An assignment and its rules."""

from dataclasses import dataclass, replace
from enum import StrEnum

from trainer.learning.progress import AttemptLimits
from trainer.puzzles.puzzle import Focus, Puzzle

MAX_ITEMS = 50
# Due at 18:00 includes all of that minute.
LAST_MINUTE = 60


class State(StrEnum):
    DRAFT = "draft"
    GIVEN = "given"
    WITHDRAWN = "withdrawn"


class AssignmentKind(StrEnum):
    SET = "set"
    PATH = "path"
    GAME = "game"
    ROUTINE = "routine"


@dataclass(frozen=True)
class Assignment:
    id: int
    class_id: int
    title: str
    state: State
    # For the whole class, later arrivals included, or else for chosen pupils.
    everyone: bool
    # Each pupil gets their own puzzles.
    variants: bool
    tries: int | None
    hints: int | None
    opens_at: float | None
    due_at: float | None
    kind: AssignmentKind = AssignmentKind.SET
    # For the other kinds: see `tasks.py`.
    target: str | None = None
    days_a_week: int | None = None
    first_given_at: float | None = None
    # When its class moved up or was archived. Later work does not count.
    closed_at: float | None = None

    @property
    def starts_at(self) -> float:
        return max(self.first_given_at or 0, self.opens_at or 0)

    def came_later(self, given_at: float | None) -> bool:
        """Whether a pupil who got it at that time had missed it, or with no due time, had missed its start."""
        return bool(given_at) and (given_at or 0) >= (self.due_at + LAST_MINUTE if self.due_at else self.starts_at)

    @property
    def limits(self) -> AttemptLimits:
        return AttemptLimits(self.tries, self.hints)

    def for_pupil(self, own_due_at: float | None, given_at: float | None) -> "Assignment":
        """Extra time never shortens the class's. A pupil who got the set after its due time has none."""
        if self.due_at is None:
            return self
        due_at = max(self.due_at, own_due_at or 0)
        return replace(self, due_at=None if given_at and given_at >= due_at + LAST_MINUTE else due_at)

    def is_late(self, at: float, puzzle_added_at: float | None = None) -> bool:
        """Nobody is late with a puzzle that joined the set after its due time."""
        if self.due_at is None or (puzzle_added_at or 0) > self.due_at:
            return False
        return at >= self.due_at + LAST_MINUTE


@dataclass(frozen=True)
class SetSettings:
    """What a teacher chooses for a set. `pupil_ids` matter only if it is not for everyone."""

    title: str
    everyone: bool
    pupil_ids: frozenset[int]
    variants: bool
    tries: int | None
    hints: int | None
    opens_at: float | None
    due_at: float | None


@dataclass(frozen=True)
class Item:
    """One puzzle of a set. `focus` is what it was generated for; a teacher's own position has none."""

    id: int
    assignment_id: int
    place: int
    puzzle: Puzzle
    focus: Focus | None
    removed: bool
    # None if it was there when the set was given.
    added_at: float | None = None

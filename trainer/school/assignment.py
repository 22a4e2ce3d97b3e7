"""An assignment and its rules."""

from dataclasses import dataclass, replace
from enum import StrEnum

from trainer.learning.progress import AttemptLimits
from trainer.puzzles.puzzle import Focus, Puzzle

MAX_ITEMS = 50
# Due at 18:00 includes all of that minute.
_LAST_MINUTE = 60


class State(StrEnum):
    DRAFT = "draft"
    GIVEN = "given"
    WITHDRAWN = "withdrawn"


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

    @property
    def limits(self) -> AttemptLimits:
        return AttemptLimits(self.tries, self.hints)

    def with_more_time(self, due_at: float | None) -> "Assignment":
        """As it stands for a pupil with a due time of their own, which never shortens the class's."""
        return replace(self, due_at=max(due_at, self.due_at)) if due_at and self.due_at else self

    def is_late(self, at: float) -> bool:
        return self.due_at is not None and at >= self.due_at + _LAST_MINUTE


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

"""An assignment and its rules."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from trainer.learning.progress import AttemptLimits
from trainer.puzzles.puzzle import Focus, Puzzle

MAX_ITEMS = 50
# Due at 18:00 includes all of that minute.
LAST_MINUTE = 60
# The target of a set that is a check-up.
CHECK_UP = "check-up"


class State(StrEnum):
    """Whether pupils have an assignment yet, and whether they still do."""

    DRAFT = "draft"
    GIVEN = "given"
    WITHDRAWN = "withdrawn"


class AssignmentKind(StrEnum):
    """What an assignment asks for. Every kind but a set of puzzles is called a task."""

    SET = "set"
    PATH = "path"
    GAME = "game"
    ROUTINE = "routine"


class MissingWork(StrEnum):
    """What work that was never begun counts as, once it is due."""

    ZERO = "zero"
    LEFT_OUT = "left-out"
    # For years that were closed under the earlier rule: it is left out, and all that was begun counts.
    AS_IT_STOOD = "as-it-stood"


class Assignee(NamedTuple):
    """How an assignment differs for one pupil. The defaults are those of a pupil for whom it does not."""

    # Ticked for a set that is not for the whole class.
    chosen: bool = False
    # The end of the pupil's extra time.
    due_at: float | None = None
    # When the pupil got it, if that was noted. 0 is from its start.
    given_at: float | None = None
    # When she last left the class. It means nothing while she is in it.
    left_at: float | None = None
    # For a check-up with a time limit: her own limit, and when she began.
    minutes: int | None = None
    started_at: float | None = None


@dataclass(frozen=True)
class Assignment:
    """A piece of work that a teacher gives to a class."""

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
    missing: MissingWork = MissingWork.LEFT_OUT
    # What a button asked for, if one made it, and the set that it follows.
    origin: str | None = None
    follows_id: int | None = None
    # A check-up's time limit.
    minutes: int | None = None

    @property
    def is_check_up(self) -> bool:
        """Whether it is a set of sums with one try each, and no help."""
        return self.is_set and self.target == CHECK_UP

    def time_ends(self, assignee: Assignee) -> float | None:
        """Return when a pupil's time for a check-up ends, if it is limited and she has begun."""
        if self.minutes is None or assignee.started_at is None:
            return None
        return assignee.started_at + 60 * (assignee.minutes or self.minutes)

    @property
    def is_set(self) -> bool:
        """Whether it is a set of puzzles, and not a task."""
        return self.kind is AssignmentKind.SET

    @property
    def starts_at(self) -> float:
        """When pupils could first work on it."""
        return max(self.first_given_at or 0, self.opens_at or 0)

    @property
    def limits(self) -> AttemptLimits:
        """How many tries and hints each puzzle allows."""
        if self.is_check_up:
            return AttemptLimits(tries=1, hints=0, shows_answer=False)
        return AttemptLimits(self.tries, self.hints)

    def came_later(self, given_at: float | None) -> bool:
        """Whether a pupil who got it at that time had missed its due time, or if it has none, its start."""
        if not given_at:
            return False
        if self.due_at:
            return given_at >= self.due_at + LAST_MINUTE
        return given_at >= self.starts_at

    def for_pupil(self, own_due_at: float | None, given_at: float | None) -> "Assignment":
        """Return the assignment with one pupil's own due time.

        Extra time never shortens the class's. A pupil who got the assignment after its due time has none.
        """
        if self.due_at is None:
            return self
        due_at = max(self.due_at, own_due_at or 0)
        if given_at and given_at >= due_at + LAST_MINUTE:
            return replace(self, due_at=None)
        if due_at == self.due_at:
            return self
        return replace(self, due_at=due_at)

    def until(self, left_at: float | None) -> "Assignment":
        """Return the assignment as it is for a pupil who left at a time: closed then."""
        if left_at is None:
            return self
        return replace(self, closed_at=min(left_at, self.closed_at or left_at))

    def is_due(self, now: float) -> bool:
        """Whether its due time has passed. Time stops when it is closed."""
        return self.is_late(min(now, self.closed_at or now))

    def is_late(self, at: float, puzzle_added_at: float | None = None) -> bool:
        """Whether work done at that time is late. Nobody is late with a puzzle that was added after the due time."""
        if self.due_at is None:
            return False
        if puzzle_added_at and puzzle_added_at > self.due_at:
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
    minutes: int | None = None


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

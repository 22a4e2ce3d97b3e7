"""A pupil's sets."""

from dataclasses import dataclass
from functools import cached_property

from trainer.access.ownership import NotFound, NotLoggedIn, or_404
from trainer.access.visitor import Visitor
from trainer.learning.marks import Marks
from trainer.learning.quick import GRACE_SECONDS
from trainer.queries.assignments.grid import own_rows
from trainer.school.assignment import Assignee, Assignment, State
from trainer.school.reports import PupilRow
from trainer.store.assignments import assignments
from trainer.store.learn import works
from trainer.store.learn.works import ItemWork
from trainer.text.translation import Phrase, _


@dataclass(frozen=True)
class Homework:
    """A set, and how one pupil stands on it. `assignment` carries her own due time."""

    assignment: Assignment
    # By each item's id, in the set's order.
    items: dict[int, ItemWork]
    # Why the pupil cannot work on it, if they cannot.
    closed: Phrase | None = None

    @cached_property
    def marks(self) -> Marks:
        """Her mark for each puzzle."""
        return Marks([item.mark for item in self.items.values()])

    @cached_property
    def item_ids(self) -> list[int]:
        """The items' ids, in order."""
        return list(self.items)

    def number_of(self, item_id: int) -> int | None:
        """Return an item's place in the set, from 1, or None if it has been removed."""
        if item_id not in self.items:
            return None
        return self.item_ids.index(item_id) + 1

    def is_overdue_at(self, item_id: int, now: float) -> bool:
        """Whether one puzzle should be finished by now, and is not."""
        item = self.items[item_id]
        return not item.mark.finished and self.assignment.is_late(now, item.added_at)


def homework_of(visitor: Visitor, assignment: Assignment, closed: Phrase | None = None) -> Homework:
    """Read how the visitor stands on one set."""
    items = works.on_items(visitor.db, visitor.learner_id, [assignment.id])
    return Homework(assignment, items[assignment.id], closed)


def open_assignments(visitor: Visitor, finished_sets: int = 0) -> list[Assignment]:
    """List all that the visitor has still to work on, and so many of the last sets that she finished."""
    if visitor.learner is None or not visitor.learner.gets_sets:
        return []
    return assignments.open_to(visitor.db, visitor.learner, visitor.now, finished_sets)


def homework_among(visitor: Visitor, given: list[Assignment]) -> list[Homework]:
    """Read how the visitor stands on the sets among some assignments."""
    sets = [assignment for assignment in given if assignment.is_set]
    items = works.on_items(visitor.db, visitor.learner_id, [assignment.id for assignment in sets])
    return [Homework(assignment, items[assignment.id]) for assignment in sets]


def own_standings(visitor: Visitor, given: list[Assignment]) -> list[PupilRow]:
    """Read the visitor's line of the grid for each set among some assignments."""
    set_ids = [assignment.id for assignment in given if assignment.is_set]
    rows = own_rows(visitor.db, or_404(visitor.learner), set_ids, visitor.now)
    return [rows[set_id] for set_id in set_ids]


def is_over_for(visitor: Visitor, set_id: int) -> bool:
    """Whether the visitor's answers to a set no longer count."""
    assignment = or_404(assignments.find(visitor.db, set_id))
    seconds = seconds_left(visitor, assignment)
    return assignment.closed_at is not None or (seconds is not None and seconds < -GRACE_SECONDS)


def own_terms(visitor: Visitor, assignment: Assignment) -> Assignee:
    """Read how an assignment differs for the visitor."""
    return assignments.assignees(visitor.db, assignment.id).get(visitor.learner_id, Assignee())


def seconds_left(visitor: Visitor, assignment: Assignment) -> float | None:
    """Return how long the visitor has for a check-up, by the server's clock. None if no clock is running."""
    if assignment.minutes is None:
        return None
    ends_at = assignment.time_ends(own_terms(visitor, assignment))
    if ends_at is None:
        return None
    return ends_at - visitor.now


def given_set(visitor: Visitor, assignment_id: int) -> tuple[Assignment, Phrase | None]:
    """A set that the pupil has or once had, and why they can no longer work on it, if so."""
    pupil = visitor.learner
    if pupil is None or pupil.class_id is None:
        raise NotLoggedIn
    taken_back = _("Your teacher has taken this back. What you did is kept.")
    if assignment := assignments.given_to(visitor.db, pupil, assignment_id, visitor.now):
        if not pupil.gets_sets:
            return assignment, _("You are no longer in this class. What you did is kept.")
        if assignment.closed_at:
            return assignment, _("This was last year's. What you did is kept.")
        if assignment.state is not State.GIVEN:
            return assignment, taken_back
        seconds = seconds_left(visitor, assignment)
        if seconds is not None and seconds <= 0:
            return assignment, _("Time is up. What you did is kept.")
        return assignment, None
    assignment = or_404(assignments.find(visitor.db, assignment_id))
    had_it = assignments.was_given(visitor.db, assignment_id, pupil.id) and (assignment.opens_at or 0) <= visitor.now
    if not had_it and not works.set_marks(visitor.db, pupil.id, assignment_id):
        raise NotFound
    return assignment, taken_back

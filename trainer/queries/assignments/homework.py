"""A pupil's sets."""

from dataclasses import dataclass

from trainer.access.ownership import NotFound, NotLoggedIn, or_404
from trainer.access.visitor import Visitor
from trainer.learning.marks import Marks
from trainer.school.assignment import Assignment, AssignmentKind, State
from trainer.store.assignments import assignments
from trainer.store.learn import works
from trainer.store.markbook import markbook
from trainer.text.translation import Phrase, _


@dataclass(frozen=True)
class Homework:
    """`assignment` carries the pupil's own due time."""

    assignment: Assignment
    # When each item joined the set, by its id, in the set's order.
    added_at: dict[int, float | None]
    marks: Marks
    # Why the pupil cannot work on it, if they cannot.
    closed: Phrase | None = None

    @property
    def item_ids(self) -> list[int]:
        return list(self.added_at)

    def is_overdue(self, now: float) -> bool:
        each = zip(self.marks.each, self.added_at.values(), strict=True)
        return any(not mark.finished and self.assignment.is_late(now, added_at) for mark, added_at in each)


def homework_of(visitor: Visitor, assignment: Assignment, closed: Phrase | None = None) -> Homework:
    added_at = assignments.items_added_at(visitor.db, assignment.id)
    marks = Marks.of(added_at, works.set_marks(visitor.db, visitor.learner_id, assignment.id))
    return Homework(assignment, added_at, marks, closed)


def open_homework(visitor: Visitor) -> list[Homework]:
    if visitor.learner is None or not visitor.learner.gets_sets:
        return []
    given = assignments.open_to(visitor.db, visitor.learner, visitor.now)
    return [homework_of(visitor, one) for one in given if one.kind is AssignmentKind.SET]


def homework_asked_for(visitor: Visitor) -> list[Homework]:
    """Without what the pupil is excused from."""
    homework = open_homework(visitor)
    excused = markbook.excused_from(visitor.db, visitor.learner_id) if homework else []
    return [one for one in homework if one.assignment.id not in excused]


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
        return assignment, None if assignment.state is State.GIVEN else taken_back
    assignment = or_404(assignments.find(visitor.db, assignment_id))
    had_it = assignments.was_given(visitor.db, assignment_id, pupil.id) and (assignment.opens_at or 0) <= visitor.now
    if not had_it and not works.set_marks(visitor.db, pupil.id, assignment_id):
        raise NotFound
    return assignment, taken_back

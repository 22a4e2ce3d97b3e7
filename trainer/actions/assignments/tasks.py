"""Giving path work, a game or a routine."""

from trainer.access.ownership import NotFound, own_assignment, own_class
from trainer.access.visitor import Visitor
from trainer.actions.assignments.sets import announce_set, check_not_archived, check_not_past
from trainer.actions.once import acts_once
from trainer.school.assignment import AssignmentKind, State
from trainer.school.people import SchoolClass
from trainer.school.tasks import Task
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.text.errors import InputError
from trainer.text.translation import _


@acts_once
def give_task(visitor: Visitor, class_ids: list[int], task: Task, title: str, due_at: float | None) -> int:
    """To one class or several. Returns its id in the first."""
    check_not_past(due_at, visitor.now)
    given = [add_task(visitor.db, own_class(visitor, one), task, title, due_at, visitor.now) for one in class_ids]
    return given[0]


def add_task(db: Db, school_class: SchoolClass, task: Task, title: str, due_at: float | None, now: float) -> int:
    check_not_archived(school_class)
    title = title or str(task.title)
    # Given twice in a day, one piece of work would count twice in the average.
    for one in assignments.of_class(db, school_class.id):
        is_fresh = one.state is State.GIVEN and not one.closed_at and now - one.starts_at < 86400
        if is_fresh and (Task(one.kind, one.target or "", one.days_a_week), one.title, one.due_at) == (
            task,
            title,
            due_at,
        ):
            return one.id
    assignment_id = assignments.add(db, school_class.id, title)
    assignments.change(db, assignment_id, state=State.GIVEN, first_given_at=now, due_at=due_at, **vars(task))
    return assignment_id


@acts_once
def change_task(visitor: Visitor, assignment_id: int, title: str, due_at: float | None) -> None:
    assignment, _group = own_assignment(visitor, assignment_id)
    if assignment.kind is AssignmentKind.SET:
        raise NotFound
    if due_at and due_at < assignment.starts_at:
        raise InputError(_("The due time must come after the opening time."))
    assignments.change(visitor.db, assignment.id, title=title, due_at=due_at)
    announce_set(visitor.db, assignment.id)

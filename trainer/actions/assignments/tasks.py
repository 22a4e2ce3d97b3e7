"""Giving path work, a game or a routine."""

from trainer.access.ownership import NotFound, own_assignment, own_class
from trainer.access.visitor import Visitor
from trainer.actions.assignments.sets import announce_set, check_not_archived, check_not_past
from trainer.actions.once import acts_once
from trainer.queries.assignments.sets import expected_pupils
from trainer.queries.classes.classes import present_pupils
from trainer.school.assignment import Assignment, State
from trainer.school.people import SchoolClass
from trainer.school.tasks import Task
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.text.errors import InputError
from trainer.text.translation import _

_SECONDS_A_DAY = 24 * 60 * 60


@acts_once
def give_task(
    visitor: Visitor,
    class_ids: list[int],
    task: Task,
    title: str,
    due_at: float | None,
    pupil_ids: frozenset[int] | None = None,
) -> int:
    """Give a task to some pupils of one class, or with None to one class or several. Returns its id in the first."""
    check_not_past(due_at, visitor.now)
    if pupil_ids is not None and len(class_ids) > 1:
        raise InputError(_("Chosen pupils are of this class only. Untick the other classes, or give it to everyone."))
    title = title or str(task.title)
    task_ids = []
    for class_id in class_ids:
        school_class = own_class(visitor, class_id)
        task_ids.append(_give_to_class(visitor.db, school_class, task, title, due_at, visitor.now, pupil_ids))
    return task_ids[0]


def _give_to_class(
    db: Db,
    school_class: SchoolClass,
    task: Task,
    title: str,
    due_at: float | None,
    now: float,
    pupil_ids: frozenset[int] | None,
) -> int:
    check_not_archived(school_class)
    pupils = [pupil for pupil in present_pupils(db, school_class.id) if pupil_ids is None or pupil.id in pupil_ids]
    if pupil_ids is not None and not pupils:
        raise InputError(_("Tick at least one pupil, or give the set to the whole class."))
    # Given twice in a day, one piece of work would count twice in the average.
    for earlier in assignments.of_class(db, school_class.id):
        is_the_same = _task_of(earlier) == task and earlier.title == title and earlier.due_at == due_at
        if is_the_same and _is_fresh(earlier, now) and expected_pupils(db, earlier) == pupils:
            return earlier.id
    assignment_id = assignments.add(db, school_class.id, title)
    assignments.change(db, assignment_id, state=State.GIVEN, first_given_at=now, due_at=due_at, **vars(task))
    if pupil_ids is not None:
        assignments.change(db, assignment_id, everyone=False)
        assignments.choose_pupils(db, assignment_id, [pupil.id for pupil in pupils])
    return assignment_id


def _task_of(assignment: Assignment) -> Task:
    return Task(assignment.kind, assignment.target or "", assignment.days_a_week)


def _is_fresh(assignment: Assignment, now: float) -> bool:
    is_open = assignment.state is State.GIVEN and not assignment.closed_at
    return is_open and now - assignment.starts_at < _SECONDS_A_DAY


@acts_once
def change_task(visitor: Visitor, assignment_id: int, title: str, due_at: float | None) -> None:
    """Change a task's title and due time."""
    assignment, _school_class = own_assignment(visitor, assignment_id)
    if assignment.is_set:
        raise NotFound
    if due_at and due_at < assignment.starts_at:
        raise InputError(_("The due time must come after the opening time."))
    assignments.change(visitor.db, assignment.id, title=title, due_at=due_at)
    announce_set(visitor.db, assignment.id)

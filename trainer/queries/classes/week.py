"""A class's week at a glance."""

import math
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.learning.path import PathStep
from trainer.queries.classes.classes import ClassOverview
from trainer.queries.classes.needs import ClassSlip, class_slips
from trainer.queries.markbook.columns import Column, Columns
from trainer.queries.markbook.markbook import counted_assignments
from trainer.school.assignment import Assignment, AssignmentKind
from trainer.school.people import SchoolClass
from trainer.school.times import day_in
from trainer.store.assignments import assignments
from trainer.store.classes import class_work
from trainer.store.connection import Db

# Work with no due time is this week's for so long after it was given.
_FRESH_SECONDS = 14 * 86400
_MARKS_LISTED = 12


class NextStep(Enum):
    """What a teacher can be advised to do next."""

    ADD_PUPILS = auto()
    FIRST_LESSON = auto()
    WARM_UP = auto()
    PRACTISE_SLIP = auto()
    LIVE_ROUND = auto()
    SET_ROUTINE = auto()


class Suggestion(NamedTuple):
    """The one thing that a class's page suggests. A warm-up is for an assignment, and practice for a slip."""

    step: NextStep
    assignment: Assignment | None = None
    slip: ClassSlip | None = None


@dataclass(frozen=True)
class Week:
    """What is due in a class, where its pupils are, and what to do next."""

    due: list[Column]
    # For the latest assignments, by id: their one column, or a routine's latest.
    columns: dict[int, Column]
    # The next step of each pupil who is not archived. None once the path is walked.
    on_path: dict[int, PathStep | None]
    suggestion: Suggestion


def week_of(visitor: Visitor, school_class: SchoolClass, overview: ClassOverview) -> Week:
    """Work out a class's week. Marks are read only for what is due and for the latest assignments."""
    given = counted_assignments(visitor, school_class)
    current = [assignment for assignment in given if _is_current(assignment, school_class.zone, visitor.now)]
    current = current[:_MARKS_LISTED]
    with_marks = list(dict.fromkeys([*current, *given[:_MARKS_LISTED]]))
    oldest_first = Columns(visitor.folder, school_class, visitor.now).of(with_marks)
    columns = {column.assignment.id: column for column in oldest_first}
    due = [columns[assignment.id] for assignment in current]
    due.sort(key=lambda column: column.assignment.due_at or math.inf)
    progress = class_work.path_progress(visitor.db, school_class.id)
    return Week(
        due=due,
        columns=columns,
        on_path={pupil.id: progress[pupil.id].next_step for pupil in overview.pupils if not pupil.archived},
        suggestion=_suggestion(visitor.db, school_class, overview, due),
    )


def _is_current(assignment: Assignment, zone: str, now: float) -> bool:
    """Whether an assignment is due this week or later, or has no due time and is still fresh."""
    if assignment.closed_at:
        return False
    if assignment.due_at is None:
        is_fresh = now - assignment.starts_at < _FRESH_SECONDS
        return is_fresh or assignment.kind is AssignmentKind.ROUTINE
    today = day_in(now, zone)
    monday = today - timedelta(today.weekday())
    return day_in(assignment.due_at, zone) >= monday


def _waiting_for_a_warm_up(db: Db, due: list[Column]) -> list[Column]:
    with_stuck = [column for column in due if column.stuck]
    if not with_stuck:
        return []
    warmed_up = assignments.warmed_up(db, [column.assignment.id for column in with_stuck])
    return [column for column in with_stuck if column.stuck - warmed_up[column.assignment.id]]


def _suggestion(db: Db, school_class: SchoolClass, overview: ClassOverview, due: list[Column]) -> Suggestion:
    if not overview.pupils:
        return Suggestion(NextStep.ADD_PUPILS)
    if not overview.sets and not any(overview.last_seen.values()):
        return Suggestion(NextStep.FIRST_LESSON)
    if with_stuck := _waiting_for_a_warm_up(db, due):
        hardest = max(with_stuck, key=lambda column: len(column.stuck))
        return Suggestion(NextStep.WARM_UP, assignment=hardest.assignment)
    slips = class_slips(db, school_class.id)
    several = max(2, len(overview.pupils) // 4)
    if slips and len(slips[0].pupils) >= several:
        return Suggestion(NextStep.PRACTISE_SLIP, slip=slips[0])
    if any(column.settled < len(column.expected) for column in due):
        return Suggestion(NextStep.LIVE_ROUND)
    return Suggestion(NextStep.SET_ROUTINE)

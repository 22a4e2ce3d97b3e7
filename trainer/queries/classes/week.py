"""A class's week at a glance."""

import math
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.learning.path import PathStep
from trainer.queries.classes.classes import ClassOverview
from trainer.queries.classes.needs import class_slips
from trainer.queries.markbook.columns import Column, Columns
from trainer.queries.markbook.markbook import counted_assignments
from trainer.school.assignment import Assignment, AssignmentKind
from trainer.school.people import SchoolClass
from trainer.school.times import day_in
from trainer.store.connection import Db
from trainer.store.learn import path

# Work with no due time is this week's for so long after it was given.
_FRESH_DAYS = 14
_MARKS_LISTED = 12


class Suggestion(NamedTuple):
    """`what` chooses the words and the button in `teach/next_step.html`."""

    what: str
    column: Column | None = None
    slip: str | None = None


@dataclass(frozen=True)
class Week:
    due: list[Column]
    # For the latest assignments, by id: their one column, or a routine's latest.
    columns: dict[int, Column]
    # Each pupil's next step. None once the path is walked.
    on_path: dict[int, PathStep | None]
    suggestion: Suggestion


def _is_current(assignment: Assignment, zone: str, now: float) -> bool:
    today = day_in(now, zone)
    if assignment.closed_at:
        return False
    if assignment.due_at is None:
        return assignment.kind is AssignmentKind.ROUTINE or now - assignment.starts_at < _FRESH_DAYS * 86400
    return day_in(assignment.due_at, zone) >= today - timedelta(today.weekday())


def week_of(visitor: Visitor, school_class: SchoolClass, overview: ClassOverview) -> Week:
    db, given = visitor.db, counted_assignments(visitor, school_class)
    current = [one for one in given if _is_current(one, school_class.zone, visitor.now)][:_MARKS_LISTED]
    wanted = list(dict.fromkeys([*current, *given[:_MARKS_LISTED]]))
    columns = {column.assignment.id: column for column in Columns(visitor.folder, school_class, visitor.now).of(wanted)}
    due = sorted((columns[one.id] for one in current), key=lambda column: column.assignment.due_at or math.inf)
    on_path = {pupil.id: path.progress(db, pupil.id).next_step for pupil in overview.pupils if not pupil.archived}
    return Week(due, columns, on_path, _suggestion(db, school_class, overview, due))


def _suggestion(db: Db, school_class: SchoolClass, overview: ClassOverview, due: list[Column]) -> Suggestion:
    if not overview.pupils:
        return Suggestion("add-pupils")
    if not overview.sets and not any(overview.last_seen.values()):
        return Suggestion("first-lesson")
    if any(column.stuck for column in due):
        return Suggestion("warm-up", max(due, key=lambda column: len(column.stuck)))
    slips = class_slips(db, school_class.id)
    if slips and len(slips[0].pupils) >= max(2, len(overview.pupils) // 4):
        return Suggestion("slip", slip=slips[0].slip)
    return Suggestion("live" if any(column.settled < len(column.expected) for column in due) else "assign")

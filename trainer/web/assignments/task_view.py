"""What the teacher's page of a routine, path work or a game shows."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for

from trainer.access.visitor import Visitor
from trainer.queries.classes.classes import pupils_of
from trainer.queries.markbook.columns import Column
from trainer.queries.markbook.markbook import columns_of
from trainer.school.assignment import Assignment, State
from trainer.school.marking import TermMark
from trainer.school.people import Learner, SchoolClass
from trainer.text.translation import _
from trainer.web.helpers.wording import day_in_words


class MarkLink(NamedTuple):
    """A mark, and the page that explains it. There is no mark where the pupil was never given the work."""

    mark: TermMark | None
    url: str


class TaskRow(NamedTuple):
    name: str
    cells: list[MarkLink]


@dataclass(frozen=True)
class TaskView:
    """A task's marks. A routine has a column for each week, and any other task has one."""

    assignment: Assignment
    school_class: SchoolClass
    is_withdrawn: bool
    headings: list[str]
    rows: list[TaskRow]


def task_view(visitor: Visitor, assignment: Assignment, school_class: SchoolClass) -> TaskView:
    """Lay out the marks of the class's present pupils."""
    columns = columns_of(visitor, school_class, assignment)
    pupils = pupils_of(visitor, school_class)
    return TaskView(
        assignment=assignment,
        school_class=school_class,
        is_withdrawn=assignment.state is State.WITHDRAWN,
        headings=[_heading(column) for column in columns],
        rows=[_row(school_class, pupil, columns) for pupil in pupils],
    )


def _heading(column: Column) -> str:
    if column.week:
        return day_in_words(column.day, "d MMM")
    return str(_("Mark"))


def _row(school_class: SchoolClass, pupil: Learner, columns: list[Column]) -> TaskRow:
    cells = []
    for column in columns:
        url = url_for("markbook.cell", class_id=school_class.id, key=column.key, pupil_id=pupil.id)
        cells.append(MarkLink(column.marks.get(pupil.id), url))
    return TaskRow(pupil.listed_name, cells)

"""A class's marks for a term."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.queries.classes.classes import present_pupils
from trainer.queries.markbook.columns import Column, Columns
from trainer.school.assignment import Assignment, State
from trainer.school.marking import Term, TermMark, average
from trainer.school.people import Learner, SchoolClass
from trainer.store.assignments import assignments, set_work
from trainer.store.markbook import markbook
from trainer.text.typed import alphabetical


class Period(NamedTuple):
    """The days that a markbook covers. Either end may be open, and with both open it is this school year."""

    first_day: date | None = None
    last_day: date | None = None

    @property
    def is_this_year(self) -> bool:
        """Whether neither day is named."""
        return self.first_day is None and self.last_day is None

    def holds(self, day: date) -> bool:
        """Whether a day falls between the two ends, both included."""
        return (self.first_day or date.min) <= day <= (self.last_day or date.max)


class ColumnMark(NamedTuple):
    """One pupil's mark, and the column in which it stands."""

    column: Column
    mark: TermMark


@dataclass(frozen=True)
class Markbook:
    """Some columns of marks, and the pupils who have a row."""

    columns: list[Column]
    pupils: list[Learner]

    @cached_property
    def averages(self) -> dict[int, int | None]:
        """Each pupil's average, by their id."""
        averages = {}
        for pupil in self.pupils:
            averages[pupil.id] = average([column.counted.get(pupil.id) for column in self.columns])
        return averages

    @cached_property
    def missing(self) -> Counter[int]:
        """How many pieces of work each pupil is missing, by their id."""
        return Counter(pupil_id for column in self.columns for pupil_id in column.missing)

    @property
    def class_average(self) -> int | None:
        """The average of the pupils' averages."""
        return average(self.averages.values())

    def marks_of(self, pupil: Learner) -> list[ColumnMark]:
        """List a pupil's marks for all that they were given, oldest first."""
        return [ColumnMark(column, column.marks[pupil.id]) for column in self.columns if pupil.id in column.marks]

    def sorted_by(self, key: str) -> list[Learner]:
        """List the pupils by `name`, or best first by `average` or a column's key. Any other key keeps their order."""
        if key == "name":
            return sorted(self.pupils, key=lambda pupil: alphabetical(pupil.name))
        percents = self._percents_under(key)

        def best_first(pupil: Learner) -> tuple[bool, int]:
            percent = percents.get(pupil.id)
            return percent is None, -(percent or 0)

        return sorted(self.pupils, key=best_first)

    def _percents_under(self, key: str) -> Mapping[int, int | None]:
        if key == "average":
            return self.averages
        for column in self.columns:
            if column.key == key:
                return column.percents
        return {}


def counted_assignments(visitor: Visitor, school_class: SchoolClass, this_year_only: bool = True) -> list[Assignment]:
    """List the assignments that a class's pupils have had, newest first. A withdrawn one does not count."""
    counted = []
    for assignment in assignments.of_class(visitor.db, school_class.id):
        has_opened = assignment.state is State.GIVEN and (assignment.opens_at or 0) <= visitor.now
        is_last_years = assignment.closed_at and assignment.closed_at <= school_class.moved_up_at
        if has_opened and not (this_year_only and is_last_years):
            counted.append(assignment)
    return counted


def markbook_of(visitor: Visitor, school_class: SchoolClass, period: Period) -> Markbook:
    """Read a class's markbook for a period. Pupils who have left come last, if they have a mark in it."""
    given = counted_assignments(visitor, school_class, this_year_only=period.is_this_year)
    year = _closed_year(visitor, school_class, period)
    if year:
        given = [assignment for assignment in given if assignment.closed_at == year.closed_at]
    columns = Columns(visitor.folder, school_class, visitor.now).of(given)
    if not year:
        columns = [column for column in columns if period.holds(column.day)]
    present = present_pupils(visitor.db, school_class.id)
    with_marks: set[int] = set()
    for column in columns:
        with_marks.update(column.percents)
    left = set_work.listed_pupils(visitor.db, with_marks - {pupil.id for pupil in present})
    return Markbook(columns, present + left)


def _closed_year(visitor: Visitor, school_class: SchoolClass, period: Period) -> Term | None:
    """Return the closed year that a period stands for. Its marks are those that belong to it, whatever their dates."""
    if period.is_this_year:
        return None
    days = (str(period.first_day), str(period.last_day))
    years = [term for term in terms_of(visitor, school_class) if term.closed_at]
    return next((year for year in years if (year.first_day, year.last_day) == days), None)


def terms_of(visitor: Visitor, school_class: SchoolClass) -> list[Term]:
    """List the terms that a class's teacher has saved, earliest first."""
    return markbook.terms(visitor.db, school_class.id)


def columns_of(visitor: Visitor, school_class: SchoolClass, assignment: Assignment) -> list[Column]:
    """Read one assignment's columns: a routine has one for each week, and any other has just one."""
    return Columns(visitor.folder, school_class, visitor.now).of([assignment])

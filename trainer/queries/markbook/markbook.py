"""A class's marks for a term."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from trainer.access.ownership import NotFound, or_404
from trainer.access.visitor import Visitor
from trainer.learning.history import StoredAttempt, StoredWork
from trainer.learning.places import SetPlace
from trainer.queries.classes.classes import present_pupils
from trainer.queries.markbook.columns import Column, Columns
from trainer.school.assignment import Assignment, AssignmentKind, State
from trainer.school.marking import TermMark, average
from trainer.school.people import Learner, SchoolClass
from trainer.school.tasks import ROUTINES, steps_of
from trainer.store.accounts import learners
from trainer.store.assignments import assignments, task_work
from trainer.store.connection import Db
from trainer.store.learn import attempts, works
from trainer.store.markbook import markbook
from trainer.store.markbook.markbook import Term
from trainer.text.typed import alphabetical


class Period(NamedTuple):
    """With neither day, it is this school year."""

    first_day: date | None = None
    last_day: date | None = None

    def holds(self, day: date) -> bool:
        return (self.first_day or day) <= day <= (self.last_day or day)


@dataclass(frozen=True)
class Markbook:
    columns: list[Column]
    pupils: list[Learner]

    @cached_property
    def averages(self) -> dict[int, int | None]:
        percents = [column.percents for column in self.columns]
        return {pupil.id: average([of_column.get(pupil.id) for of_column in percents]) for pupil in self.pupils}

    @property
    def class_average(self) -> int | None:
        return average(self.averages.values())

    def sorted_by(self, key: str) -> list[Learner]:
        """By `name`, or best first by `average` or a column's key. Otherwise as the class list has them."""
        if key == "name":
            return sorted(self.pupils, key=lambda pupil: alphabetical(pupil.name))
        by_key: dict[str, Mapping[int, int | None]] = {column.key: column.percents for column in self.columns}
        percents = self.averages if key == "average" else by_key.get(key, {})
        return sorted(self.pupils, key=lambda pupil: (percents.get(pupil.id) is None, -(percents.get(pupil.id) or 0)))


def counted_assignments(visitor: Visitor, school_class: SchoolClass, this_year_only: bool = True) -> list[Assignment]:
    """Those that pupils have had. A withdrawn one does not count."""
    return [
        one
        for one in assignments.of_class(visitor.db, school_class.id)
        if one.state is State.GIVEN
        and (one.opens_at or 0) <= visitor.now
        and not (this_year_only and one.closed_at and one.closed_at <= school_class.moved_up_at)
    ]


def markbook_of(visitor: Visitor, school_class: SchoolClass, period: Period) -> Markbook:
    given = counted_assignments(visitor, school_class, this_year_only=not any(period))
    columns = [one for one in Columns(visitor.folder, school_class, visitor.now).of(given) if period.holds(one.day)]
    pupils = {pupil.id: pupil for pupil in present_pupils(visitor.db, school_class.id)}
    with_marks = set[int]().union(*(column.percents for column in columns))
    left = (learners.as_listed(visitor.db, learner_id) for learner_id in sorted(with_marks - set(pupils)))
    return Markbook(columns, [*pupils.values(), *filter(None, left)])


def terms_of(visitor: Visitor, school_class: SchoolClass) -> list[Term]:
    return markbook.terms(visitor.db, school_class.id)


def columns_of(visitor: Visitor, school_class: SchoolClass, assignment: Assignment) -> list[Column]:
    return Columns(visitor.folder, school_class, visitor.now).of([assignment])


@dataclass(frozen=True)
class OpenCell:
    """One mark, and the work behind it."""

    pupil: Learner
    column: Column
    work: list[tuple[StoredWork, list[StoredAttempt]]]
    games: list[str]

    @property
    def mark(self) -> TermMark:
        return self.column.marks[self.pupil.id]


def open_cell(visitor: Visitor, school_class: SchoolClass, key: str, learner_id: int) -> OpenCell:
    db, number = visitor.db, key.partition("-")[0]
    assignment = or_404(next((one for one in assignments.of_class(db, school_class.id) if str(one.id) == number), None))
    column = or_404(next((one for one in columns_of(visitor, school_class, assignment) if one.key == key), None))
    if learner_id not in column.marks or assignment.state is State.DRAFT:
        raise NotFound
    played = []
    if assignment.kind is AssignmentKind.GAME:
        played = [
            game
            for game, _at in task_work.games_against(db, learner_id, or_404(assignment.target), assignment.starts_at)
        ]
    work = [(one, attempts.of_work(db, one.id)) for one in _work_behind(db, column, learner_id)]
    return OpenCell(or_404(learners.as_listed(db, learner_id)), column, work, played)


def _work_behind(db: Db, column: Column, learner_id: int) -> list[StoredWork]:
    assignment = column.assignment
    if assignment.kind is AssignmentKind.SET:
        places = (SetPlace(assignment.id, item_id) for item_id in assignments.item_ids(db, assignment.id))
        return [work for place in places if (work := works.find(db, learner_id, place))]
    if assignment.kind is AssignmentKind.ROUTINE:
        sunday = date.fromisoformat(column.week) + timedelta(6)
        source = ROUTINES[or_404(assignment.target)].source
        return works.between_days(db, learner_id, source, column.day.isoformat(), sunday.isoformat())
    return works.on_steps(db, learner_id, [step.key for step in steps_of(assignment.target)])

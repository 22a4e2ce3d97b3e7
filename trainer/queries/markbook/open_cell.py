"""One cell of the markbook, opened to show the work behind its mark."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from trainer.access.ownership import NotFound, or_404
from trainer.access.visitor import Visitor
from trainer.learning.history import StoredAttempt, StoredWork
from trainer.learning.places import SetPlace
from trainer.queries.assignments.task_marks import aim_of, games_for
from trainer.queries.markbook.columns import Column
from trainer.queries.markbook.markbook import columns_of
from trainer.school.assignment import Assignment, AssignmentKind, State
from trainer.school.marking import TermMark
from trainer.school.people import Learner, SchoolClass
from trainer.school.tasks import steps_of
from trainer.store.accounts import learners
from trainer.store.assignments import assignments, task_work
from trainer.store.connection import Db
from trainer.store.learn import attempts, works


class WorkInFull(NamedTuple):
    """A piece of work, and every attempt at it."""

    work: StoredWork
    attempts: list[StoredAttempt]


@dataclass(frozen=True)
class OpenCell:
    """One mark, and the work behind it."""

    pupil: Learner
    column: Column
    work: list[WorkInFull]
    game_keys: list[str]

    @property
    def mark(self) -> TermMark:
        """The pupil's mark in this column."""
        return self.column.marks[self.pupil.id]

    @property
    def earned_instead(self) -> int | None:
        """The percent that the work earned, if another counts."""
        if self.mark.earned == self.mark.percent:
            return None
        return self.mark.earned


def open_cell(visitor: Visitor, school_class: SchoolClass, key: str, learner_id: int) -> OpenCell:
    """Read a pupil's mark in the column with this key, and their work. A cell that holds no mark is not found."""
    db = visitor.db
    column = _column_with_key(visitor, school_class, key)
    if learner_id not in column.marks or column.assignment.state is State.DRAFT:
        raise NotFound
    return OpenCell(
        pupil=or_404(learners.as_listed(db, learner_id)),
        column=column,
        work=[WorkInFull(work, attempts.of_work(db, work.id)) for work in _work_behind(db, column, learner_id)],
        game_keys=_games_behind(db, column.assignment, learner_id),
    )


def _column_with_key(visitor: Visitor, school_class: SchoolClass, key: str) -> Column:
    assignment_id = key.partition("-")[0]
    by_id = {str(assignment.id): assignment for assignment in assignments.of_class(visitor.db, school_class.id)}
    assignment = or_404(by_id.get(assignment_id))
    by_key = {column.key: column for column in columns_of(visitor, school_class, assignment)}
    return or_404(by_key.get(key))


def _work_behind(db: Db, column: Column, learner_id: int) -> list[StoredWork]:
    assignment = column.assignment
    if assignment.is_set:
        places = [SetPlace(assignment.id, item_id) for item_id in assignments.item_ids(db, assignment.id)]
        at_each_place = [works.find(db, learner_id, place) for place in places]
        return [work for work in at_each_place if work]
    if assignment.kind is AssignmentKind.ROUTINE:
        sunday = date.fromisoformat(column.week) + timedelta(6)
        return works.between_days(db, learner_id, aim_of(assignment).source, column.day.isoformat(), sunday.isoformat())
    return works.on_steps(db, learner_id, [step.key for step in steps_of(assignment.target)])


def _games_behind(db: Db, assignment: Assignment, learner_id: int) -> list[str]:
    if assignment.kind is not AssignmentKind.GAME:
        return []
    games = task_work.ladder_games(db, [learner_id], assignment.starts_at)[learner_id]
    return [game.key for game in games_for(assignment, games)]

"""The markbook's columns: one for each assignment, and for a routine one for each week."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property, lru_cache, partial

from trainer.queries.assignments.grid import grid_of
from trainer.queries.assignments.sets import expected_pupils
from trainer.queries.assignments.task_marks import PathWork, game_mark, own_deadlines, routine_marks, routine_weeks
from trainer.school.assignment import Assignment, AssignmentKind
from trainer.school.marking import TermMark, average
from trainer.school.people import SchoolClass
from trainer.school.times import day_in
from trainer.store import events
from trainer.store.folder import DataFolder
from trainer.store.markbook import markbook


@dataclass(frozen=True, eq=False)
class Column:
    assignment: Assignment
    # By which it is sorted and filtered: its due date, or else the day that it was given.
    day: date
    # By pupil. Whoever is missing was never given it.
    marks: dict[int, TermMark]
    # A routine's Monday.
    week: str = ""
    stuck: frozenset[int] = frozenset()

    @property
    def key(self) -> str:
        return f"{self.assignment.id}-{self.week}" if self.week else str(self.assignment.id)

    @property
    def title(self) -> str:
        return f"{self.assignment.title} ({self.week})" if self.week else self.assignment.title

    @cached_property
    def percents(self) -> dict[int, int]:
        return {pupil: mark.percent for pupil, mark in self.marks.items() if mark.percent is not None}

    @cached_property
    def average(self) -> int | None:
        return average(self.percents.values())

    @cached_property
    def expected(self) -> dict[int, TermMark]:
        """Without those who are excused, or who came too late for it and have not begun."""
        has_end = bool(self.assignment.due_at or self.week)
        return {
            pupil: mark
            for pupil, mark in self.marks.items()
            if not mark.excused and not (has_end and mark.joined_later and mark.percent is None)
        }

    @cached_property
    def settled(self) -> int:
        return sum(mark.is_settled for mark in self.expected.values())

    @property
    def not_begun(self) -> list[int]:
        return [pupil for pupil, mark in self.expected.items() if mark.percent is None]


class Columns:
    """Reads the columns of one class's assignments, for all its pupils or for one."""

    def __init__(self, folder: DataFolder, school_class: SchoolClass, now: float, only: int | None = None) -> None:
        self._folder, self._group, self._now, self._only = folder, school_class, now, only
        self._path_work = cache(partial(PathWork, folder.db))

    def of(self, given: Sequence[Assignment]) -> list[Column]:
        """Oldest first."""
        class_topic = events.class_topic(self._group.id)
        changes = events.latest_of_each(self._folder.db, [class_topic, *(events.set_topic(one.id) for one in given)])
        columns = []
        for assignment in given:
            if assignment.kind is AssignmentKind.SET:
                changed = changes.get(class_topic), changes.get(events.set_topic(assignment.id))
                columns.append(_set_column(self._folder, assignment, self._group.zone, changed))
            else:
                columns += self._task_columns(assignment)
        return sorted(columns, key=lambda column: (column.day, column.assignment.id))

    def _task_columns(self, assignment: Assignment) -> list[Column]:
        db, zone = self._folder.db, self._group.zone
        terms, overrides = own_deadlines(db, assignment), markbook.overrides(db, assignment.id)
        weeks = routine_weeks(assignment, zone, self._now) if assignment.kind is AssignmentKind.ROUTINE else {}
        days = {monday.isoformat(): own[0] for monday, own in weeks.items()} or {"": _day_of(assignment, zone)}
        columns = {week: Column(assignment, day, {}, week) for week, day in days.items()}
        for learner_id in [self._only] if self._only else [pupil.id for pupil in expected_pupils(db, assignment)]:
            for week, mark in self._task_marks(learner_id, assignment, *terms(learner_id)).items():
                columns[week].marks[learner_id] = mark._replace(override=overrides.get((week, learner_id)))
        return list(columns.values())

    def _task_marks(
        self, learner_id: int, assignment: Assignment, own: Assignment, since: float
    ) -> dict[str, TermMark]:
        db = self._folder.db
        if assignment.kind is AssignmentKind.ROUTINE:
            weeks = routine_marks(db, learner_id, assignment, since, self._group.zone, self._now)
            return {monday.isoformat(): mark for monday, mark in weeks.items()}
        is_path = assignment.kind is AssignmentKind.PATH
        mark = self._path_work(learner_id).mark(own) if is_path else game_mark(db, learner_id, own)
        return {"": mark._replace(joined_later=assignment.came_later(since))}


def _day_of(assignment: Assignment, zone: str) -> date:
    at = assignment.due_at or assignment.starts_at
    return day_in(min(at, assignment.closed_at or at), zone)


@lru_cache(maxsize=2048)
def _set_column(folder: DataFolder, assignment: Assignment, zone: str, _latest_events: object) -> Column:
    """Remembered until the set's grid changes, which its events tell."""
    grid = grid_of(folder.db, assignment)
    marks = {row.learner_id: row.mark for row in grid.rows}
    return Column(assignment, _day_of(assignment, zone), marks, stuck=frozenset(row.learner_id for row in grid.stuck))

"""The markbook's columns: one for each assignment, and for a routine one for each week."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from trainer.queries.assignments.grid import grids_of
from trainer.queries.assignments.sets import expected_among
from trainer.queries.assignments.task_marks import TaskMarker
from trainer.queries.classes.classes import present_pupils
from trainer.school.assignment import Assignee, Assignment
from trainer.school.marking import TermMark, average
from trainer.school.people import Learner, SchoolClass
from trainer.school.times import day_in
from trainer.store import events
from trainer.store.assignments import assignments, set_work
from trainer.store.folder import DataFolder
from trainer.store.markbook import markbook
from trainer.store.markbook.markbook import Overrides


@dataclass(frozen=True, eq=False)
class Column:
    """The pupils' marks for one assignment, or for one week of a routine."""

    assignment: Assignment
    # By which it is sorted and filtered: its due date, or else the day that it was given.
    day: date
    # By pupil. Whoever is missing was never given it.
    marks: dict[int, TermMark]
    # A routine's Monday.
    week: str = ""
    stuck: frozenset[int] = frozenset()
    # Those who have a mark in it, but have left the class or no longer have it.
    gone: frozenset[int] = frozenset()

    @property
    def key(self) -> str:
        """What names the column in an address."""
        if self.week:
            return f"{self.assignment.id}-{self.week}"
        return str(self.assignment.id)

    @property
    def title(self) -> str:
        """The assignment's title, with the week if it is a routine."""
        if self.week:
            return f"{self.assignment.title} ({self.week})"
        return self.assignment.title

    @cached_property
    def percents(self) -> dict[int, int]:
        """The percent of each pupil who has one, by their id."""
        return {pupil_id: mark.percent for pupil_id, mark in self.marks.items() if mark.percent is not None}

    @cached_property
    def counted(self) -> dict[int, int | None]:
        """The percent that goes into each pupil's average, by their id."""
        return {pupil_id: mark.counted for pupil_id, mark in self.marks.items()}

    @cached_property
    def missing(self) -> set[int]:
        """The ids of the pupils whose work is missing."""
        return {pupil_id for pupil_id, mark in self.marks.items() if mark.is_missing}

    @cached_property
    def average(self) -> int | None:
        """The average of the percents that count."""
        return average(self.counted.values())

    @cached_property
    def expected(self) -> dict[int, TermMark]:
        """The marks of the pupils who should do it: not the excused, nor latecomers who missed it altogether."""
        has_end = bool(self.assignment.due_at or self.week)
        expected = {}
        for pupil_id, mark in self.marks.items():
            missed_it = has_end and mark.joined_later and mark.percent is None
            if not mark.excused and not missed_it and pupil_id not in self.gone:
                expected[pupil_id] = mark
        return expected

    @cached_property
    def settled(self) -> int:
        """How many of the expected pupils have nothing more to do."""
        return sum(mark.is_settled for mark in self.expected.values())

    @property
    def not_begun(self) -> list[int]:
        """The ids of the expected pupils who have no mark yet."""
        return [pupil_id for pupil_id, mark in self.expected.items() if mark.earned is None and not mark.is_settled]


class _SetKey(NamedTuple):
    """What a set's column is kept under in the cache."""

    figure: str
    assignment: Assignment
    zone: str
    # How many of its due times have passed: the class's, and any pupil's own.
    times_passed: int


class Columns:
    """Reads the columns of one class's assignments."""

    def __init__(self, folder: DataFolder, school_class: SchoolClass, now: float) -> None:
        self._folder = folder
        self._class_id = school_class.id
        self._zone = school_class.zone
        self._now = now

    def of(self, given: Sequence[Assignment]) -> list[Column]:
        """Read the columns of any number of assignments, oldest first, in a fixed number of statements."""
        sets = [assignment for assignment in given if assignment.is_set]
        tasks = [assignment for assignment in given if not assignment.is_set]
        columns = self._set_columns(sets) + self._task_columns(tasks)
        return sorted(columns, key=lambda column: (column.day, column.assignment.id))

    def _set_columns(self, sets: list[Assignment]) -> list[Column]:
        """A set's column is kept until an event says that the set or its class has changed."""
        if not sets:
            return []
        own_times = assignments.own_due_times(self._folder.db, [assignment.id for assignment in sets])
        passed = Counter(set_id for set_id, ends_at in own_times if self._now >= ends_at)
        topics = {}
        for assignment in sets:
            key = _SetKey("set column", assignment, self._zone, passed[assignment.id] + assignment.is_due(self._now))
            topics[key] = [events.class_topic(self._class_id), events.set_topic(assignment.id)]
        columns = self._folder.cache.get_each(self._folder.db, topics, self._read_set_columns)
        return list(columns.values())

    def _read_set_columns(self, keys: list[_SetKey]) -> dict[_SetKey, Column]:
        grids = grids_of(self._folder.db, [key.assignment for key in keys], self._now)
        columns = {}
        for key in keys:
            grid = grids[key.assignment.id]
            columns[key] = Column(
                assignment=key.assignment,
                day=_day_of(key.assignment, self._zone),
                marks={row.learner_id: row.mark for row in grid.rows},
                stuck=frozenset(row.learner_id for row in grid.stuck),
                gone=frozenset(row.learner_id for row in grid.rows if not row.expected),
            )
        return columns

    def _task_columns(self, tasks: list[Assignment]) -> list[Column]:
        """A task's columns are read afresh, since no event tells of the work that counts towards it."""
        if not tasks:
            return []
        db = self._folder.db
        task_ids = [task.id for task in tasks]
        assignees = assignments.assignees_of_each(db, task_ids)
        overrides = markbook.overrides_of_each(db, task_ids)
        present = present_pupils(db, self._class_id)
        gone_ids = self._pupils_who_left(present, assignees.values(), overrides.values())
        marker = TaskMarker(db, tasks, [*(pupil.id for pupil in present), *gone_ids], self._zone, self._now)
        columns: list[Column] = []
        for task in tasks:
            by_week = self._empty_columns(task, marker.weeks_of(task), gone_ids)
            expected_ids = [pupil.id for pupil in expected_among(present, task, assignees[task.id])]
            for pupil_id in (*expected_ids, *gone_ids):
                assignee = assignees[task.id].get(pupil_id, Assignee())
                has_left = pupil_id in gone_ids
                own_task = task
                if has_left:
                    own_task = task.until(assignee.left_at)
                for week, mark in marker.marks(own_task, pupil_id, assignee, overrides[task.id]).items():
                    had_it_when_she_left = assignee.left_at and (mark.earned is not None or mark.is_missing)
                    if not has_left or had_it_when_she_left or mark.override:
                        by_week[week].marks[pupil_id] = mark
            columns.extend(by_week.values())
        return columns

    def _pupils_who_left(
        self, present: list[Learner], assignees: Iterable[Mapping[int, Assignee]], overrides: Iterable[Overrides]
    ) -> frozenset[int]:
        """Return the ids of those who left while they had any of some tasks, or have a mark of the teacher's in one."""
        on_record = {pupil_id for of_task in assignees for pupil_id in of_task if of_task[pupil_id].left_at}
        on_record |= {pupil_id for of_task in overrides for _week, pupil_id in of_task}
        gone = set_work.listed_pupils(self._folder.db, on_record - {pupil.id for pupil in present})
        return frozenset(pupil.id for pupil in gone)

    def _empty_columns(
        self, task: Assignment, weeks: Mapping[date, list[date]], gone_ids: frozenset[int]
    ) -> dict[str, Column]:
        if not weeks:
            return {"": Column(assignment=task, day=_day_of(task, self._zone), marks={}, gone=gone_ids)}
        columns = {}
        for monday, days in weeks.items():
            week = monday.isoformat()
            columns[week] = Column(assignment=task, day=days[0], marks={}, week=week, gone=gone_ids)
        return columns


def _day_of(assignment: Assignment, zone: str) -> date:
    at = assignment.due_at or assignment.starts_at
    if assignment.closed_at:
        at = min(at, assignment.closed_at)
    return day_in(at, zone)

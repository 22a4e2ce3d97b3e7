"""A set's results, gathered by pupil and puzzle."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from trainer.access.visitor import Visitor
from trainer.engine.table import TableEntry
from trainer.learning.marks import PuzzleMark, mark_of
from trainer.queries.assignments.sets import expected_among
from trainer.queries.classes.classes import present_pupils
from trainer.school.assignment import Assignee, Assignment, Item
from trainer.school.marking import average
from trainer.school.people import Learner
from trainer.school.reports import Cell, PupilRow
from trainer.store.assignments import assignments, set_work
from trainer.store.assignments.set_work import SetWork
from trainer.store.connection import Db
from trainer.store.markbook import markbook
from trainer.store.markbook.markbook import Overrides

_NOT_BEGUN = Cell()


@dataclass(frozen=True)
class Grid:
    """A set's results. Removed puzzles and pupils who have left stay in it for as long as they hold work."""

    items: list[Item]
    rows: list[PupilRow]
    # The ids of the pupils who have been given a warm-up for it.
    warmed_up: set[int] = field(default_factory=set)

    @property
    def present_items(self) -> list[Item]:
        """The items that have not been removed."""
        return [item for item in self.items if not item.removed]

    @property
    def entries_drilled(self) -> list[TableEntry]:
        """The entries that the present items were made to drill."""
        entries: list[TableEntry] = []
        for item in self.present_items:
            if item.focus:
                entries.extend(item.focus.entries)
        return entries

    @property
    def numbers(self) -> list[str]:
        """Each item's number as pupils count them. One that was swapped out has the number of the one in its place."""
        by_place = {item.place: str(number) for number, item in enumerate(self.items, 1) if not item.removed}
        return [by_place.get(item.place, "–") for item in self.items]

    @property
    def solved_by_puzzle(self) -> list[int]:
        """How many pupils have solved each item."""
        counts = []
        for index in range(len(self.items)):
            counts.append(sum(row.cells[index].mark.solved for row in self.rows))
        return counts

    @property
    def average(self) -> int | None:
        """The average of the pupils' marks, in percent."""
        return average(row.mark.counted for row in self.rows)

    @cached_property
    def stuck(self) -> list[PupilRow]:
        """The pupils who still have the set and are stuck on it."""
        return [row for row in self.rows if row.expected and row.stuck]

    @cached_property
    def not_begun(self) -> list[PupilRow]:
        """The pupils who should have begun the set, and have not."""
        return [row for row in self.rows if row.has_yet_to_begin]

    def without_warm_up(self, rows: list[PupilRow]) -> list[PupilRow]:
        """Pick out those of some pupils who have had no warm-up for this set."""
        return [row for row in rows if row.learner_id not in self.warmed_up]


def set_results(visitor: Visitor, assignment: Assignment) -> Grid:
    """Read one set's grid for its teacher."""
    return grid_of(visitor.db, assignment, visitor.now)


def grid_of(db: Db, assignment: Assignment, now: float) -> Grid:
    """Read one set's grid."""
    return grids_of(db, [assignment], now)[assignment.id]


def grids_of(db: Db, sets: Sequence[Assignment], now: float) -> dict[int, Grid]:
    """Read the grids of any number of one class's sets, by their ids, in a fixed number of statements."""
    if not sets:
        return {}
    every_set = _read_sets(db, sets, now)
    present = present_pupils(db, sets[0].class_id)
    with_a_record = set[int]().union(*(records.pupils_on_record for records in every_set))
    gone = set_work.listed_pupils(db, with_a_record - {pupil.id for pupil in present})
    warmed_up = assignments.warmed_up(db, [assignment.id for assignment in sets])
    return {
        records.assignment.id: records.grid(present, gone, warmed_up[records.assignment.id]) for records in every_set
    }


def own_rows(db: Db, pupil: Learner, set_ids: Sequence[int], now: float) -> dict[int, PupilRow]:
    """Read one pupil's line of each of some sets' grids, by their ids. It is the line that her teacher sees."""
    if not set_ids:
        return {}
    sets = list(assignments.find_each(db, set_ids).values())
    return {records.assignment.id: records.row(pupil, expected=True) for records in _read_sets(db, sets, now, pupil.id)}


def _read_sets(db: Db, sets: Sequence[Assignment], now: float, learner_id: int | None = None) -> list["_SetRecords"]:
    set_ids = [assignment.id for assignment in sets]
    work = set_work.of_each_set(db, set_ids, learner_id)
    items = assignments.items_of_each(db, set_ids, removed_too=True)
    assignees = assignments.assignees_of_each(db, set_ids)
    overrides = markbook.overrides_of_each(db, set_ids)
    return [
        _SetRecords(
            assignment=assignment,
            every_item=items[assignment.id],
            work={(piece.learner_id, piece.item_id): piece for piece in work[assignment.id]},
            assignees=assignees[assignment.id],
            overrides=overrides[assignment.id],
            now=now,
        )
        for assignment in sets
    ]


@dataclass(frozen=True)
class _SetRecords:
    """All that is stored about one set."""

    assignment: Assignment
    every_item: list[Item]
    # By the pupil's id and the item's.
    work: dict[tuple[int, int], SetWork]
    assignees: dict[int, Assignee]
    overrides: Overrides
    now: float

    @cached_property
    def pupils_on_record(self) -> set[int]:
        """The ids of all who did some of it, were marked by the teacher, or had it when they left."""
        had_it = {learner_id for learner_id, assignee in self.assignees.items() if assignee.left_at}
        return had_it | self._with_work_or_mark

    @cached_property
    def _with_work_or_mark(self) -> set[int]:
        return {learner_id for learner_id, _item in self.work} | {learner_id for _week, learner_id in self.overrides}

    @cached_property
    def items(self) -> list[Item]:
        worked_on = {piece.item_id for piece in self.work.values()}
        return [item for item in self.every_item if not item.removed or item.id in worked_on]

    @cached_property
    def removed_count(self) -> int:
        return sum(item.removed for item in self.items)

    def grid(self, present: list[Learner], gone: list[Learner], warmed_up: set[int]) -> Grid:
        expected = expected_among(present, self.assignment, self.assignees)
        rows = [self.row(pupil, expected=True) for pupil in expected]
        expected_ids = {pupil.id for pupil in expected}
        for pupil in (*present, *gone):
            if pupil.id in self.pupils_on_record and pupil.id not in expected_ids:
                row = self.row(pupil, expected=False)
                if pupil.id in self._with_work_or_mark or (row.mark.is_missing and pupil in gone):
                    rows.append(row)
        return Grid(self.items, rows, warmed_up)

    def row(self, pupil: Learner, expected: bool) -> PupilRow:
        assignee = self.assignees.get(pupil.id, Assignee())
        own_assignment = self.assignment.for_pupil(assignee.due_at, assignee.given_at)
        if not expected:
            own_assignment = own_assignment.until(assignee.left_at)
        is_due_later = (own_assignment.due_at or 0) > (self.assignment.due_at or 0)
        return PupilRow(
            learner_id=pupil.id,
            name=pupil.listed_name,
            assignment=own_assignment,
            cells=[_cell(own_assignment, item, self.work.get((pupil.id, item.id))) for item in self.items],
            expected=expected,
            joined_after_due=own_assignment.due_at is None and self.assignment.due_at is not None,
            removed=self.removed_count,
            joined_later=self.assignment.came_later(assignee.given_at),
            override=self.overrides.get(("", pupil.id)),
            more_time=is_due_later or bool(assignee.minutes),
            is_due=own_assignment.is_due(self.now),
            is_out_of_time=self.now >= (self.assignment.time_ends(assignee) or math.inf),
        )


def _cell(assignment: Assignment, item: Item, work: SetWork | None) -> Cell:
    if work is None:
        return _NOT_BEGUN
    # Work that was finished in time stays so if the teacher reopens it.
    done_at = work.finished_at or work.touched_at
    # Work from before a puzzle was removed and put back is as late as it was then.
    added_at = item.added_at
    if added_at and done_at < added_at:
        added_at = None
    mark = mark_of(work.outcome, work.mistakes, work.hints, work.reopened)
    late = assignment.is_late(done_at, added_at)
    if work.mark_at_close:
        mark = PuzzleMark(work.mark_at_close)
        late = False
    before = None
    if work.mark_before:
        before = PuzzleMark(work.mark_before)
    return Cell(work.id, mark, work.mistakes - work.earlier_mistakes, late, bool(work.reopened), before)

"""A set's results, gathered by pupil and puzzle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from trainer.access.visitor import Visitor
from trainer.engine.table import TableEntry
from trainer.learning.marks import mark_of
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
        return average(row.mark.percent for row in self.rows)

    @cached_property
    def stuck(self) -> list[PupilRow]:
        """The pupils who still have the set and are stuck on it."""
        return [row for row in self.rows if row.expected and row.stuck]

    @cached_property
    def not_begun(self) -> list[PupilRow]:
        """The pupils who should have begun the set, and have not."""
        return [row for row in self.rows if row.has_yet_to_begin]


def set_results(visitor: Visitor, assignment: Assignment) -> Grid:
    """Read one set's grid for its teacher."""
    return grid_of(visitor.db, assignment)


def grid_of(db: Db, assignment: Assignment) -> Grid:
    """Read one set's grid."""
    return grids_of(db, [assignment])[assignment.id]


def grids_of(db: Db, sets: Sequence[Assignment]) -> dict[int, Grid]:
    """Read the grids of any number of one class's sets, by their ids, in a fixed number of statements."""
    if not sets:
        return {}
    set_ids = [assignment.id for assignment in sets]
    work = set_work.of_each_set(db, set_ids)
    items = assignments.items_of_each(db, set_ids, removed_too=True)
    assignees = assignments.assignees_of_each(db, set_ids)
    overrides = markbook.overrides_of_each(db, set_ids)
    present = present_pupils(db, sets[0].class_id)
    every_pupil = _with_those_who_left(db, present, work)
    grids = {}
    for assignment in sets:
        records = _SetRecords(
            assignment=assignment,
            every_item=items[assignment.id],
            work={(piece.learner_id, piece.item_id): piece for piece in work[assignment.id]},
            assignees=assignees[assignment.id],
            overrides=overrides[assignment.id],
        )
        grids[assignment.id] = records.grid(present, every_pupil)
    return grids


def _with_those_who_left(db: Db, present: list[Learner], work: Mapping[int, list[SetWork]]) -> dict[int, Learner]:
    """Return the present pupils, and any others who did some of the work, by their ids."""
    pupils = {pupil.id: pupil for pupil in present}
    learner_ids: set[int] = set()
    for work_on_set in work.values():
        learner_ids.update(piece.learner_id for piece in work_on_set)
    for pupil in set_work.listed_pupils(db, learner_ids - pupils.keys()):
        pupils[pupil.id] = pupil
    return pupils


@dataclass(frozen=True)
class _SetRecords:
    """All that is stored about one set."""

    assignment: Assignment
    every_item: list[Item]
    # By the pupil's id and the item's.
    work: dict[tuple[int, int], SetWork]
    assignees: dict[int, Assignee]
    overrides: Overrides

    @cached_property
    def items(self) -> list[Item]:
        worked_on = {piece.item_id for piece in self.work.values()}
        return [item for item in self.every_item if not item.removed or item.id in worked_on]

    @cached_property
    def removed_count(self) -> int:
        return sum(item.removed for item in self.items)

    def grid(self, present: list[Learner], every_pupil: Mapping[int, Learner]) -> Grid:
        expected = expected_among(present, self.assignment, self.assignees)
        rows = [self._row(pupil, expected=True) for pupil in expected]
        with_work = {piece.learner_id for piece in self.work.values()}
        no_longer_expected = with_work - {pupil.id for pupil in expected}
        for learner_id in sorted(no_longer_expected):
            if learner_id in every_pupil:
                rows.append(self._row(every_pupil[learner_id], expected=False))
        return Grid(self.items, rows)

    def _row(self, pupil: Learner, expected: bool) -> PupilRow:
        assignee = self.assignees.get(pupil.id, Assignee())
        own_assignment = self.assignment.for_pupil(assignee.due_at, assignee.given_at)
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
    return Cell(
        work_id=work.id,
        mark=mark_of(work.outcome, work.mistakes, work.hints, work.reopened),
        mistakes=work.mistakes - work.earlier_mistakes,
        late=assignment.is_late(done_at, added_at),
    )

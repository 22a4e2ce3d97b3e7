"""One set's results, gathered by pupil and puzzle."""

from dataclasses import dataclass
from functools import cached_property

from trainer.learning.marks import mark_of
from trainer.queries.assignments.sets import expected_pupils
from trainer.school.assignment import Assignment, Item
from trainer.school.marking import average
from trainer.school.reports import Cell, PupilRow
from trainer.store.accounts import learners
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.store.learn import works
from trainer.store.learn.works import SetWork
from trainer.store.markbook import markbook

_NOT_BEGUN = Cell()


@dataclass(frozen=True)
class Grid:
    """Removed puzzles and pupils who have left stay in it for as long as they hold work."""

    items: list[Item]
    rows: list[PupilRow]

    @property
    def numbers(self) -> list[str]:
        """As pupils count the puzzles. One that was swapped out has the number of the one in its place."""
        present = {item.place: str(number) for number, item in enumerate(self.items, 1) if not item.removed}
        return [present.get(item.place, "–") for item in self.items]

    @property
    def solved_by_puzzle(self) -> list[int]:
        return [sum(row.cells[at].mark.solved for row in self.rows) for at in range(len(self.items))]

    @property
    def average(self) -> int | None:
        return average(row.mark.percent for row in self.rows)

    @cached_property
    def stuck(self) -> list[PupilRow]:
        return [row for row in self.rows if row.expected and row.stuck]

    @cached_property
    def not_begun(self) -> list[PupilRow]:
        return [
            row for row in self.rows if row.expected and not (row.begun or row.mark.is_settled or row.joined_after_due)
        ]


def grid_of(db: Db, assignment: Assignment) -> Grid:
    done = {(work.learner_id, work.item_id): work for work in works.of_set(db, assignment.id)}
    worked_on = {item_id for _learner_id, item_id in done}
    every_item = assignments.items(db, assignment.id, removed_too=True)
    items = [item for item in every_item if not item.removed or item.id in worked_on]
    removed = sum(item.removed for item in items)
    expected = {pupil.id: pupil for pupil in expected_pupils(db, assignment)}
    left_ids = sorted({learner_id for learner_id, _item_id in done} - set(expected))
    left = filter(None, (learners.as_listed(db, learner_id) for learner_id in left_ids))
    assignees = assignments.assignees(db, assignment.id)
    overrides, rows = markbook.overrides(db, assignment.id), []
    for pupil in (*expected.values(), *left):
        own = assignees.get(pupil.id, {})
        theirs = assignment.for_pupil(own.get("due_at"), own.get("given_at"))
        joined_after_due = theirs.due_at is None and assignment.due_at is not None
        cells = [_cell(theirs, item, done.get((pupil.id, item.id))) for item in items]
        rows.append(
            PupilRow(
                pupil.id,
                pupil.listed_name,
                theirs,
                cells,
                pupil.id in expected,
                joined_after_due,
                removed,
                assignment.came_later(own.get("given_at")),
                overrides.get(("", pupil.id)),
            )
        )
    return Grid(items, rows)


def _cell(assignment: Assignment, item: Item, work: SetWork | None) -> Cell:
    if work is None:
        return _NOT_BEGUN
    mark = mark_of(work.outcome, work.mistakes, work.hints, work.reopened)
    # Work that was finished in time stays so if the teacher reopens it.
    done_at = work.finished_at or work.touched_at
    # Work from before a puzzle was removed and put back is as late as it was then.
    late = assignment.is_late(done_at, item.added_at if done_at >= (item.added_at or 0) else None)
    return Cell(work.id, mark, work.mistakes - work.earlier_mistakes, late)

"""What the page of a set's results shows. Its grid is also sent alone, as a live update."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for

from trainer.learning.marks import MARKS, PuzzleMark, mark_in_words
from trainer.puzzles.kinds import kind_of
from trainer.queries.assignments.grid import Grid
from trainer.queries.watching import Watch
from trainer.school.assignment import Assignment, State
from trainer.school.marking import TermMark
from trainer.school.people import SchoolClass
from trainer.school.reports import PupilRow
from trainer.school.scale import on_scale
from trainer.text.translation import Phrase
from trainer.web.drawing.cached import cached_url_for

# With more puzzles than this, the grid is printed on its side.
_NARROW_GRID = 16
# With more pupils than this, rows are made lower.
_SHORT_GRID = 18


class ResultLook(NamedTuple):
    """How one outcome of a puzzle is drawn, and what a screen reader says for it."""

    mark: PuzzleMark
    sign: str
    words: str
    late: bool


class ResultCell(NamedTuple):
    """What a pupil made of a puzzle. There is no work if she has not begun it."""

    work_id: int | None
    look: ResultLook
    reopened: bool


@dataclass(frozen=True)
class PuzzleColumn:
    number: str
    kind_title: Phrase
    projector_url: str
    is_removed: bool


@dataclass(frozen=True)
class ResultRow:
    pupil_id: int
    name: str
    note: Phrase | None
    # Her due time, if it is not the class's.
    own_due_at: float | None
    cells: list[ResultCell]
    solved: int
    mark: TermMark


@dataclass(frozen=True)
class ResultsView:
    """A set's results, by pupil and puzzle."""

    assignment: Assignment
    school_class: SchoolClass
    grid: Grid
    columns: list[PuzzleColumn]
    rows: list[ResultRow]
    average: str
    legend: list[ResultLook]
    # An id is added to each of these. A grid can have thousands of cells, so their addresses are not built one by one.
    work_url: str
    mark_url: str
    watch: Watch
    is_paused: bool
    opens_later: bool

    @property
    def is_withdrawn(self) -> bool:
        return self.assignment.state is State.WITHDRAWN

    @property
    def is_wide(self) -> bool:
        return len(self.columns) > _NARROW_GRID

    @property
    def has_many_pupils(self) -> bool:
        return len(self.rows) > _SHORT_GRID

    @property
    def offers_more_time(self) -> bool:
        return bool(self.assignment.due_at and self.rows)


_Looks = dict[tuple[PuzzleMark, bool], ResultLook]


def results_view(
    assignment: Assignment, school_class: SchoolClass, grid: Grid, watch: Watch, now: float, paused: bool
) -> ResultsView:
    """Lay out a set's grid. Unless it is `paused`, the page keeps itself up to date through `watch`."""
    looks = _looks()
    markbook_url = url_for("markbook.show", class_id=school_class.id)
    return ResultsView(
        assignment=assignment,
        school_class=school_class,
        grid=grid,
        columns=_columns(assignment, grid),
        rows=[_row(assignment, row, looks) for row in grid.rows],
        average=on_scale(grid.average, school_class.scale),
        legend=[look for look in looks.values() if not look.late],
        work_url=url_for("results.work", set_id=assignment.id, work_id=0).removesuffix("0"),
        mark_url=f"{markbook_url}/{assignment.id}/",
        watch=watch,
        is_paused=paused,
        opens_later=assignment.opens_at is not None and assignment.opens_at > now,
    )


def _looks() -> _Looks:
    """Describe every outcome, in time and late, so that each is translated only once."""
    looks = {}
    for mark, (sign, _name) in MARKS.items():
        for late in (False, True):
            looks[mark, late] = ResultLook(mark=mark, sign=sign, words=str(mark_in_words(mark, late)), late=late)
    return looks


def _columns(assignment: Assignment, grid: Grid) -> list[PuzzleColumn]:
    return [
        PuzzleColumn(
            number=number,
            kind_title=kind_of(item.puzzle).title,
            projector_url=cached_url_for("projector.item", set_id=assignment.id, item_id=item.id),
            is_removed=item.removed,
        )
        for number, item in zip(grid.numbers, grid.items, strict=True)
    ]


def _row(assignment: Assignment, row: PupilRow, looks: _Looks) -> ResultRow:
    own_due_at = None
    if row.assignment.due_at != assignment.due_at:
        own_due_at = row.assignment.due_at
    return ResultRow(
        pupil_id=row.learner_id,
        name=row.name,
        note=row.note,
        own_due_at=own_due_at,
        cells=[ResultCell(cell.work_id, looks[cell.mark, cell.late], cell.reopened) for cell in row.cells],
        solved=row.marks.solved,
        mark=row.mark,
    )

"""A set's results as tables for a spreadsheet."""

from datetime import datetime
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.engine.position import Move
from trainer.learning.history import StoredAttempt
from trainer.learning.marks import mark_in_words
from trainer.learning.progress import Action
from trainer.learning.verdicts import pick_in_words, verdict_name
from trainer.puzzles.kinds import kind_of
from trainer.queries.assignments.grid import Grid
from trainer.school.assignment import Assignment
from trainer.school.export import Cell, Table
from trainer.school.reports import PupilRow
from trainer.school.times import field_time
from trainer.store.learn import attempts, works
from trainer.text.errors import InputError
from trainer.text.translation import _

_PUPIL_HEADINGS = (_("Due"), _("Extra time until"), _("Note"))
_ATTEMPT_HEADINGS = (
    _("Time"),
    _("Picked"),
    _("Sum"),
    _("Verdict"),
    _("Hints"),
    _("Late"),
    _("Picked, in words"),
    _("Square"),
)


class _AnswerCells(NamedTuple):
    """All empty for an attempt that was no answer, such as asking for a hint."""

    pick: Cell = None
    sum: Cell = None
    pick_in_words: Cell = None
    square: Cell = None


def results_table(assignment: Assignment, grid: Grid, zone: str) -> Table:
    """Make a table with a row for each pupil, and a column for each puzzle."""
    headings = [_("Pupil"), _("Solved"), *_puzzle_labels(grid), _("First try"), *_PUPIL_HEADINGS, _("Percent")]
    table: Table = [[str(heading) for heading in headings]]
    for row in grid.rows:
        results = [str(mark_in_words(cell.mark, cell.late)) for cell in row.cells]
        about_pupil = _pupil_cells(assignment, row, zone)
        table.append([row.name, row.marks.solved, *results, row.marks.first_try, *about_pupil, row.mark.percent])
    return table


def attempts_table(visitor: Visitor, assignment: Assignment, grid: Grid, zone: str) -> Table:
    """Make a table with a row for each attempt at a set."""
    headings = [_("Pupil"), _("Puzzle"), _("Question"), *_ATTEMPT_HEADINGS, *_PUPIL_HEADINGS]
    table: Table = [[str(heading) for heading in headings]]
    labels = _puzzle_labels(grid)
    for row in grid.rows:
        about_pupil = _pupil_cells(assignment, row, zone)
        for label, cell in zip(labels, row.cells, strict=True):
            if cell.work_id is None:
                continue
            work = works.by_id(visitor.db, cell.work_id)
            # The pupil may have been erased since the grid was read.
            if work is None:
                continue
            puzzle = work.progress.puzzle
            question = str(kind_of(puzzle).ask(puzzle, {}).question)
            for attempt in attempts.of_work(visitor.db, work.id):
                late = cell.late and row.assignment.is_late(attempt.at)
                table.append([row.name, label, question, *_attempt_cells(attempt, late, zone), *about_pupil])
    return table


def _puzzle_labels(grid: Grid) -> list[str]:
    labels = []
    for number, item in zip(grid.numbers, grid.items, strict=True):
        if item.removed:
            labels.append(str(_("{n} (removed)", n=number)))
        else:
            labels.append(str(_("Puzzle {n}", n=number)))
    return labels


def _local_time(at: float | None, zone: str) -> datetime | None:
    if at is None:
        return None
    return datetime.fromisoformat(field_time(at, zone))


def _pupil_cells(assignment: Assignment, row: PupilRow, zone: str) -> list[Cell]:
    extra_time_until = None
    if row.assignment.due_at != assignment.due_at:
        extra_time_until = row.assignment.due_at
    # The other columns already say whether the work is unfinished or late.
    teachers_remarks = row.mark._replace(unfinished=False, late=False, joined_later=False, more_time=False).remarks
    note = "; ".join(str(part) for part in (row.note, *teachers_remarks) if part)
    return [_local_time(assignment.due_at, zone), _local_time(extra_time_until, zone), note]


def _attempt_cells(attempt: StoredAttempt, late: bool, zone: str) -> list[Cell]:
    answer = _answer_cells(attempt)
    lateness = ""
    if late:
        lateness = str(_("late"))
    return [
        _local_time(attempt.at, zone),
        answer.pick,
        answer.sum,
        str(verdict_name(attempt.verdict)),
        attempt.hints,
        lateness,
        answer.pick_in_words,
        answer.square,
    ]


def _answer_cells(attempt: StoredAttempt) -> _AnswerCells:
    if attempt.action != Action.ANSWER:
        return _AnswerCells()
    return _AnswerCells(
        pick=attempt.answer.pick,
        sum=attempt.answer.sum,
        pick_in_words=str(pick_in_words(attempt.answer.pick)),
        square=_square_of(attempt),
    )


def _square_of(attempt: StoredAttempt) -> Cell:
    """The square that an answer's sum was for: the one that was stored, or else where the picked move lands."""
    if attempt.square or not attempt.answer.sum:
        return attempt.square
    try:
        return Move.parse(attempt.answer.pick).target
    except InputError:
        return attempt.square

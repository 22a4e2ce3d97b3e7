"""A set's results as tables for a spreadsheet."""

from contextlib import suppress
from datetime import datetime

from trainer.engine.position import Move
from trainer.learning.history import StoredAttempt
from trainer.learning.marks import mark_in_words
from trainer.learning.progress import Action
from trainer.learning.verdicts import pick_in_words, verdict_name
from trainer.puzzles.kinds import kind_of
from trainer.queries.assignments.grid import Grid
from trainer.school.assignment import Assignment
from trainer.school.export import Cell
from trainer.school.reports import PupilRow
from trainer.school.times import field_time
from trainer.store.connection import Db
from trainer.store.learn import attempts, works
from trainer.text.errors import InputError
from trainer.text.translation import _

Table = list[list[Cell]]


def _labels(grid: Grid) -> list[str]:
    labels = []
    for number, item in zip(grid.numbers, grid.items, strict=True):
        label = _("{n} (removed)", n=number) if item.removed else _("Puzzle {n}", n=number)
        labels.append(str(label))
    return labels


def _time(at: float | None, zone: str) -> datetime | None:
    return None if at is None else datetime.fromisoformat(field_time(at, zone))


def _pupil_headings() -> list[Cell]:
    return [str(_("Due")), str(_("Extra time until")), str(_("Note"))]


def _pupil_columns(assignment: Assignment, row: PupilRow, zone: str) -> list[Cell]:
    own_due_at = row.assignment.due_at if row.assignment.due_at != assignment.due_at else None
    teachers = row.mark._replace(unfinished=False, late=False, joined_later=False).remarks
    note = "; ".join(str(part) for part in (row.note, *teachers) if part)
    return [_time(assignment.due_at, zone), _time(own_due_at, zone), note]


def results_table(assignment: Assignment, grid: Grid, zone: str) -> Table:
    table: Table = [
        [str(_("Pupil")), str(_("Solved")), *_labels(grid), str(_("First try")), *_pupil_headings(), str(_("Percent"))]
    ]
    for row in grid.rows:
        cells = [str(mark_in_words(cell.mark, cell.late)) for cell in row.cells]
        table.append(
            [
                row.name,
                row.marks.solved,
                *cells,
                row.marks.first_try,
                *_pupil_columns(assignment, row, zone),
                row.mark.percent,
            ]
        )
    return table


def attempts_table(db: Db, assignment: Assignment, grid: Grid, zone: str) -> Table:
    headings = [_("Pupil"), _("Puzzle"), _("Question"), _("Time"), _("Picked"), _("Sum"), _("Verdict"), _("Hints")]
    headings += [_("Late"), _("Picked, in words"), _("Square")]
    table: Table = [[*map(str, headings), *_pupil_headings()]]
    labels = _labels(grid)
    for row in grid.rows:
        about_pupil = _pupil_columns(assignment, row, zone)
        for label, cell in zip(labels, row.cells, strict=True):
            if cell.work_id and (work := works.by_id(db, cell.work_id)):
                puzzle = work.progress.puzzle
                question = str(kind_of(puzzle).ask(puzzle, {}).question)
                for attempt in attempts.of_work(db, work.id):
                    late = cell.late and row.assignment.is_late(attempt.at)
                    table.append([row.name, label, question, *_attempt_columns(attempt, late, zone), *about_pupil])
    return table


def _attempt_columns(attempt: StoredAttempt, late: bool, zone: str) -> list[Cell]:
    pick = stated = in_words = square = None
    if attempt.action == Action.ANSWER:
        pick, stated = attempt.answer.pick, attempt.answer.sum
        in_words, square = str(pick_in_words(pick)), attempt.square
        if stated and not square:
            with suppress(InputError):
                square = Move.parse(pick).target
    verdict, lateness = str(verdict_name(attempt.verdict)), str(_("late")) if late else ""
    return [_time(attempt.at, zone), pick, stated, verdict, attempt.hints, lateness, in_words, square]

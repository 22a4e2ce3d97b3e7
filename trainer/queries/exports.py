"""A set's results as tables for a spreadsheet."""

from collections.abc import Iterator

from trainer.learning.history import StoredWork
from trainer.learning.progress import Action
from trainer.learning.verdicts import verdict_name
from trainer.puzzles.kinds import kind_of
from trainer.queries.grid import Grid
from trainer.school.export import Cell
from trainer.school.reports import PupilRow, result_in_words
from trainer.school.times import field_time
from trainer.store import attempts, works
from trainer.store.connection import Db
from trainer.text.translation import _

Table = list[list[Cell]]


def _labels(grid: Grid) -> list[str]:
    labels = []
    for number, item in zip(grid.numbers, grid.items, strict=True):
        label = _("{n} (removed)", n=number) if item.removed else _("Puzzle {n}", n=number)
        labels.append(str(label))
    return labels


def results_table(grid: Grid) -> Table:
    table: Table = [[str(_("Pupil")), str(_("Solved")), *_labels(grid)]]
    for row in grid.rows:
        table.append([row.name, row.solved, *(str(result_in_words(cell.result, cell.late)) for cell in row.cells)])
    return table


def attempts_table(db: Db, grid: Grid, zone: str) -> Table:
    headings = [_("Pupil"), _("Puzzle"), _("Question"), _("Time"), _("Picked"), _("Sum"), _("Verdict"), _("Hints")]
    headings += [_("Late")]
    table: Table = [[str(heading) for heading in headings]]
    labels = _labels(grid)
    for row in grid.rows:
        for label, cell in zip(labels, row.cells, strict=True):
            if cell.work_id and (work := works.by_id(db, cell.work_id)):
                table += _attempt_rows(db, row, label, work, zone)
    return table


def _attempt_rows(db: Db, row: PupilRow, label: str, work: StoredWork, zone: str) -> Iterator[list[Cell]]:
    puzzle = work.progress.puzzle
    question = str(kind_of(puzzle).ask(puzzle, {}).question)
    for attempt in attempts.of_work(db, work.id):
        at = field_time(attempt.at, zone).replace("T", " ")
        typed = (attempt.answer.pick, attempt.answer.sum) if attempt.action == Action.ANSWER else (None, None)
        late = str(_("late")) if row.assignment.is_late(attempt.at) else ""
        yield [row.name, label, question, at, *typed, str(verdict_name(attempt.verdict)), attempt.hints, late]

"""An assignment's results as files for a spreadsheet."""

from werkzeug import Response

from trainer.puzzles.kinds import kind_of
from trainer.school.export import Cell, to_csv, to_xlsx
from trainer.school.reports import result_in_words
from trainer.school.times import field_time
from trainer.store import attempts
from trainer.text.translation import _, language
from trainer.web.pages import download, unhurried
from trainer.web.site import db
from trainer.web.teach.access import own_set, teachers_blueprint
from trainer.web.teach.grid import Grid
from trainer.web.verdicts import verdict_name

pages = teachers_blueprint("exports")
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _labels(grid: Grid) -> list[str]:
    return [
        str(_("{n} (removed)", n=number) if item.removed else _("Puzzle {n}", n=number))
        for number, item in zip(grid.numbers, grid.items, strict=True)
    ]


def _results_table(grid: Grid) -> list[list[Cell]]:
    table: list[list[Cell]] = [[str(_("Pupil")), str(_("Solved")), *_labels(grid)]]
    for row in grid.rows:
        table.append([row.name, row.solved, *(str(result_in_words(cell.result, cell.late)) for cell in row.cells)])
    return table


def _attempts_table(grid: Grid, zone: str) -> list[list[Cell]]:
    labels = _labels(grid)
    where = _("Pupil"), _("Puzzle"), _("Question"), _("Time")
    table: list[list[Cell]] = [[*map(str, (*where, _("Picked"), _("Sum"), _("Verdict"), _("Hints"), _("Late")))]]
    for row in grid.rows:
        for label, cell in unhurried(zip(labels, row.cells, strict=True)):
            if not (stored := cell.work_id and attempts.work_by_id(db(), cell.work_id)):
                continue
            question = str(kind_of(stored.work.puzzle).ask(stored.work.puzzle, {}).question)
            for one in attempts.of_work(db(), stored.id):
                at, late = field_time(one.at, zone).replace("T", " "), str(_("late")) * row.assignment.is_late(one.at)
                typed = (one.answer.pick, one.answer.sum) if one.action == "answer" else (None, None)
                table.append([row.name, label, question, at, *typed, str(verdict_name(one.verdict)), one.hints, late])
    return table


@pages.get("/sets/<id:set_id>/<any('results.xlsx', 'results.csv', 'attempts.csv'):name>")
def export(set_id: int, name: str) -> Response:
    assignment, group = own_set(set_id)
    grid, file = Grid.of(assignment, group), f"{group.name} {assignment.title} {name}"
    if name == "results.xlsx":
        sheets = {str(_("Results")): _results_table(grid), str(_("Attempts")): _attempts_table(grid, group.zone)}
        return download(to_xlsx(sheets), file, _XLSX)
    table = _results_table(grid) if name == "results.csv" else _attempts_table(grid, group.zone)
    # A Russian Excel splits a CSV file at semicolons.
    return download(to_csv(table, ";" if language.get() == "ru" else ","), file, "text/csv")

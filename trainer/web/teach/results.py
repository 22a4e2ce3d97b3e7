"""An assignment's results: the live grid, each attempt, and exports."""

from flask import abort
from werkzeug import Response

from trainer.puzzles.kinds import kind_of
from trainer.school.assignment import State
from trainer.school.export import Cell, to_csv, to_xlsx
from trainer.school.reports import RESULTS
from trainer.school.times import field_time
from trainer.store import assignments, attempts, learners
from trainer.web.pages import download, field, is_htmx, page, see_other
from trainer.web.site import db
from trainer.web.teach.access import own_set, teachers_blueprint
from trainer.web.teach.grid import Grid
from trainer.web.teach.showing import projector_url
from trainer.web.verdicts import verdict_name
from trainer.words import _, language

pages = teachers_blueprint("results")
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@pages.get("/sets/<id:set_id>")
def results(set_id: int) -> Response:
    assignment, group = own_set(set_id)
    if assignment.state is State.DRAFT:
        return see_other(f"/teach/sets/{set_id}/edit")
    steps = assignments.steps_taken(db(), set_id)
    if is_htmx() and field("steps") == str(steps):
        return Response(status=204)
    return page(
        "teach/grid.html" if is_htmx() else "teach/results.html",
        assignment=assignment,
        group=group,
        grid=Grid.of(assignment, group),
        steps=steps,
        paused=bool(field("paused")),
        projector_url=projector_url,
    )


@pages.get("/sets/<id:set_id>/work/<id:work_id>")
def work(set_id: int, work_id: int) -> Response:
    (assignment, group), stored = own_set(set_id), attempts.work_by_id(db(), work_id)
    if stored is None or stored.source != attempts.Source.SET or not stored.slot.startswith(f"{set_id}/"):
        abort(404)
    pupil = learners.by_id(db(), stored.learner_id) or abort(404)
    return page(
        "teach/work.html",
        name=pupil.name,
        group=group,
        stored=stored,
        attempts=attempts.of_work(db(), work_id),
        back=(f"/teach/sets/{set_id}", assignment.title),
        projector=projector_url(stored.work.puzzle),
    )


def _labels(grid: Grid) -> list[str]:
    return [
        str(_("{n} (removed)", n=number) if item.removed else _("Puzzle {n}", n=number))
        for number, item in enumerate(grid.items, 1)
    ]


def _results_table(grid: Grid) -> list[list[Cell]]:
    table: list[list[Cell]] = [[str(_("Pupil")), str(_("Solved")), *_labels(grid)]]
    for row in grid.rows:
        results = ((RESULTS[cell.result][1], cell.late) for cell in row.cells)
        table.append(
            [row.name, row.solved, *(str(_("{result}, late", result=r) if late else r) for r, late in results)]
        )
    return table


def _attempts_table(grid: Grid, zone: str) -> list[list[Cell]]:
    headings = (
        _("Pupil"),
        _("Puzzle"),
        _("Question"),
        _("Time"),
        _("Picked"),
        _("Sum"),
        _("Verdict"),
        _("Hints"),
        _("Late"),
    )
    table: list[list[Cell]] = [[str(heading) for heading in headings]]
    for row in grid.rows:
        for number, cell in enumerate(row.cells, 1):
            if not (cell.work and cell.work_id):
                continue
            question = str(kind_of(cell.work.puzzle).ask(cell.work.puzzle, {}).question)
            for one in attempts.of_work(db(), cell.work_id):
                at, late = field_time(one.at, zone).replace("T", " "), str(_("late")) * row.assignment.is_late(one.at)
                typed = (one.answer.pick, one.answer.sum) if one.action == "answer" else (None, None)
                table.append([row.name, number, question, at, *typed, str(verdict_name(one.verdict)), one.hints, late])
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

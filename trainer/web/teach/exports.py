"""A set's results as files for a spreadsheet."""

from functools import partial

from werkzeug import Response

from trainer.access.ownership import own_set
from trainer.queries.exports import attempts_table, results_table
from trainer.queries.grid import grid_of
from trainer.school.export import to_csv, to_xlsx
from trainer.text.translation import _, language
from trainer.web.helpers.replies import download
from trainer.web.site import current_visitor
from trainer.web.teach.blueprint import teachers_blueprint

pages = teachers_blueprint("exports")
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@pages.get("/sets/<id:set_id>/<any('results.xlsx', 'results.csv', 'attempts.csv'):name>")
def export(set_id: int, name: str) -> Response:
    visitor = current_visitor()
    assignment, group = own_set(visitor, set_id)
    grid, file_name = grid_of(visitor.db, assignment), f"{group.name} {assignment.title} {name}"
    results = partial(results_table, assignment, grid, group.zone)
    attempts = partial(attempts_table, visitor.db, assignment, grid, group.zone)
    if name == "results.xlsx":
        return download(to_xlsx({str(_("Results")): results(), str(_("Attempts")): attempts()}), file_name, _XLSX)
    table = results() if name == "results.csv" else attempts()
    # A Russian Excel splits a CSV file at semicolons.
    return download(to_csv(table, ";" if language.get() == "ru" else ","), file_name, "text/csv")

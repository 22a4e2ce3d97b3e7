"""A set's results as files for a spreadsheet."""

from functools import partial

from werkzeug import Response

from trainer.access.ownership import own_set
from trainer.queries.assignments.exports import attempts_table, results_table
from trainer.queries.assignments.grid import grid_of
from trainer.text.translation import _
from trainer.web.helpers.replies import csv_download, xlsx_download
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("exports")


@pages.get("/sets/<id:set_id>/<any('results.xlsx', 'results.csv', 'attempts.csv'):name>")
def export(set_id: int, name: str) -> Response:
    visitor = current_visitor()
    assignment, school_class = own_set(visitor, set_id)
    grid, file_name = grid_of(visitor.db, assignment), f"{school_class.name} {assignment.title} {name}"
    results = partial(results_table, assignment, grid, school_class.zone)
    attempts = partial(attempts_table, visitor, assignment, grid, school_class.zone)
    if name == "results.xlsx":
        return xlsx_download({str(_("Results")): results(), str(_("Attempts")): attempts()}, file_name)
    return csv_download(results() if name == "results.csv" else attempts(), file_name)

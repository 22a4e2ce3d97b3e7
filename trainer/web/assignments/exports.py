"""A set's results as files for a spreadsheet."""

from werkzeug import Response

from trainer.access.ownership import own_set
from trainer.queries.assignments.exports import attempts_table, results_table
from trainer.queries.assignments.grid import set_results
from trainer.text.translation import _
from trainer.web.helpers.replies import csv_download, xlsx_download
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("exports")


@pages.get("/sets/<id:set_id>/<any('results.xlsx', 'results.csv', 'attempts.csv'):name>")
def export(set_id: int, name: str) -> Response:
    visitor = current_visitor()
    assignment, school_class = own_set(visitor, set_id)
    grid = set_results(visitor, assignment)
    file_name = f"{school_class.name} {assignment.title} {name}"
    zone = school_class.zone
    if name == "results.csv":
        return csv_download(results_table(assignment, grid, zone), file_name)
    attempts = attempts_table(visitor, assignment, grid, zone)
    if name == "attempts.csv":
        return csv_download(attempts, file_name)
    sheets = {str(_("Results")): results_table(assignment, grid, zone), str(_("Attempts")): attempts}
    return xlsx_download(sheets, file_name)

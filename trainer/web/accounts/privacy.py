"""What is kept about a child: in plain words for everyone, and whole for her teacher or herself."""

import json
from datetime import UTC, datetime
from typing import Any

from flask import Blueprint
from werkzeug import Response

from trainer.actions.accounts.erasing import BACKUP_DAYS
from trainer.queries.accounts.holdings import Holdings, own_holdings, pupils_holdings
from trainer.school.export import Cell, Table
from trainer.web.helpers.replies import download, render_page, xlsx_download
from trainer.web.helpers.teachers_only import teachers_only
from trainer.web.site import current_visitor

pages = Blueprint("privacy", __name__)


@pages.get("/privacy")
def show() -> Response:
    return render_page("accounts/privacy.html", backup_days=BACKUP_DAYS)


@pages.get("/me/data.<any(json, xlsx):ending>")
def own_data(ending: str) -> Response:
    return _as_file(own_holdings(current_visitor()), ending)


@pages.get("/teach/pupils/<id:pupil_id>/data.<any(json, xlsx):ending>")
def pupils_data(pupil_id: int, ending: str) -> Response:
    if login_page := teachers_only():
        return login_page
    return _as_file(pupils_holdings(current_visitor(), pupil_id), ending)


def _as_file(holdings: Holdings, ending: str) -> Response:
    name = f"last-digit-{holdings['learners'][0]['id']}"
    if ending == "json":
        text = json.dumps(holdings, ensure_ascii=False, indent=1)
        return download(text.encode(), f"{name}.json", "application/json")
    sheets = {table: _sheet(rows) for table, rows in holdings.items() if rows}
    return xlsx_download(sheets, name)


def _sheet(rows: list[dict[str, Any]]) -> Table:
    sheet: Table = [list(rows[0])]
    for row in rows:
        sheet.append([_readable(column, value) for column, value in row.items()])
    return sheet


def _readable(column: str, value: Cell) -> Cell:
    """Write a stored time as a date. Any other value stays as it is."""
    # A rush is named by its start in milliseconds.
    is_time = column == "at" or (column.endswith("_at") and column != "rush_at")
    if is_time and isinstance(value, int | float):
        return f"{datetime.fromtimestamp(value, UTC):%Y-%m-%d %H:%M:%S} UTC"
    return value

"""Pages, redirects and downloads."""

import io
import re
from typing import Any

from flask import flash, get_flashed_messages, redirect, render_template, send_file
from werkzeug import Response

from trainer.access.guess_limits import TooManyGuesses
from trainer.school.export import Table, to_csv, to_xlsx
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _, language
from trainer.web.helpers.reading import is_htmx
from trainer.web.screen.notices import notices_view
from trainer.web.site import current_visitor

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def render_page(template: str, refusal: InputError | None = None, status: int = 200, **values: Any) -> Response:
    """Return a whole page, or for htmx just what goes inside <main>. A `refusal` is shown above it."""
    if isinstance(refusal, TooManyGuesses):
        status = 429
    elif refusal:
        status = 422
    visitor = current_visitor()
    if is_htmx():
        values["layout"] = "swap.html"
    else:
        values["layout"] = "base.html"
        values["news"] = get_flashed_messages()
        values["notices"] = notices_view(visitor)
    html = render_template(template, refusal=refusal, visitor=visitor, **values)
    return Response(html, status, mimetype="text/html")


def see_other(url: str, news: Phrase | None = None) -> Response:
    """Send the browser to another page, which shows `news` once."""
    if news:
        flash(str(news))
    if is_htmx():
        return Response(headers={"HX-Redirect": url})
    return redirect(url, 303)


def erased_news(news: Phrase, all_gone: bool) -> Phrase:
    """Add a warning to the news of an erasure, if a trace of the data is still on the disk."""
    if all_gone:
        return news
    return _("{news} Something is still reading the database, so a trace stays in its log until that ends.", news=news)


def unchanged() -> Response:
    """Tell a live page that it already shows the latest state."""
    return Response(status=204)


def download(content: bytes, name: str, mimetype: str) -> Response:
    """Send a file for the browser to save, under a name that is safe on every system."""
    safe_name = re.sub(r"[^\w .-]", "_", name)
    return send_file(io.BytesIO(content), mimetype, as_attachment=True, download_name=safe_name, max_age=0)


def local_address(typed: str) -> str | None:
    """Return an address from a request, if it leads nowhere but to this host."""
    if re.fullmatch(r"/(?![/\\])[!-~]{0,4000}", typed):
        return typed
    return None


def csv_download(table: Table, name: str) -> Response:
    """Send a table as CSV, in the form that the reader's spreadsheet expects."""
    separator = ","
    # A Russian Excel splits a CSV file at semicolons.
    if language.get() == "ru":
        separator = ";"
    return download(to_csv(table, separator), name, "text/csv")


def xlsx_download(sheets: dict[str, Table], name: str) -> Response:
    """Send tables as a workbook, each on a sheet of its name."""
    return download(to_xlsx(sheets), name, _XLSX)

"""Pages, redirects and downloads."""

import io
import re
from typing import Any

from flask import flash, redirect, render_template, send_file
from werkzeug import Response

from trainer.access.guess_limits import TooManyGuesses
from trainer.queries.assignments.exports import Table
from trainer.school.export import to_csv, to_xlsx
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _, language
from trainer.web.helpers.reading import is_htmx
from trainer.web.site import current_visitor


def render_page(template: str, refusal: InputError | None = None, status: int = 200, **values: Any) -> Response:
    """A whole page, or for htmx just what goes inside <main>. A `refusal` is shown above it."""
    if refusal:
        status = 429 if isinstance(refusal, TooManyGuesses) else 422
    layout = "swap.html" if is_htmx() else "base.html"
    html = render_template(template, layout=layout, refusal=refusal, visitor=current_visitor(), **values)
    return Response(html, status, mimetype="text/html")


def see_other(url: str, news: Phrase | None = None) -> Response:
    if news:
        flash(str(news))
    return Response(headers={"HX-Redirect": url}) if is_htmx() else redirect(url, 303)


def erased_news(news: Phrase, all_gone: bool) -> Phrase:
    if all_gone:
        return news
    return _("{news} Something is still reading the database, so a trace stays in its log until that ends.", news=news)


def unchanged() -> Response:
    """For a live page that already shows the latest state."""
    return Response(status=204)


def download(content: bytes, name: str, mimetype: str) -> Response:
    safe = "".join(c if c.isalnum() or c in " ._-" else "_" for c in name)
    return send_file(io.BytesIO(content), mimetype, as_attachment=True, download_name=safe, max_age=0)


def local_address(typed: str) -> str | None:
    """An address from a request, if it leads nowhere but to this host."""
    return typed if re.fullmatch(r"/(?![/\\])[!-~]{0,4000}", typed) else None


def csv_download(table: Table, name: str) -> Response:
    # A Russian Excel splits a CSV file at semicolons.
    return download(to_csv(table, ";" if language.get() == "ru" else ","), name, "text/csv")


def xlsx_download(sheets: dict[str, Table], name: str) -> Response:
    return download(to_xlsx(sheets), name, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")

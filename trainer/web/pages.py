"""Small things that every view needs: rendering, redirecting, and reading a form."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from flask import flash, g, make_response, redirect, render_template, request, send_file
from werkzeug import Response
from werkzeug.routing import BaseConverter

from trainer.puzzles.kind import Answer
from trainer.school.roster import MAX_NAME
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import Phrase, _
from trainer.text.typed import plain, tidy_name
from trainer.web.throttle import TooManyGuesses

GET_POST = ("GET", "POST")
MAX_ANSWER = 2000
# Where the server puts a function that lets waiting requests go first.
GIVE_WAY = "trainer.give_way"
T = TypeVar("T")


class IdConverter(BaseConverter):
    """A number that SQLite can hold."""

    regex = "[0-9]{1,12}"

    def to_python(self, value: str) -> int:
        return int(value)


def is_htmx() -> bool:
    return request.headers.get("HX-Request") == "true"


def posted() -> bool:
    return request.method == "POST"


def page(template: str, **values: Any) -> Response:
    """A whole page, or for htmx just what goes inside <main>."""
    refusal = g.get("refusal")
    status = 200 if refusal is None else 429 if isinstance(refusal, TooManyGuesses) else 422
    layout = "swap.html" if is_htmx() else "base.html"
    return make_response(render_template(template, layout=layout, refusal=refusal, **values), status)


def see_other(url: str, news: Phrase | None = None) -> Response:
    if news:
        flash(str(news))
    return Response(headers={"HX-Redirect": url}) if is_htmx() else redirect(url, 303)


@contextmanager
def refusal_shown() -> Iterator[None]:
    """Bad input inside this block brings the form back, with the cause above it and what was typed still in it."""
    try:
        yield
    except InputError as refusal:
        g.refusal = refusal


def unhurried(things: Iterable[T]) -> Iterator[T]:
    """For a long report: between two things, pupils' requests go first. Not inside a transaction."""
    give_way = request.environ.get(GIVE_WAY)
    for thing in things:
        yield thing
        if give_way:
            give_way()


def field(name: str) -> str:
    return request.values.get(name, "")


def number(name: str) -> int | None:
    text = plain(field(name)).strip()
    if not text:
        return None
    if not (text.isascii() and text.isdigit() and len(text) <= 12):
        raise InputError(_("“{text}” is not a whole number.", text=excerpt(text)))
    return int(text)


def name_field(name: str) -> str:
    tidy = tidy_name(field(name)[: 10 * MAX_NAME])
    if not 0 < len(tidy) <= MAX_NAME:
        raise InputError(_("Type a name of at most {limit} characters.", limit=MAX_NAME))
    return tidy


def answer() -> Answer:
    """A button such as "There are none" wins over what is in the field."""
    given = Answer(field("choice") or field("pick"), field("sum"))
    if len(given.pick) + len(given.sum) > MAX_ANSWER:
        raise InputError(_("That is too long for an answer: over {limit} characters.", limit=MAX_ANSWER))
    return given


def text_or_file() -> str | bytes:
    """What was uploaded, or else what was pasted."""
    upload = request.files.get("file")
    return upload.read() if upload and upload.filename else field("text")


def download(content: bytes, name: str, mimetype: str) -> Response:
    safe = "".join(c if c.isalnum() or c in " ._-" else "_" for c in name)
    return send_file(io.BytesIO(content), mimetype, as_attachment=True, download_name=safe, max_age=0)

"""Single values from a request. A form with rules of its own has a class; see `fields.py`."""

from flask import request

from trainer.learning.progress import Action
from trainer.puzzles.kind import Answer
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.text.typed import plain, whole_number

MAX_ANSWER = 2000
GET_AND_POST = ("GET", "POST")


def is_htmx() -> bool:
    """Whether htmx sent this request, and so wants only a part of a page."""
    return request.headers.get("HX-Request") == "true"


def is_post() -> bool:
    """Whether this request sends a form that may change something."""
    return request.method == "POST"


def sent_text(name: str) -> str:
    """Return a field of the form or of the address. One that was not sent is empty."""
    return request.values.get(name, "")


def sent_number(name: str) -> int | None:
    """Return a field as a whole number, or None if it is empty."""
    return optional_number(sent_text(name))


def optional_number(typed: str) -> int | None:
    """Read a whole number, or None if nothing was typed."""
    if not plain(typed).strip():
        return None
    return whole_number(typed)


def sent_answer() -> Answer:
    """Return the answer in this request. A button such as "There are none" wins over what is in the field."""
    given = Answer(sent_text("choice") or sent_text("pick"), sent_text("sum"))
    if len(given.pick) + len(given.sum) > MAX_ANSWER:
        raise InputError(_("That is too long for an answer: over {limit} characters.", limit=MAX_ANSWER))
    return given


def sent_action() -> Action:
    """Return what a puzzle's form asks for: a hint, to be shown, or else to have its answer judged."""
    action = sent_text("action")
    if action in (Action.HINT, Action.SHOW):
        return Action(action)
    return Action.ANSWER

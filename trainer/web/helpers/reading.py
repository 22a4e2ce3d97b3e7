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
    return request.headers.get("HX-Request") == "true"


def is_post() -> bool:
    return request.method == "POST"


def sent_text(name: str) -> str:
    return request.values.get(name, "")


def sent_number(name: str) -> int | None:
    text = sent_text(name)
    return whole_number(text) if plain(text).strip() else None


def sent_answer() -> Answer:
    """A button such as "There are none" wins over what is in the field."""
    given = Answer(sent_text("choice") or sent_text("pick"), sent_text("sum"))
    if len(given.pick) + len(given.sum) > MAX_ANSWER:
        raise InputError(_("That is too long for an answer: over {limit} characters.", limit=MAX_ANSWER))
    return given


def sent_action() -> Action:
    action = sent_text("action")
    return Action(action) if action in (Action.HINT, Action.SHOW) else Action.ANSWER

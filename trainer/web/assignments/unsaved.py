"""Changes to a given set that the teacher has made in its form and not saved. They wait in her cookie."""

from flask import session
from werkzeug.datastructures import MultiDict

from trainer.web.assignments.forms import SetForm


def _values(form: SetForm) -> dict[str, list[str]]:
    return {field.name: sorted(filter(None, field.shown)) for field in form}  # type: ignore[attr-defined]


def hold_unsaved(set_id: int, form: SetForm, stored: SetForm) -> bool:
    """Returns whether anything differs from what is stored."""
    forget_unsaved()
    if _values(form) != _values(stored):
        session["unsaved"] = [set_id, _values(form)]
    return "unsaved" in session


def unsaved_form(set_id: int) -> SetForm | None:
    held_for, values = session.get("unsaved", (None, None))
    return SetForm(MultiDict(values)) if held_for == set_id else None


def forget_unsaved() -> None:
    if "unsaved" in session:
        del session["unsaved"]

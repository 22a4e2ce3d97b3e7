"""Changes to a given set that the teacher has made in its form and not saved. They wait in her cookie."""

from flask import session
from werkzeug.datastructures import MultiDict

from trainer.web.assignments.forms import SetForm


def _values(form: SetForm) -> dict[str, list[str]]:
    """Return what each field holds, in a form that can be compared and stored."""
    values = {}
    for field in form:
        filled_in = [value for value in field.shown if value]  # type: ignore[attr-defined]
        values[field.name] = sorted(filled_in)
    return values


def hold_unsaved(set_id: int, form: SetForm, stored: SetForm) -> bool:
    """Hold the form's values if they differ from those stored, and return whether they do."""
    forget_unsaved()
    values = _values(form)
    if values == _values(stored):
        return False
    session["unsaved"] = [set_id, values]
    return True


def unsaved_form(set_id: int) -> SetForm | None:
    """Return the form as the teacher left it, if changes to this set are being held."""
    held_for, values = session.get("unsaved", (None, None))
    if held_for != set_id:
        return None
    return SetForm(MultiDict(values))


def forget_unsaved() -> None:
    """Drop any changes that are being held."""
    if "unsaved" in session:
        del session["unsaved"]

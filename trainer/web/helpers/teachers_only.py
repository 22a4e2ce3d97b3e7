"""What all of a teacher's pages share: their prefix, and the login that they need."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from trainer.text.translation import _
from trainer.web.accounts.entrance_view import login_view
from trainer.web.accounts.forms import LoginForm
from trainer.web.helpers.reading import is_htmx, is_post
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.site import current_visitor, site


def teachers_only() -> Response | None:
    """Return the page that asks for a login, unless a teacher is logged in."""
    visitor = current_visitor()
    if visitor.teacher_id:
        return None
    if is_htmx() and is_post():
        message = _("This was not saved: your login has ended. Log in again in another tab, then reload this page.")
        return Response(str(message), 403, {"X-Trouble": "1"}, mimetype="text/plain")
    if is_htmx():
        return see_other(url_for("entrance.front"))
    form = LoginForm(data={"resume": _what_to_resume()})
    view = login_view(visitor, form_was_not_saved=is_post())
    return render_page("accounts/login.html", status=403, form=form, view=view)


def _what_to_resume() -> str:
    """The address that was asked for and any form sent to it, signed, for after the login."""
    fields = [(name, value) for name, value in request.form.items(multi=True) if name != "csrf_token"]
    url = request.script_root + request.full_path.rstrip("?")
    # A file cannot be held in a page, so its form is opened afresh.
    held = None
    if is_post() and not any(request.files.values()):
        held = fields
    return site().signer.sign("resume", [url, held])


def teachers_blueprint(name: str) -> Blueprint:
    """Make a group of pages under `/teach` that only a teacher can open."""
    blueprint = Blueprint(name, __name__, url_prefix="/teach")
    blueprint.before_request(teachers_only)
    return blueprint

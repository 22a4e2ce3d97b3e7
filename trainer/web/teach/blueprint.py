"""What all of a teacher's pages share: their prefix, and the login that they need."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.web.helpers.reading import is_htmx
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.site import current_visitor
from trainer.web.teach.forms.accounts import LoginForm


def _teachers_only() -> Response | None:
    if current_visitor().teacher_id:
        return None
    if is_htmx():
        return see_other(url_for("entrance.front"))
    return render_page("teach/login.html", status=403, form=LoginForm())


def teachers_blueprint(name: str) -> Blueprint:
    blueprint = Blueprint(name, __name__, url_prefix="/teach")
    blueprint.before_request(_teachers_only)
    return blueprint

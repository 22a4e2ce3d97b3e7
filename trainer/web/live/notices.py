"""The strip that calls a pupil to a game, whatever page they are on. Asking for it also says that they are here."""

from flask import Blueprint
from werkzeug import Response

from trainer.actions.accounts.presence import ensure_present
from trainer.web.helpers.replies import render_page
from trainer.web.site import current_visitor

pages = Blueprint("calls", __name__)


@pages.get("/calls")
def strip() -> Response:
    ensure_present(current_visitor())
    return render_page("live/notices.html")

"""The strip of notices, asked for alone. Asking for it also says that the pupil is here."""

from flask import Blueprint, render_template

from trainer.actions.accounts.presence import ensure_present
from trainer.web.screen.notices import notices_view
from trainer.web.site import current_visitor

pages = Blueprint("calls", __name__)


@pages.get("/calls")
def strip() -> str:
    visitor = current_visitor()
    ensure_present(visitor)
    return render_template("live/notices.html", view=notices_view(visitor))

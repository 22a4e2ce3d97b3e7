"""Inviting another teacher."""

from werkzeug import Response

from trainer.actions.accounts.teachers import LINK_DAYS, invite_colleague
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor, public_address

pages = teachers_blueprint("colleagues")


@pages.post("/invite")
def invite() -> Response:
    address, _reachable = public_address()
    return render_page("accounts/invite.html", link=invite_colleague(current_visitor(), address), days=LINK_DAYS)

"""Inviting another teacher."""

from werkzeug import Response

from trainer.actions.teachers import LINK_DAYS, invite_colleague
from trainer.web.helpers.replies import render_page
from trainer.web.site import current_visitor, public_address
from trainer.web.teach.blueprint import teachers_blueprint

pages = teachers_blueprint("colleagues")


@pages.post("/invite")
def invite() -> Response:
    address, _reachable = public_address()
    return render_page("teach/invite.html", link=invite_colleague(current_visitor(), address), days=LINK_DAYS)

"""Inviting another teacher."""

from werkzeug import Response

from trainer.actions.accounts.invites import LINK_DAYS, invite_colleague
from trainer.text.translation import n_
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor, public_address

pages = teachers_blueprint("colleagues")


@pages.post("/invite")
def invite() -> Response:
    """Make a one-time link for a colleague, and show it."""
    address, _reachable = public_address()
    return invitation_page(invite_colleague(current_visitor(), address))


def invitation_page(link: str) -> Response:
    """Show a link by which a teacher signs up."""
    advice = n_(
        "Send them this link. It works once, for {n} day.",
        "Send them this link. It works once, for {n} days.",
        LINK_DAYS,
    )
    return render_page("accounts/invite.html", link=link, advice=advice)

"""An invitation to play, as its sender and its receiver see it."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from trainer.actions.play.invitations import accept_invitation, key_for_code
from trainer.games.coach import GUIDANCE_NAMES, Guidance
from trainer.games.match import Match
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.fields import Choice, Form, Text
from trainer.web.helpers.reading import GET_AND_POST, is_post
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.play.invitation_view import receivers_view, senders_view
from trainer.web.site import current_visitor

pages = Blueprint("invitation", __name__)


class AcceptForm(Form):
    guidance = Choice(_("Help"), list(GUIDANCE_NAMES.items()), default=Guidance.SQUARES)

    def chosen(self) -> Guidance:
        if self.guidance.data in GUIDANCE_NAMES:
            return Guidance(self.guidance.data)
        return Guidance.SQUARES


class GameCodeForm(Form):
    code = Text(_("The code from your friend's screen"), default="")


@pages.route("/play/code", methods=GET_AND_POST)
def by_code() -> Response:
    form = GameCodeForm(request.form)
    if not is_post():
        return render_page("play/code.html", form=form)
    try:
        key = key_for_code(current_visitor(), form.code.data)
    except InputError as refusal:
        return render_page("play/code.html", refusal, form=form)
    return see_other(url_for("game.show", key=key))


def senders_page(match: Match, live_url: str) -> Response:
    """The page on which the host waits for an answer."""
    return render_page("play/inviting.html", view=senders_view(current_visitor(), match, live_url))


def receivers_page(key: str, status: int = 200) -> Response:
    """The page that offers the game, or says why it cannot be played."""
    view = receivers_view(current_visitor(), key)
    return render_page("play/invited.html", status=status, view=view, form=AcceptForm())


def accept(key: str) -> Response:
    """Accept an invitation, and go to the visitor's side of the match."""
    try:
        accept_invitation(current_visitor(), key, AcceptForm.sent().chosen())
    except InputError:
        return receivers_page(key, status=422)
    return see_other(url_for("game.show", key=key))

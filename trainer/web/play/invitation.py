"""An invitation to play, as its sender and its receiver see it."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from trainer.actions.play.invitations import accept_invitation, key_for_code
from trainer.games.coach import GUIDANCE_NAMES, Guidance
from trainer.games.guided import StoredGame
from trainer.queries.play.friends import MatchView, check_may_accept, invitation_at, invited_player
from trainer.queries.watching import watch_game
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.fields import Choice, Form, Text
from trainer.web.helpers.reading import GET_AND_POST, is_post
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.site import current_visitor, public_address

pages = Blueprint("invitation", __name__)


class AcceptForm(Form):
    guidance = Choice(_("Help"), list(GUIDANCE_NAMES.items()), default=Guidance.SQUARES)

    def chosen(self) -> Guidance:
        return Guidance(self.guidance.data) if self.guidance.data in GUIDANCE_NAMES else Guidance.SQUARES


class GameCodeForm(Form):
    code = Text(_("The code from your friend's screen"), default="")


@pages.route("/play/code", methods=GET_AND_POST)
def by_code() -> Response:
    form, refusal = GameCodeForm(request.form), None
    if is_post():
        try:
            return see_other(url_for("game.show", key=key_for_code(current_visitor(), form.code.data)))
        except InputError as error:
            refusal = error
    return render_page("play/code.html", refusal, form=form)


def senders_page(stored: StoredGame, friend: MatchView, live_url: str) -> Response:
    visitor, (address, reachable) = current_visitor(), public_address()
    return render_page(
        "play/inviting.html",
        stored=stored,
        match=friend.match,
        invited=invited_player(visitor, friend.match),
        address=address,
        reachable=reachable,
        watch=watch_game(visitor, stored.key),
        live_url=live_url,
    )


def receivers_page(key: str) -> Response:
    visitor = current_visitor()
    invitation, obstacle = invitation_at(visitor, key), None
    try:
        check_may_accept(visitor, invitation)
    except InputError as refusal:
        obstacle = refusal.phrase
    status = 422 if is_post() else 200
    return render_page("play/invited.html", status=status, invitation=invitation, obstacle=obstacle, form=AcceptForm())


def accept(key: str) -> Response:
    try:
        accept_invitation(current_visitor(), key, AcceptForm.sent().chosen())
    except InputError:
        return receivers_page(key)
    return see_other(url_for("game.show", key=key))

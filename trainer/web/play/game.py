"""The page on which a game is played."""

from urllib.parse import urlsplit

from flask import Blueprint, request, url_for
from werkzeug import Response

from trainer.access.ownership import NotFound, own_game
from trainer.actions.accounts.presence import ensure_present
from trainer.actions.once import StaleForm
from trainer.actions.play.games import act_in_game, flip_board, start_rematch
from trainer.actions.play.invitations import ask_for_rematch, cancel_invitation, refuse_challenge
from trainer.actions.play.match_offers import act_in_match
from trainer.games.guided import StoredGame
from trainer.puzzles.kind import NO_ANSWER, Answer
from trainer.queries.live.tournament import next_game_is_ready
from trainer.queries.play.seat import is_in_running_tournament, seat_in_match
from trainer.text.errors import InputError
from trainer.text.translation import Phrase
from trainer.web.helpers.reading import is_htmx, sent_answer, sent_text
from trainer.web.helpers.replies import local_address, render_page, see_other, unchanged
from trainer.web.play import invitation
from trainer.web.play.friend_view import state_of
from trainer.web.play.game_view import aim_view, game_view
from trainer.web.screen.play_bar import play_bar
from trainer.web.site import current_visitor, site

pages = Blueprint("game", __name__)


@pages.get("/play/<key>")
def show(key: str) -> Response:
    try:
        stored = own_game(current_visitor(), key)
    except NotFound:
        return invitation.receivers_page(key)
    if is_htmx():
        return _game_page(stored, unless_state=sent_text("since"))
    return _game_page(stored)


@pages.post("/play/<key>")
def act(key: str) -> Response:
    if "accept" in request.form:
        return invitation.accept(key)
    button = sent_text("action")
    if button == "refuse":
        refuse_challenge(current_visitor(), key)
        return see_other(_page_before(key))
    if button == "cancel":
        return _cancel(key)
    if button == "rematch":
        return see_other(url_for(".show", key=_rematch(key)))
    return _play(key, button)


def _page_before(key: str) -> str:
    """The page on which a challenge was refused, which can be any. If it was the challenge's own, the front page."""
    referrer = urlsplit(request.referrer or "")
    page = local_address(referrer._replace(scheme="", netloc="").geturl())
    if page and key not in page:
        return page
    return url_for("home.home")


def _cancel(key: str) -> Response:
    if cancel_invitation(current_visitor(), key):
        return see_other(url_for("lobby.lobby"))
    return see_other(url_for(".show", key=key))


def _rematch(key: str) -> str:
    """Begin or ask for the game that follows this one, and return its key."""
    visitor = current_visitor()
    if own_game(visitor, key).match_id:
        return ask_for_rematch(visitor, key)
    return start_rematch(visitor, key)


def _play(key: str, button: str) -> Response:
    visitor = current_visitor()
    typed = sent_answer()
    try:
        keep_typed = _act_at_the_board(key, button, typed)
    except StaleForm as refusal:
        return _game_page(own_game(visitor, key), notice=refusal.phrase)
    except InputError as refusal:
        return _game_page(own_game(visitor, key), typed, notice=refusal.phrase)
    stored = own_game(visitor, key)
    if keep_typed and str(typed):
        return _game_page(stored, typed)
    if is_htmx():
        return _game_page(stored)
    _wake_what_it_needs(stored)
    return see_other(url_for(".show", key=key))


def _act_at_the_board(key: str, button: str, typed: Answer) -> bool:
    """Do what the form asks, and return whether what was typed is still of use."""
    visitor = current_visitor()
    if button == "flip":
        flip_board(visitor, key, flipped=sent_text("flipped") == "1")
        return True
    if friends_button := sent_text("to_friend"):
        act_in_match(visitor, key, friends_button)
        return True
    check_announced = bool(sent_text("check"))
    return act_in_game(visitor, key, sent_text("version"), button, typed, check_announced)


@pages.get("/play/<key>/aim")
def aim(key: str) -> Response:
    stored = own_game(current_visitor(), key)
    if sent_text("version") != str(stored.version) or not stored.guided.players_turn:
        return unchanged()
    return render_page("play/aim.html", view=aim_view(stored, sent_answer().pick))


def _wake_what_it_needs(stored: StoredGame) -> None:
    if stored.guided.waits_for_search:
        site().runners.wake()
    if stored.match_id and not stored.game.ending:
        site().timekeeper.wake()


def _game_page(
    stored: StoredGame, typed: Answer = NO_ANSWER, notice: Phrase | None = None, unless_state: str | None = None
) -> Response:
    """The game, or its invitation until that is accepted. A page that already shows `unless_state` gets nothing."""
    visitor = current_visitor()
    _wake_what_it_needs(stored)
    seat = seat_in_match(visitor, stored)
    in_tournament = is_in_running_tournament(visitor, stored)
    state = f"{stored.version}.{in_tournament}.{next_game_is_ready(visitor, stored)}"
    if seat:
        ensure_present(visitor)
        state += f".{state_of(seat)}"
    if state == unless_state:
        return unchanged()
    live_url = url_for(".show", key=stored.key, since=state)
    if seat and not seat.match.has_begun:
        return invitation.senders_page(seat.match, live_url)
    view = game_view(visitor, stored, seat, in_tournament=in_tournament, live_url=live_url, typed=typed, notice=notice)
    return render_page("play/game.html", view=view, bar=play_bar(visitor, view.url, view.leave_url))

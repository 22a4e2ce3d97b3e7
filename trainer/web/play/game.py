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
from trainer.games.game_view import GameView
from trainer.games.guided import StoredGame
from trainer.games.ladder import next_after
from trainer.puzzles.kind import NO_ANSWER, Answer
from trainer.queries.live.tournament import tournament_is_on
from trainer.queries.play.friends import match_view
from trainer.queries.play.games import rival_of
from trainer.queries.watching import watch_game
from trainer.text.errors import InputError
from trainer.text.translation import Phrase
from trainer.web.helpers.reading import is_htmx, sent_answer, sent_text
from trainer.web.helpers.replies import local_address, render_page, see_other, unchanged
from trainer.web.play import invitation
from trainer.web.site import current_visitor, site

pages = Blueprint("game", __name__)


@pages.get("/play/<key>")
def show(key: str) -> Response:
    try:
        stored = own_game(current_visitor(), key)
    except NotFound:
        return invitation.receivers_page(key)
    return _game_page(stored, unless_state=sent_text("since") if is_htmx() else None)


@pages.post("/play/<key>")
def act(key: str) -> Response:
    visitor, button, given = current_visitor(), sent_text("action"), sent_answer()
    if "accept" in request.form:
        return invitation.accept(key)
    if button == "refuse":
        refuse_challenge(visitor, key)
        return see_other(_page_before(key))
    if button == "cancel":
        return see_other(url_for("lobby.lobby") if cancel_invitation(visitor, key) else url_for(".show", key=key))
    if button == "rematch":
        rematch = ask_for_rematch if own_game(visitor, key).match_id else start_rematch
        return see_other(url_for(".show", key=rematch(visitor, key)))
    try:
        keep_typed = _act_at_the_board(key, button, given)
    except InputError as refusal:
        typed = NO_ANSWER if isinstance(refusal, StaleForm) else given
        return _game_page(own_game(visitor, key), typed, refusal.phrase)
    stored = own_game(visitor, key)
    if keep_typed and str(given):
        return _game_page(stored, given)
    _wake_what_it_needs(stored)
    return _game_page(stored) if is_htmx() else see_other(url_for(".show", key=key))


def _page_before(key: str) -> str:
    """A challenge can be refused from any page."""
    before = local_address(urlsplit(request.referrer or "")._replace(scheme="", netloc="").geturl())
    return before if before and key not in before else url_for("home.home")


def _act_at_the_board(key: str, button: str, given: Answer) -> bool:
    """Returns whether what was typed is still of use."""
    visitor = current_visitor()
    if button == "flip":
        flip_board(visitor, key, sent_text("flipped") == "1")
    elif sent_text("to_friend"):
        act_in_match(visitor, key, sent_text("to_friend"))
    else:
        return act_in_game(visitor, key, sent_text("version"), button, given, bool(sent_text("check")))
    return True


@pages.get("/play/<key>/aim")
def aim(key: str) -> Response:
    stored = own_game(current_visitor(), key)
    if sent_text("version") != str(stored.version) or not stored.guided.players_turn:
        return unchanged()
    drawing, told = GameView(stored.guided).aim(sent_answer().pick)
    return render_page("play/aim.html", stored=stored, drawing=drawing, told=told)


def _wake_what_it_needs(stored: StoredGame) -> None:
    if stored.guided.waits_for_search:
        site().runners.wake()
    if stored.match_id and not stored.game.ending:
        site().timekeeper.wake()


def _game_page(
    stored: StoredGame, typed: Answer = NO_ANSWER, notice: Phrase | None = None, unless_state: str | None = None
) -> Response:
    visitor = current_visitor()
    _wake_what_it_needs(stored)
    friend = match_view(visitor, stored)
    if friend:
        ensure_present(visitor)
    in_tournament = tournament_is_on(visitor.db, stored.guided.setup.activity_id)
    state = f"{stored.version}.{friend.state}.{in_tournament}" if friend else str(stored.version)
    if state == unless_state:
        return unchanged()
    live_url = url_for(".show", key=stored.key, since=state)
    if friend and not friend.match.has_begun:
        return invitation.senders_page(stored, friend, live_url)
    opponent = stored.guided.setup.opponent
    return render_page(
        "play/game.html",
        stored=stored,
        rival=rival_of(visitor.db, visitor.learner, stored),
        friend=friend,
        in_tournament=in_tournament,
        next_opponent=next_after(opponent) if opponent else None,
        view=GameView(stored.guided),
        watch=watch_game(visitor, stored.key),
        live_url=live_url,
        sent=typed,
        notice=notice,
    )

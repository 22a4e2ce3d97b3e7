"""The page on which a game is played."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import own_game
from trainer.actions.games import act_in_game, flip_board, start_rematch
from trainer.actions.once import StaleForm
from trainer.games.game_view import GameView
from trainer.games.guided import StoredGame
from trainer.games.record import notation, numbered
from trainer.learning.path import character_at
from trainer.puzzles.kind import NO_ANSWER, Answer
from trainer.queries.live import watch_game
from trainer.text.translation import Phrase
from trainer.web.helpers.reading import is_htmx, sent_answer, sent_text
from trainer.web.helpers.replies import render_page, see_other, unchanged
from trainer.web.site import current_visitor, site

pages = Blueprint("game", __name__)


@pages.get("/play/<key>")
def show(key: str) -> Response:
    stored = _own_game_awake(key)
    if is_htmx() and sent_text("since") == str(stored.version):
        return unchanged()
    return _game_page(stored)


@pages.post("/play/<key>")
def act(key: str) -> Response:
    visitor, button, given = current_visitor(), sent_text("action"), sent_answer()
    if button == "rematch":
        return see_other(url_for(".show", key=start_rematch(visitor, key)))
    keep_typed = True
    if button == "flip":
        flip_board(visitor, key, sent_text("flipped") == "1")
    else:
        try:
            keep_typed = act_in_game(visitor, key, sent_text("version"), button, given, bool(sent_text("check")))
        except StaleForm as stale:
            return _game_page(_own_game_awake(key), notice=stale.phrase)
    stored = _own_game_awake(key)
    if keep_typed and str(given):
        return _game_page(stored, given)
    return _game_page(stored) if is_htmx() else see_other(url_for(".show", key=key))


@pages.get("/play/<key>/aim")
def aim(key: str) -> Response:
    stored = own_game(current_visitor(), key)
    if sent_text("version") != str(stored.version) or not stored.guided.players_turn:
        return unchanged()
    drawing, told = GameView(stored.guided).aim(sent_answer().pick)
    return render_page("play/aim.html", stored=stored, drawing=drawing, told=told)


def _own_game_awake(key: str) -> StoredGame:
    """If the game waits for a search, a runner has to be there to do it."""
    stored = own_game(current_visitor(), key)
    if stored.guided.waits_for_search:
        site().runners.wake()
    return stored


def _game_page(stored: StoredGame, typed: Answer = NO_ANSWER, notice: Phrase | None = None) -> Response:
    return render_page(
        "play/game.html",
        stored=stored,
        rival=character_at(stored.guided.setup.path_step),
        view=GameView(stored.guided),
        watch=watch_game(current_visitor(), stored.key),
        sent=typed,
        notice=notice,
        numbered=numbered(stored.game),
        notation=notation,
    )

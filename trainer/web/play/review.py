"""Stepping through a finished game, and turning its moments into puzzles."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import own_game
from trainer.actions.games import ensure_review, make_puzzle_of_moment
from trainer.games.game_view import GameView, review_step
from trainer.games.record import notation, numbered
from trainer.queries.live import watch_game
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import is_htmx, sent_number, sent_text
from trainer.web.helpers.replies import render_page, see_other, unchanged
from trainer.web.site import current_visitor, site

pages = Blueprint("review", __name__)


@pages.get("/play/<key>/review")
def show(key: str) -> Response:
    visitor = current_visitor()
    stored = own_game(visitor, key)
    game = stored.game
    if not (game.ending or stored.guided.setup.imported):
        return see_other(url_for("game.show", key=key))
    if stored.reviewed < len(game.turns):
        ensure_review(visitor, stored)
        site().runners.wake()
        if is_htmx() and sent_text("waiting"):
            return unchanged()
    return render_page(
        "play/review.html",
        stored=stored,
        step=review_step(game, stored.moments, sent_number("ply") or 0),
        result=GameView(stored.guided).result,
        watch=watch_game(visitor, key),
        numbered=numbered(game),
        notation=notation,
    )


@pages.post("/play/<key>/review")
def make_puzzle(key: str) -> Response:
    job = wait_for(make_puzzle_of_moment(current_visitor(), key, sent_text("moment")))
    return reply_for(job, back=url_for(".show", key=key))

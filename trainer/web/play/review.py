"""Stepping through a finished game, and turning its moments into puzzles."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import own_game, own_job
from trainer.actions.play.games import ensure_review, make_puzzle_of_moment
from trainer.games.game_view import GameView, review_step
from trainer.games.guided import StoredGame
from trainer.queries.watching import watch_game, watch_job
from trainer.text.errors import InputError
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import is_htmx, sent_number, sent_text
from trainer.web.helpers.replies import render_page, see_other, unchanged
from trainer.web.site import current_visitor, site

pages = Blueprint("review", __name__)


@pages.get("/play/<key>/review")
def show(key: str) -> Response:
    visitor = current_visitor()
    stored = own_game(visitor, key)
    if not stored.may_be_reviewed:
        return see_other(url_for("game.show", key=key))
    watch, job = watch_game(visitor, stored.key), None
    if job_id := sent_number("job"):
        watch, job = watch_job(visitor, job_id), own_job(visitor, job_id)
        if job.finished and not job.refusal:
            return reply_for(job, back=url_for(".show", key=key))
    waiting = not job.finished if job else not stored.review_done
    if waiting:
        ensure_review(visitor, stored)
        site().runners.wake()
        if is_htmx() and sent_text("waiting"):
            return unchanged()
    return render_page(
        "play/review.html",
        InputError(job.refusal) if job and job.refusal else None,
        stored=stored,
        step=review_step(stored.game, stored.moments if stored.review_done else [], _ply_to_show(stored)),
        result=GameView(stored.guided).result,
        watch=watch,
        job=job,
        waiting=waiting,
    )


def _ply_to_show(stored: StoredGame) -> int:
    """With none asked for, the turning point."""
    turning = (moment.ply + 1 for moment in stored.moments if moment.turned_the_game)
    asked = sent_number("ply")
    return next(turning, 0) if asked is None else asked


@pages.post("/play/<key>/review")
def make_puzzle(key: str) -> Response:
    job = wait_for(make_puzzle_of_moment(current_visitor(), key, sent_text("moment")))
    return reply_for(job, back=url_for(".show", key=key))

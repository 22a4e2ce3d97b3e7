"""Stepping through a finished game, and turning its moments into puzzles."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import own_game, own_job
from trainer.actions.play.games import make_puzzle_of_moment
from trainer.actions.queueing import ensure_review
from trainer.queries.watching import watch_game, watch_job
from trainer.text.errors import InputError
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import is_htmx, sent_number, sent_text
from trainer.web.helpers.replies import render_page, see_other, unchanged
from trainer.web.play.review_view import is_waiting, review_view
from trainer.web.site import current_visitor, site

pages = Blueprint("review", __name__)


@pages.get("/play/<key>/review")
def show(key: str) -> Response:
    visitor = current_visitor()
    stored = own_game(visitor, key)
    if not stored.may_be_reviewed:
        return see_other(url_for("game.show", key=key))
    job = None
    if job_id := sent_number("job"):
        # A puzzle is being made of one of the game's moments.
        watch = watch_job(visitor, job_id)
        job = own_job(visitor, job_id)
        if job.finished and not job.refusal:
            return reply_for(job, back=url_for(".show", key=key))
    else:
        watch = watch_game(visitor, stored.key)
    if is_waiting(stored, job):
        ensure_review(visitor, stored)
        site().runners.wake()
        if is_htmx() and sent_text("waiting"):
            return unchanged()
    refusal = None
    if job and job.refusal:
        refusal = InputError(job.refusal)
    view = review_view(stored, sent_number("ply"), job, watch)
    return render_page("play/review.html", refusal, view=view)


@pages.post("/play/<key>/review")
def make_puzzle(key: str) -> Response:
    job_id = make_puzzle_of_moment(current_visitor(), key, sent_text("moment"))
    return reply_for(wait_for(job_id), back=url_for(".show", key=key))

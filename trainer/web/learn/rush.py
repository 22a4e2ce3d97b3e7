"""The three-minute tactics rush."""

from contextlib import suppress

from flask import Blueprint, session, url_for
from werkzeug import Response

from trainer.access.ownership import NotFound
from trainer.queries.learn.rush import new_rush_ticket, rush_at, rush_context, rush_scores
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST, is_post
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.site import current_visitor

pages = Blueprint("rush", __name__, url_prefix="/rush")


@pages.route("", methods=GET_AND_POST)
def start() -> Response:
    visitor = current_visitor()
    if is_post():
        # Kept so that the Back button does not lose a rush.
        session["rush"] = new_rush_ticket(visitor)
        return see_other(url_for(".resume", ticket=session["rush"]))
    under_way = None
    with suppress(NotFound):
        if rush_at(visitor, session.get("rush", "")).seconds_left > 0:
            under_way = session["rush"]
    best = max(rush_scores(visitor.db, visitor.learner_id).values(), default=0)
    return render_page("learn/rush_start.html", best=best, rush=None, under_way=under_way)


@pages.get("/<ticket>")
def resume(ticket: str) -> Response:
    return puzzle(ticket, rush_at(current_visitor(), ticket).number)


@pages.route("/<ticket>/<id:number>", methods=GET_AND_POST)
def puzzle(ticket: str, number: int) -> Response:
    visitor, url = current_visitor(), url_for(".puzzle", ticket=ticket, number=number)
    # An answer that comes too late to score is kept all the same.
    view = take_attempt(rush_context(visitor, rush_at(visitor, ticket), number), url)
    rush = rush_at(visitor, ticket)
    if rush.seconds_left <= 0:
        return render_page("learn/rush_start.html", best=rush.best, rush=rush)
    return render_page("learn/rush.html", view=view, url=url, rush=rush, next_url=url_for(".resume", ticket=ticket))

"""The three-minute tactics rush."""

from flask import Blueprint, session, url_for
from werkzeug import Response

from trainer.access.ownership import NotFound
from trainer.queries.learn.rush import best_rush, new_rush_ticket, rush_at, rush_context
from trainer.text.translation import _
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST, is_post
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.wording import Countdown
from trainer.web.screen.cheer import Cheer
from trainer.web.screen.puzzle import render_puzzle
from trainer.web.screen.setting import Link, Setting
from trainer.web.site import current_visitor

pages = Blueprint("rush", __name__, url_prefix="/rush")


@pages.route("", methods=GET_AND_POST)
def start() -> Response:
    visitor = current_visitor()
    if is_post():
        # Kept so that the Back button does not lose a rush.
        session["rush"] = new_rush_ticket(visitor)
        return see_other(url_for(".resume", ticket=session["rush"]))
    return render_page("learn/rush_start.html", best=best_rush(visitor), under_way=_ticket_under_way())


def _ticket_under_way() -> str | None:
    ticket: str = session.get("rush", "")
    try:
        rush = rush_at(current_visitor(), ticket)
    except NotFound:
        return None
    if rush.seconds_left <= 0:
        return None
    return ticket


@pages.get("/<ticket>")
def resume(ticket: str) -> Response:
    return puzzle(ticket, rush_at(current_visitor(), ticket).number)


@pages.route("/<ticket>/<id:number>", methods=GET_AND_POST)
def puzzle(ticket: str, number: int) -> Response:
    visitor = current_visitor()
    url = url_for(".puzzle", ticket=ticket, number=number)
    # An answer that comes too late to score is kept all the same.
    view = take_attempt(rush_context(visitor, rush_at(visitor, ticket), number), url)
    rush = rush_at(visitor, ticket)
    if rush.seconds_left <= 0:
        cheer = Cheer("hare", is_glad=rush.is_record, with_confetti=rush.is_record)
        return render_page("learn/rush_done.html", rush=rush, cheer=cheer)
    onward = Link(_("Next puzzle"), url_for(".resume", ticket=ticket), in_place=True)
    setting = Setting(title=_("Tactics rush"), url=url, leave_url=url_for(".start"), onward=[onward])
    return render_puzzle(view, setting, "learn/rush.html", score=rush.score, clock=Countdown(rush.seconds_left))

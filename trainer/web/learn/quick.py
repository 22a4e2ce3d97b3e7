"""Quick reckoning."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.actions.learn.quick import answer_quick_question
from trainer.actions.once import StaleForm
from trainer.queries.learn.quick import best_score, new_round_ticket, quick_round
from trainer.text.translation import Phrase
from trainer.web.helpers.reading import GET_AND_POST, is_htmx, is_post, sent_answer, sent_number
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.wording import Countdown
from trainer.web.screen.answer import AnswerFields
from trainer.web.site import current_visitor

pages = Blueprint("quick", __name__)


@pages.route("/quick", methods=GET_AND_POST)
def start() -> Response:
    visitor = current_visitor()
    if is_post():
        return see_other(url_for(".play", ticket=new_round_ticket(visitor)))
    return render_page("learn/quick_start.html", best=best_score(visitor))


@pages.get("/quick/<ticket>")
def play(ticket: str) -> Response:
    return _round_page(ticket)


@pages.post("/quick/<ticket>")
def answer(ticket: str) -> Response:
    try:
        answer_quick_question(current_visitor(), ticket, sent_number("step"), sent_answer())
    except StaleForm as stale:
        return _round_page(ticket, stale.phrase)
    if is_htmx():
        return _round_page(ticket)
    return see_other(url_for(".play", ticket=ticket))


def _round_page(ticket: str, notice: Phrase | None = None) -> Response:
    visitor = current_visitor()
    current = quick_round(visitor, ticket)
    if current.seconds_left <= 0:
        best = best_score(visitor, current.seed)
        is_record = current.score > (best or 0)
        return render_page("learn/quick_done.html", round=current, notice=notice, best=best, is_record=is_record)
    typed = ""
    if current.typing_slip:
        typed = current.typing_slip.answer.sum
    return render_page(
        "learn/quick.html",
        round=current,
        clock=Countdown(current.seconds_left),
        fields=AnswerFields("sum", sum=typed),
        notice=notice,
        url=url_for(".play", ticket=ticket),
    )

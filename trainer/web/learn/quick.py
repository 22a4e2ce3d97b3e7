"""The lightning minute."""

from typing import NamedTuple

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.actions.learn.quick import answer_quick_question
from trainer.actions.once import StaleForm
from trainer.arithmetic.facts import Fact
from trainer.arithmetic.topics import topic_named
from trainer.engine.table import TableEntry
from trainer.puzzles.kinds.recall import question_on
from trainer.queries.learn.quick import best_score, new_round_ticket, quick_round
from trainer.text.translation import Phrase, _
from trainer.web.helpers.fields import Choice, Form
from trainer.web.helpers.reading import GET_AND_POST, is_htmx, is_post, sent_answer, sent_number
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.wording import Countdown
from trainer.web.learn.facts_view import topic_options
from trainer.web.screen.answer import AnswerFields
from trainer.web.site import current_visitor

pages = Blueprint("quick", __name__)


class MinuteForm(Form):
    topic = Choice(_("Topic"), default="")


class Asked(NamedTuple):
    """A question in words, with the three digits or the sum that it gives."""

    words: Phrase
    entry: TableEntry | None = None
    fact: Fact | None = None


def _asked(question: TableEntry | Fact) -> Asked:
    if isinstance(question, Fact):
        return Asked(question_on(question), fact=question)
    words = _("Make {digit} from {a} and {b}", a=question.low, b=question.high, digit=question.target)
    return Asked(words, entry=question)


@pages.route("/quick", methods=GET_AND_POST)
def start() -> Response:
    visitor = current_visitor()
    form = MinuteForm.sent()
    form.topic.options = [("", _("Two digits and a target")), *topic_options(visitor)]
    topic = ""
    if form.topic.data:
        topic = topic_named(form.topic.data).key
    if is_post():
        return see_other(url_for(".play", ticket=new_round_ticket(visitor, topic)))
    return render_page("learn/quick_start.html", form=form, best=best_score(visitor, topic))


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
        best = best_score(visitor, current.topic, current.seed)
        return render_page(
            "learn/quick_done.html",
            round=current,
            missed=[(_asked(question), answer) for question, answer in current.missed],
            notice=notice,
            best=best,
            is_record=current.score > (best or 0),
        )
    asked = _asked(current.asked)
    asked_before = None
    if current.counted:
        asked_before = _asked(current.question(len(current.counted) - 1))
    typed = ""
    if current.typing_slip:
        typed = current.typing_slip.answer.sum
    fields = AnswerFields("sum", sum=typed)
    if asked.fact:
        fields = AnswerFields("result", fact=asked.fact)
    return render_page(
        "learn/quick.html",
        asked=asked,
        asked_before=asked_before,
        round=current,
        clock=Countdown(current.seconds_left),
        fields=fields,
        notice=notice,
        url=url_for(".play", ticket=ticket),
    )

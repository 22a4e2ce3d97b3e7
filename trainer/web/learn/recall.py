"""Star Hops: rounds of recall, the topics to choose from, and each fact's picture."""

from dataclasses import replace

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.topics import title_of, topics, topics_in
from trainer.learning.puzzle_view import PuzzleView
from trainer.learning.recall import MIXED, PLACEMENT
from trainer.queries.learn.puzzles import puzzle_view
from trainer.queries.learn.recall import RecallRun, recall_context, run_named, sum_on_ticket, ticket_for
from trainer.text.translation import Phrase, _
from trainer.web.drawing.cached import cached_url_for
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST, sent_text
from trainer.web.helpers.replies import render_page
from trainer.web.learn.facts_view import fact_view, topic_groups
from trainer.web.learn.recall_view import round_view, run_url
from trainer.web.screen.puzzle import render_puzzle
from trainer.web.screen.runs import Run
from trainer.web.screen.setting import Link, Question, Setting
from trainer.web.site import current_visitor

pages = Blueprint("recall", __name__)


@pages.get("/recall")
def resume() -> Response:
    visitor = current_visitor()
    return _next_sum_page(RecallRun.read(visitor, run_named(visitor, sent_text("topic"))))


@pages.route("/recall/<ticket>", methods=GET_AND_POST)
def answer(ticket: str) -> Response:
    visitor = current_visitor()
    run_name, number, fact = sum_on_ticket(visitor, ticket)
    url = url_for(".answer", ticket=ticket)
    view = take_attempt(recall_context(visitor, run_name, number, fact), url)
    run = RecallRun.read(visitor, run_name)
    if view.progress.takes_answers:
        return _sum_page(run, view, url)
    if run.is_between_rounds:
        return render_page("learn/recall_done.html", view=round_view(run, view))
    return _next_sum_page(run, before=view)


def _next_sum_page(run: RecallRun, before: PuzzleView | None = None) -> Response:
    """Show the sum that a run is at, with the verdict on the one before if that has just been answered."""
    view = puzzle_view(run.visitor, recall_context(run.visitor, run.name, run.number, run.fact))
    if before and before.notice:
        view = replace(view, notice=before.notice)
        before = None
    return _sum_page(run, view, url_for(".answer", ticket=ticket_for(run)), before)


def _sum_page(run: RecallRun, view: PuzzleView, url: str, before: PuzzleView | None = None) -> Response:
    is_placement = run.name == PLACEMENT
    question = None
    if is_placement and run.number == 1:
        question = Question(_("Let's find where to start!"), _("Type the result, or tap “Not yet”."))
    setting = Setting(
        title=_("Star Hops"),
        url=url,
        page_url=run_url(run.name),
        place=_place(run.name),
        run=Run(run.marks, (run.number - 1) % run.round_size + 1),
        onward=[Link(_("Next puzzle"), run_url(run.name))],
        guide=run.visitor.character,
        question=question,
        before=before,
        offers_not_yet=is_placement,
    )
    clock_url = ""
    if run.name in topics():
        clock_url = cached_url_for("quick.start", topic=run.name)
    return render_puzzle(view, setting, "learn/recall.html", clock_url=clock_url)


def _place(run_name: str) -> Phrase:
    if run_name in (MIXED, PLACEMENT):
        return _("Star Hops")
    return title_of(topics_in(run_name))


@pages.get("/topics")
def choose_topic() -> Response:
    return render_page("learn/topics.html", groups=topic_groups(current_visitor()))


@pages.get("/fact")
def fact() -> Response:
    return render_page("learn/fact.html", view=fact_view(current_visitor(), Fact.parse(sent_text("sum") or "7*8")))

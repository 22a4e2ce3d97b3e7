"""Practice in rounds, and failed puzzles again."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.engine.table import TableEntry
from trainer.learning.history import StoredWork
from trainer.learning.lessons import knows_powers
from trainer.learning.places import PracticePlace, Topic
from trainer.puzzles.kind import NoPuzzle
from trainer.queries.learn import practice
from trainer.queries.learn.lessons import lessons_met
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.text.translation import _
from trainer.web.drawing.cached import cached_url_for
from trainer.web.helpers.fields import Choice, Form, Number, kind_options
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_number, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.site import current_visitor

pages = Blueprint("practice", __name__)


class TopicForm(Form):
    kind = Choice(_("Puzzles"), [("", _("What I need next")), *kind_options(), *practice.PRACTICE_THEMES.items()])
    level = Number(_("Level"), [(level, level) for level in range(1, 6)])


@pages.get("/practice")
def resume() -> Response:
    visitor, topic = current_visitor(), _sent_topic()
    met = lessons_met(visitor)
    try:
        context, ticket = practice.next_practice(visitor, topic, knows_powers(met))
    except NoPuzzle as nothing:
        fact = TableEntry.from_key(topic.fact) if topic.fact else None
        return render_page("learn/no_practice.html", topic=topic, form_class=TopicForm, cause=nothing.phrase, fact=fact)
    return _practice_page(context, topic, ticket, met)


def _sent_topic() -> Topic:
    kind = sent_text("kind")
    return practice.read_topic(kind, sent_number("level") if kind else None, sent_text("fact"))


@pages.get("/practice/done/<id:number>")
def round_done(number: int) -> Response:
    topic = _sent_topic()
    marks, _place = practice.round_marks(current_visitor(), topic, max(1, number))
    if marks.first_open:
        return see_other(_topic_url(topic))
    return render_page(
        "learn/practice_done.html", topic=topic, form_class=TopicForm, marks=marks, next_url=_topic_url(topic)
    )


@pages.route("/practice/<ticket>", methods=GET_AND_POST)
def dealt(ticket: str) -> Response:
    visitor = current_visitor()
    context, topic = practice.practice_by_ticket(visitor, ticket)
    return _practice_page(context, topic, ticket, lessons_met(visitor))


def _practice_page(context: PuzzleContext, topic: Topic, ticket: str, met: dict[str, int]) -> Response:
    visitor, url = current_visitor(), url_for("practice.dealt", ticket=ticket)
    view = take_attempt(context, url)
    assert isinstance(context.place, PracticePlace)
    marks, place = practice.round_marks(visitor, topic, context.place.number)
    return render_page(
        "learn/practice.html",
        marks=marks,
        number=place,
        themes=practice.PRACTICE_THEMES,
        view=view,
        url=url,
        topic=topic,
        form_class=TopicForm,
        next_url=_topic_url(topic)
        if marks.first_open
        else _topic_url(topic, "practice.round_done", context.place.number),
        offer=practice.lesson_to_offer(visitor, met),
        moment=practice.waiting_moment(visitor),
    )


def _topic_url(topic: Topic, endpoint: str = "practice.resume", number: int | None = None) -> str:
    level = topic.level if topic.kind else None
    return cached_url_for(endpoint, number=number, fact=topic.fact or None, kind=topic.kind or None, level=level)


@pages.route("/replay/<id:work_id>", methods=GET_AND_POST)
def replay(work_id: int) -> Response:
    # A form with no number is for the first replay.
    number = sent_number("number") or 0 if is_post() else sent_number("number")
    context, number = practice.replay_context(current_visitor(), work_id, number)
    return _replay_page(context, url_for(".replay", work_id=work_id, number=number))


@pages.route("/puzzle/<id:work_id>", methods=GET_AND_POST)
def begun_replay(work_id: int) -> Response:
    context = practice.begun_replay_context(current_visitor(), work_id)
    return _replay_page(context, url_for(".begun_replay", work_id=work_id))


@pages.app_template_filter()
def replay_url(work: StoredWork) -> str:
    return url_for("practice.replay" if work.progress.outcome else "practice.begun_replay", work_id=work.id)


def _replay_page(context: PuzzleContext, url: str) -> Response:
    view = take_attempt(context, url)
    return render_page(
        "learn/replay.html",
        view=view,
        url=url,
        from_game=practice.game_behind(current_visitor(), context.place),
        following=practice.next_to_replay(current_visitor(), view.progress.puzzle),
    )

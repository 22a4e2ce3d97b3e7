"""Practice in rounds, and failed puzzles again."""

from functools import lru_cache
from typing import NamedTuple

from flask import Blueprint, url_for
from markupsafe import Markup
from werkzeug import Response

from trainer.engine.table import TableEntry
from trainer.learning.history import StoredWork
from trainer.learning.lessons import Lesson, knows_powers
from trainer.learning.places import Drill, PracticePlace
from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.kinds import ALL_KINDS
from trainer.puzzles.kinds.recall import Recall
from trainer.queries.learn import practice, replays
from trainer.queries.learn.lessons import lessons_met
from trainer.queries.learn.offers import signs_on_offer
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.queries.learn.shop import stars_of
from trainer.text.translation import Phrase, _
from trainer.web.drawing.cached import cached_part, cached_url_for
from trainer.web.helpers.fields import Choice, Form, Number, kind_options
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_number, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.screen.puzzle import render_puzzle
from trainer.web.screen.runs import Run
from trainer.web.screen.setting import Link, Setting
from trainer.web.site import current_visitor

pages = Blueprint("practice", __name__)


class DrillForm(Form):
    kind = Choice(_("Puzzles"), [("", _("What I need next")), *kind_options(), *practice.PRACTICE_THEMES.items()])
    level = Number(_("Level"), [(level, level) for level in range(1, 6)])


class Offers(NamedTuple):
    """What the menu of a practice puzzle offers instead."""

    picker: Markup
    # The id of an unfinished puzzle from one of her games.
    moment: int | None
    lesson: Lesson | None


@pages.get("/practice")
def resume() -> Response:
    visitor = current_visitor()
    drill = _sent_drill()
    # A practice puzzle's address holds its target, which in recall would tell the result.
    if drill.kind == Recall.name:
        return see_other(url_for("recall.resume"))
    met = lessons_met(visitor)
    try:
        context, ticket = practice.next_practice(visitor, drill, knows_powers(met))
    except NoPuzzle as nothing:
        return _nothing_to_practise(drill, nothing.phrase)
    return _practice_page(context, drill, ticket, met)


@pages.route("/practice/<ticket>", methods=GET_AND_POST)
def dealt(ticket: str) -> Response:
    visitor = current_visitor()
    context, drill = practice.practice_by_ticket(visitor, ticket)
    return _practice_page(context, drill, ticket, lessons_met(visitor))


@pages.get("/practice/done/<id:number>")
def round_done(number: int) -> Response:
    visitor = current_visitor()
    drill = _sent_drill()
    marks, _place = practice.round_marks(visitor, drill, max(1, number))
    next_url = _drill_url("practice.resume", drill)
    if marks.first_open:
        return see_other(next_url)
    stars = stars_of(visitor)
    return render_page("learn/practice_done.html", marks=marks, stars=stars, next_url=next_url, picker=_picker(drill))


def _sent_drill() -> Drill:
    kind = sent_text("kind")
    level = None
    if kind:
        level = sent_number("level")
    return practice.read_drill(kind, level, sent_text("fact"))


def _nothing_to_practise(drill: Drill, cause: Phrase) -> Response:
    sample = None
    if drill.entry_key:
        sample = TableEntry.from_key(drill.entry_key).simplest
    return render_page("learn/no_practice.html", cause=cause, sample=sample, picker=_picker(drill, is_open=True))


def _practice_page(context: PuzzleContext, drill: Drill, ticket: str, met: dict[str, int]) -> Response:
    visitor = current_visitor()
    url = cached_url_for("practice.dealt", ticket=ticket)
    view = take_attempt(context, url)
    assert isinstance(context.place, PracticePlace)
    run = Run(*practice.round_marks(visitor, drill, context.place.number))
    if run.marks.first_open:
        next_url = _drill_url("practice.resume", drill)
    else:
        next_url = _drill_url("practice.round_done", drill, number=context.place.number)
    lesson = None
    if not drill.kind and not drill.entry_key:
        lesson = practice.lesson_to_offer(visitor, met)
    onward = Link(run.onward_label, next_url)
    setting = Setting(title=_("Practice"), url=url, place=_drill_name(drill), run=run, onward=[onward])
    offers = Offers(_picker(drill), replays.waiting_moment(visitor), lesson)
    return render_puzzle(view, setting, "learn/practice.html", offers=offers)


def _drill_name(drill: Drill) -> Phrase:
    if drill.entry_key:
        entry = TableEntry.from_key(drill.entry_key)
        return _("Making {digit} from {a} and {b}", a=entry.low, b=entry.high, digit=entry.target)
    if drill.kind:
        kind = practice.PRACTICE_THEMES.get(drill.kind) or ALL_KINDS[drill.kind].title
        return _("{kind}, level {level}", kind=kind, level=drill.level)
    return _("What I need next")


def _drill_url(endpoint: str, drill: Drill, **values: int) -> str:
    if drill.kind:
        return cached_url_for(endpoint, **values, kind=drill.kind, level=drill.level)
    return cached_url_for(endpoint, **values, fact=drill.entry_key or None)


def _picker(drill: Drill, is_open: bool = False) -> Markup:
    return cached_part(
        "learn/practice_picker.html", form=_form_showing(drill, signs_on_offer(current_visitor())), is_open=is_open
    )


@lru_cache(maxsize=512)
def _form_showing(drill: Drill, signs: str) -> DrillForm:
    form = DrillForm(obj=drill)
    form.kind.options = [option for option in form.kind.options if option[0] not in practice.drills_beyond(signs)]
    return form


@pages.route("/replay/<id:work_id>", methods=GET_AND_POST)
def replay(work_id: int) -> Response:
    number = sent_number("number")
    # A form with no number is for the first replay.
    if number is None and is_post():
        number = 0
    context, number = replays.replay_context(current_visitor(), work_id, number)
    return _replay_page(context, url_for(".replay", work_id=work_id, number=number))


@pages.route("/puzzle/<id:work_id>", methods=GET_AND_POST)
def begun_replay(work_id: int) -> Response:
    context = replays.begun_replay_context(current_visitor(), work_id)
    return _replay_page(context, url_for(".begun_replay", work_id=work_id))


def replay_url(work: StoredWork) -> str:
    """Return the address at which a failed puzzle is tried again, or a waiting one is finished."""
    if work.progress.outcome:
        return url_for("practice.replay", work_id=work.id)
    return url_for("practice.begun_replay", work_id=work.id)


def _replay_page(context: PuzzleContext, url: str) -> Response:
    visitor = current_visitor()
    view = take_attempt(context, url)
    next_url = url_for(".resume")
    if following := replays.next_to_replay(visitor, view.progress.puzzle):
        next_url = replay_url(following)
    next_puzzle = Link(_("Next puzzle"), next_url)
    if game_key := replays.game_behind(visitor, context.place):
        back = Link(_("Back to the game"), url_for("review.show", key=game_key))
        setting = Setting(title=_("From your game"), url=url, leave_url=back.url, onward=[next_puzzle, back])
    else:
        back = Link(_("My progress"), url_for("progress.overview"))
        setting = Setting(title=_("Once more"), url=url, onward=[next_puzzle, back])
    return render_puzzle(view, setting)

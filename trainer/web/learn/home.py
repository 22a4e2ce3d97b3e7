"""The front page, which always shows one next thing."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import Blueprint
from markupsafe import Markup
from werkzeug import Response

from trainer.access.visitor import Visitor
from trainer.actions.accounts.presence import ensure_present
from trainer.arithmetic.topics import Topic
from trainer.learning.marks import Marks
from trainer.learning.path import worlds
from trainer.learning.path_progress import PathProgress
from trainer.queries.accounts.accounts import guests_left_here
from trainer.queries.accounts.players import home_topic
from trainer.queries.learn.daily import current_streak, daily_marks
from trainer.queries.learn.examples import example
from trainer.queries.learn.facts import facts_due
from trainer.queries.learn.garden import garden_of
from trainer.queries.learn.path import path_progress
from trainer.queries.learn.shop import stars_of
from trainer.school.people import Learner
from trainer.text.translation import Phrase, _, n_
from trainer.web.assignments.given_list import GivenList, given_list
from trainer.web.drawing.board import board
from trainer.web.drawing.cached import cached_url_for
from trainer.web.drawing.garden import draw_garden
from trainer.web.helpers.replies import render_page
from trainer.web.site import current_visitor

pages = Blueprint("home", __name__)


class NextThing(NamedTuple):
    heading: Phrase | str
    label: Phrase
    url: str


@dataclass(frozen=True, kw_only=True)
class HomeView:
    next_thing: NextThing
    today: Marks
    # For someone who has not answered yet.
    first_picture: Markup | None = None
    guests: list[Learner] | None = None
    # For everyone else.
    garden: Markup | None = None
    stars: int = 0
    streak: int = 0
    given: GivenList | None = None
    # A parent's choice.
    topic: Topic | None = None


@pages.get("/")
def home() -> Response:
    visitor = current_visitor()
    today = daily_marks(visitor, visitor.today)
    given = None
    if visitor.class_id:
        ensure_present(visitor)
        given = given_list(visitor)
    progress = path_progress(visitor)
    next_thing = _next_thing(visitor, given, today, progress)
    if visitor.learner is None:
        picture = board(*example("star"))
        view = HomeView(next_thing=next_thing, today=today, first_picture=picture, guests=guests_left_here(visitor))
    else:
        view = HomeView(
            next_thing=next_thing,
            today=today,
            garden=draw_garden(garden_of(visitor, progress)),
            stars=stars_of(visitor),
            streak=current_streak(visitor),
            given=given,
            topic=home_topic(visitor, visitor.learner),
        )
    return render_page("learn/home.html", view=view)


def _next_thing(visitor: Visitor, given: GivenList | None, today: Marks, progress: PathProgress) -> NextThing:
    """Homework comes first, then the facts that are due, then the path, then today's five, and then practice."""
    if given and given.first_to_do:
        return NextThing(given.first_to_do.title, _("Do your homework"), given.first_to_do.url)
    if due := facts_due(visitor):
        heading = n_("{n} sum is waiting for you", "{n} sums are waiting for you", due)
        return NextThing(heading, _("Play Star Hops"), cached_url_for("recall.resume"))
    if progress.waits_for_placement:
        return NextThing(_("Let's find where to start!"), _("Find my place"), cached_url_for("recall.resume"))
    if step := progress.step_to_suggest:
        url = cached_url_for("path.step", number=step.number)
        if step.number == 1:
            return NextThing(_("Hop, add, and catch the stars!"), _("Let's play!"), url)
        return NextThing(_(worlds()[step.world].title), _("Go on along the path"), url)
    if not today.first_open:
        return NextThing(_("Today's five are done"), _("Keep practising"), cached_url_for("practice.resume"))
    label = _("Solve today's puzzles")
    if today.finished:
        label = _("Go on with today's puzzles")
    return NextThing(_("Today's five"), label, cached_url_for("daily.resume"))

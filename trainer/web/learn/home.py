"""The front page."""

from flask import Blueprint
from werkzeug import Response

from trainer.learning.lessons import course
from trainer.queries.accounts import guests_left_here
from trainer.queries.daily import current_streak, daily_marks
from trainer.queries.examples import example
from trainer.queries.homework import open_homework
from trainer.queries.lessons import lessons_met
from trainer.web.helpers.replies import render_page
from trainer.web.site import current_visitor

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> Response:
    visitor = current_visitor()
    met = lessons_met(visitor)
    return render_page(
        "learn/home.html",
        picture=example("move"),
        homework=open_homework(visitor),
        guests=[] if visitor.learner else guests_left_here(visitor),
        streak=current_streak(visitor),
        done_today=daily_marks(visitor, visitor.today).finished,
        newcomer=not met,
        next_lesson=next((lesson for slug, lesson in course().items() if slug not in met), None),
    )

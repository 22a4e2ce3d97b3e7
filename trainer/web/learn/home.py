"""The front page."""

from flask import Blueprint
from werkzeug import Response

from trainer.learning.lessons import course
from trainer.web.learn import daily, homework
from trainer.web.learn.examples import example
from trainer.web.pages import page
from trainer.web.visitor import visitor

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> Response:
    who = visitor()
    met = who.lessons()
    return page(
        "learn/home.html",
        picture=example("move"),
        homework=homework.due(),
        streak=daily.current_streak(),
        done_today=daily.trail_of(who.today).finished,
        newcomer=not met,
        next_lesson=next((lesson for slug, lesson in course().items() if slug not in met), None),
    )

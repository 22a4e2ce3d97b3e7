"""The daily five."""

from datetime import date
from typing import Any

from flask import Blueprint
from werkzeug import Response

from trainer.actions.learn.dealing import daily_context
from trainer.learning.marks import Marks
from trainer.queries.learn.daily import current_streak, daily_marks, day_before, read_day
from trainer.web.drawing.cached import cached_url_for
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST
from trainer.web.helpers.replies import render_page
from trainer.web.site import current_visitor

pages = Blueprint("daily", __name__)


@pages.get("/daily")
@pages.get("/daily/<day>")
def resume(day: str | None = None) -> Response:
    visitor = current_visitor()
    chosen = read_day(visitor, day) if day else visitor.today
    marks = daily_marks(visitor, chosen)
    if marks.first_open:
        return _puzzle_page(chosen, marks.first_open, marks)
    return _render("learn/daily_done.html", chosen, marks, streak=current_streak(visitor))


@pages.route("/daily/<day>/<id:number>", methods=GET_AND_POST)
def puzzle(day: str, number: int) -> Response:
    return _puzzle_page(read_day(current_visitor(), day), number)


def _puzzle_page(day: date, number: int, marks: Marks | None = None) -> Response:
    visitor, url = current_visitor(), cached_url_for("daily.puzzle", day=day, number=number)
    view = take_attempt(daily_context(visitor, day, number), url)
    return _render("learn/daily.html", day, marks or daily_marks(visitor, day), view=view, url=url, number=number)


def _render(template: str, day: date, marks: Marks, **values: Any) -> Response:
    urls = [cached_url_for("daily.puzzle", day=day, number=number) for number in range(1, marks.total + 1)]
    return render_page(template, day=day, earlier=day_before(day), marks=marks, urls=urls, **values)

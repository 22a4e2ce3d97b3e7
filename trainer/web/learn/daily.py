"""The daily five."""

from dataclasses import dataclass
from datetime import date

from flask import Blueprint
from werkzeug import Response

from trainer.actions.learn.dealing import daily_context
from trainer.learning.daily import PUZZLES_A_DAY
from trainer.learning.marks import Marks
from trainer.queries.learn.daily import classes_sums, current_streak, daily_marks, day_before, read_day
from trainer.school.wall import Brick
from trainer.text.translation import Phrase, _
from trainer.web.drawing.cached import cached_url_for
from trainer.web.helpers.puzzle_page import take_attempt
from trainer.web.helpers.reading import GET_AND_POST
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.wording import day_in_words
from trainer.web.screen.cheer import Cheer, cheer_for
from trainer.web.screen.puzzle import render_puzzle
from trainer.web.screen.runs import Run
from trainer.web.screen.setting import Link, Setting
from trainer.web.site import current_visitor

pages = Blueprint("daily", __name__)


@dataclass(frozen=True, kw_only=True)
class DailyDoneView:
    title: Phrase
    cheer: Cheer
    run: Run
    streak: int
    advice: Phrase
    onward: Link
    earlier_url: str
    offers_a_code: bool
    classes_sums: list[Brick]


@pages.get("/daily")
@pages.get("/daily/<day>")
def resume(day: str | None = None) -> Response:
    visitor = current_visitor()
    chosen = visitor.today
    if day:
        chosen = read_day(visitor, day)
    marks = daily_marks(visitor, chosen)
    if marks.first_open:
        return _puzzle_page(chosen, marks.first_open, marks)
    return _done_page(chosen, marks)


@pages.route("/daily/<day>/<id:number>", methods=GET_AND_POST)
def puzzle(day: str, number: int) -> Response:
    return _puzzle_page(read_day(current_visitor(), day), number)


def _puzzle_page(day: date, number: int, marks: Marks | None = None) -> Response:
    visitor = current_visitor()
    url = _puzzle_url(day, number)
    view = take_attempt(daily_context(visitor, day, number), url)
    run = _run(day, marks or daily_marks(visitor, day), number)
    onward = Link(run.onward_label, cached_url_for("daily.resume", day=day))
    earlier_url = ""
    if number == 1:
        earlier_url = _earlier_url(day)
    remarks = []
    if number == PUZZLES_A_DAY:
        remarks.append(_("Puzzle of the day: can you find an unusual sum?"))
    setting = Setting(title=_title(day), url=url, run=run, onward=[onward], remarks=remarks)
    return render_puzzle(view, setting, "learn/daily.html", earlier_url=earlier_url)


def _done_page(day: date, marks: Marks) -> Response:
    visitor = current_visitor()
    if day >= visitor.today:
        advice = _("Come back tomorrow for five more.")
        onward = Link(_("Keep practising"), cached_url_for("practice.resume"))
    else:
        advice = _("An earlier day is good practice, but only today's puzzles add to a streak.")
        onward = Link(_("Solve today's puzzles"), cached_url_for("daily.resume"))
    view = DailyDoneView(
        title=_title(day),
        cheer=cheer_for(visitor, marks),
        run=_run(day, marks),
        streak=current_streak(visitor),
        advice=advice,
        onward=onward,
        earlier_url=_earlier_url(day),
        offers_a_code=visitor.class_id is None,
        classes_sums=classes_sums(visitor, day),
    )
    return render_page("learn/daily_done.html", view=view)


def _title(day: date) -> Phrase:
    return _("Puzzles for {day}", day=day_in_words(day))


def _run(day: date, marks: Marks, current: int | None = None) -> Run:
    return Run(marks, current, lambda number: _puzzle_url(day, number))


def _puzzle_url(day: date, number: int) -> str:
    return cached_url_for("daily.puzzle", day=day, number=number)


def _earlier_url(day: date) -> str:
    earlier = day_before(day)
    if earlier is None:
        return ""
    return cached_url_for("daily.resume", day=earlier)

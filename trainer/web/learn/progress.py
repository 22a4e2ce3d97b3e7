"""What a learner has done, and what they know."""

import calendar
from datetime import date, timedelta

from flask import Blueprint, abort
from werkzeug import Response

from trainer.engine.table import OPERATION_NAMES
from trainer.learning.daily import FIRST_DAY
from trainer.learning.lessons import recurring
from trainer.learning.rating import points
from trainer.store import attempts, progress, rounds
from trainer.web.learn.daily import streak_of
from trainer.web.learn.practice import own_work, replay_url
from trainer.web.pages import field, number, page
from trainer.web.site import db
from trainer.web.visitor import visitor

pages = Blueprint("progress", __name__)
_PAGE = 50
_LATEST = 8
_CURVE_POINTS = 120


def _month() -> date:
    """The first day of the month asked for."""
    this_month = visitor().today.replace(day=1)
    try:
        month = date.fromisoformat(f"{field('month')}-01") if field("month") else this_month
    except ValueError:
        abort(404)
    return min(max(month, FIRST_DAY), this_month)


def _curve(learner_id: int) -> list[int]:
    skills = progress.skill_curve(db(), learner_id)
    # Counted back from the end, so that the present rating is always on it.
    return [points(skill) for skill in skills[:: -(len(skills) // _CURVE_POINTS + 1)][::-1]]


@pages.get("/progress")
def overview() -> Response:
    who, month = visitor(), _month()
    learner_id = who.learner_id
    days = progress.days_done(db(), learner_id)
    after = (month + timedelta(31)).replace(day=1)
    return page(
        "learn/progress.html",
        streak=streak_of(days),
        best=rounds.best(db(), learner_id),
        month=month,
        month_before=(month - timedelta(1)).replace(day=1) if month > FIRST_DAY else None,
        month_after=after if after <= who.today else None,
        weeks=calendar.Calendar().monthdatescalendar(month.year, month.month),
        answers=progress.answers_by_day(db(), learner_id),
        dailies={done.day for done in days},
        curve=_curve(learner_id),
        by_kind=progress.by_kind(db(), learner_id),
        by_operation=progress.by_operation(db(), learner_id),
        operations=OPERATION_NAMES,
        levels={fact: mastery.level for fact, mastery in progress.mastery(db(), learner_id).items()},
        slips=recurring(progress.slips(db(), learner_id)),
        replays=[(stored, replay_url(stored)) for stored in progress.to_replay(db(), learner_id, _LATEST)],
        history=progress.history(db(), learner_id, None, _LATEST),
    )


@pages.get("/progress/attempts")
def history() -> Response:
    found = progress.history(db(), visitor().learner_id, number("before"), _PAGE + 1)
    return page("learn/history.html", history=found[:_PAGE], more=len(found) > _PAGE)


@pages.get("/progress/work/<id:work_id>")
def work(work_id: int) -> Response:
    stored = own_work(work_id)
    return page("learn/work.html", stored=stored, attempts=attempts.of_work(db(), work_id))

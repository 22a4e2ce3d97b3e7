"""The daily five."""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from flask import Blueprint, abort
from werkzeug import Response

from trainer.learning.daily import FIRST_DAY, PUZZLES_A_DAY, DayDone, daily_five, streak
from trainer.puzzles.puzzle import Puzzle
from trainer.school.times import zone_named
from trainer.store import progress, puzzles
from trainer.store.attempts import Source
from trainer.store.connection import StorageError
from trainer.web.pages import GET_POST, page
from trainer.web.seat import Seat, sit
from trainer.web.site import db
from trainer.web.trail import Trail
from trainer.web.visitor import visitor

pages = Blueprint("daily", __name__)
# The first place on Earth to see a date is this far ahead of UTC.
_EARLIEST_ZONE = timedelta(hours=14)


def _day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        abort(404)
    latest = (datetime.fromtimestamp(visitor().now, UTC) + _EARLIEST_ZONE).date()
    return day if FIRST_DAY <= day <= latest else abort(404)


def five_of(day: date) -> list[Puzzle]:
    packs = visitor().packs
    if stored := puzzles.daily(db(), day, packs.board):
        return stored
    five = daily_five(day, packs)
    # They come from the date alone, so with a full disk they can still be shown.
    with suppress(StorageError):
        puzzles.set_daily(db(), day, packs.board, five)
    return five


def trail_of(day: date) -> Trail:
    stops = {f"{day}/{place}": f"/daily/{day}/{place}" for place in range(1, PUZZLES_A_DAY + 1)}
    return Trail.of(Source.DAILY, f"{day}/", stops)


def streak_of(days: list[DayDone]) -> int:
    who = visitor()
    return streak(days, datetime.fromtimestamp(who.now, UTC), zone_named(who.zone))


def current_streak() -> int:
    return streak_of(progress.days_done(db(), visitor().learner_id))


@pages.get("/daily")
@pages.get("/daily/<text>")
def resume(text: str | None = None) -> Response:
    day = _day(text) if text else visitor().today
    trail = trail_of(day)
    if trail.first_open:
        return puzzle(day.isoformat(), trail.first_open)
    return page("learn/daily_done.html", day=day, trail=trail, streak=current_streak(), earlier=_day_before(day))


@pages.route("/daily/<text>/<id:place>", methods=GET_POST)
def puzzle(text: str, place: int) -> Response:
    day = _day(text)
    if not 1 <= place <= PUZZLES_A_DAY:
        abort(404)
    sitting = sit(Seat(Source.DAILY, f"{day}/{place}", f"/daily/{day}/{place}", lambda: five_of(day)[place - 1]))
    return page(
        "learn/daily.html", sitting=sitting, day=day, place=place, trail=trail_of(day), earlier=_day_before(day)
    )


def _day_before(day: date) -> date | None:
    return day - timedelta(1) if day > FIRST_DAY else None

"""The daily five, and the streak."""

from datetime import UTC, date, datetime, timedelta

from trainer.access.ownership import NotFound
from trainer.access.visitor import Visitor
from trainer.learning.daily import FIRST_DAY, PUZZLES_A_DAY, DayDone, streak
from trainer.learning.marks import Marks
from trainer.school.times import zone_named
from trainer.store.learn import tallies, works

# The first place on Earth to see a date is this far ahead of UTC.
_EARLIEST_ZONE = timedelta(hours=14)


def read_day(visitor: Visitor, text: str) -> date:
    """A day whose puzzles are out."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise NotFound from None
    latest = (datetime.fromtimestamp(visitor.now, UTC) + _EARLIEST_ZONE).date()
    if not FIRST_DAY <= day <= latest:
        raise NotFound
    return day


def day_before(day: date) -> date | None:
    return day - timedelta(1) if day > FIRST_DAY else None


def daily_marks(visitor: Visitor, day: date) -> Marks:
    stored = works.daily_marks(visitor.db, visitor.learner_id, day.isoformat())
    return Marks.of(range(1, PUZZLES_A_DAY + 1), stored)


def streak_of(visitor: Visitor, days: list[DayDone]) -> int:
    return streak(days, datetime.fromtimestamp(visitor.now, UTC), zone_named(visitor.zone))


def current_streak(visitor: Visitor) -> int:
    return streak_of(visitor, tallies.days_done(visitor.db, visitor.learner_id))

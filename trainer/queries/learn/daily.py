"""The daily five, and the streak."""

from datetime import UTC, date, datetime, timedelta

from trainer.access.ownership import NotFound
from trainer.access.visitor import Visitor
from trainer.learning.daily import FIRST_DAY, PUZZLES_A_DAY, streak
from trainer.learning.marks import Marks
from trainer.learning.places import DailyPlace
from trainer.school.times import zone_named
from trainer.school.wall import Brick, build_wall
from trainer.store import events
from trainer.store.learn import tallies, works
from trainer.store.live import class_answers

# The first place on Earth to see a date is this far ahead of UTC.
_EARLIEST_ZONE = timedelta(hours=14)
_QUARTER_HOUR = 900


def read_day(visitor: Visitor, text: str) -> date:
    """Read a date from an address. It must be a day whose puzzles are out."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise NotFound from None
    latest = (datetime.fromtimestamp(visitor.now, UTC) + _EARLIEST_ZONE).date()
    if not FIRST_DAY <= day <= latest:
        raise NotFound
    return day


def day_before(day: date) -> date | None:
    """Return the day before, unless there were no daily puzzles then."""
    if day <= FIRST_DAY:
        return None
    return day - timedelta(1)


def daily_marks(visitor: Visitor, day: date) -> Marks:
    """Read the visitor's marks for one day's five."""
    stored = works.daily_marks(visitor.db, visitor.learner_id, day.isoformat())
    return Marks.of(range(1, PUZZLES_A_DAY + 1), stored)


def classes_sums(visitor: Visitor, day: date) -> list[Brick]:
    """List the different sums that the visitor's class has found for her puzzle of the day, once she has done it."""
    work = works.find(visitor.db, visitor.learner_id, DailyPlace(day.isoformat(), PUZZLES_A_DAY))
    if visitor.class_id is None or work is None or not work.progress.outcome:
        return []
    answers = class_answers.to_same_daily(visitor.db, visitor.class_id, work.id)
    return build_wall(work.progress.puzzle, answers, class_answers.hidden_sums(visitor.db, visitor.class_id)).bricks


def current_streak(visitor: Visitor) -> int:
    """Count the days in a row on which the visitor has done the daily five."""

    def count() -> int:
        days = tallies.days_done(visitor.db, visitor.learner_id)
        return streak(days, now, zone_named(visitor.zone), days_off)

    if visitor.learner is None:
        return 0
    days_off = visitor.learner.days_off
    now = datetime.fromtimestamp(visitor.now, UTC)
    # After a trip it depends on another zone's date, and every zone's day begins on a quarter of an hour.
    key = ("streak", visitor.learner_id, visitor.zone, days_off, visitor.now // _QUARTER_HOUR)
    return visitor.folder.cache.get(visitor.db, key, [events.dailies_topic(visitor.learner_id)], count)

"""Time zones, and times typed in one."""

import os
import re
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

_YEARS = range(2000, 2101)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_MONDAY_TO_FRIDAY = "01234"


@cache
def zone_names() -> frozenset[str]:
    """Return the IANA names of the zones that a class may be in."""
    return frozenset(available_timezones() - {"localtime", "Factory"})


def zone_named(name: str) -> tzinfo:
    """Return a zone by its IANA name, or by a number of minutes east of UTC. Failing both, it is UTC."""
    if name in zone_names():
        return ZoneInfo(name)
    try:
        return timezone(timedelta(minutes=int(name)))
    except (ValueError, OverflowError):
        return UTC


@cache
def server_zone() -> str:
    """Return this computer's zone: its name if it has one, or else its minutes east of UTC."""
    linked_name = os.path.realpath("/etc/localtime").partition("zoneinfo/")[2]
    for name in (os.environ.get("TZ", ""), linked_name):
        if name in zone_names():
            return name
    offset = datetime.now().astimezone().utcoffset() or timedelta()
    return str(int(offset.total_seconds() // 60))


def day_in(at: float, zone: str) -> date:
    """Return the date in a zone at an instant."""
    return datetime.fromtimestamp(at, zone_named(zone)).date()


def read_time(typed: str, zone: str) -> float | None:
    """Return the instant at which a zone's clocks show a time like `2027-03-28T02:30`, or None if nothing was typed.

    A bare date is the end of that day. A time that the clocks skip, or show twice, is taken as the later instant:
    nobody is late by it.
    """
    text = typed.strip()
    if not text:
        return None
    local = _local_time(text)
    if local is None:
        raise InputError(_("“{text}” is not a date and time. Write it like 2027-01-31 18:00.", text=excerpt(typed)))
    return max(local.replace(tzinfo=zone_named(zone), fold=fold).timestamp() for fold in (0, 1))


def _local_time(text: str) -> datetime | None:
    # Python would also read 20270131 and 2027-W05, as the day's first minute.
    if not _DATE.match(text):
        return None
    if _DATE.fullmatch(text):
        text += "T23:59"
    try:
        local = datetime.fromisoformat(text)
    except ValueError:
        return None
    if local.year not in _YEARS or local.tzinfo:
        return None
    return local


def field_time(at: float | None, zone: str) -> str:
    """Write an instant as a `datetime-local` field holds it."""
    if at is None:
        return ""
    return datetime.fromtimestamp(at, zone_named(zone)).strftime("%Y-%m-%dT%H:%M")


def quick_due_times(now: float, zone: str, lesson_days: str) -> dict[str, float]:
    """Return the due times that a teacher can choose with one click, by their names in the form.

    Work for the next lesson is due as that school day begins. With no days named, every weekday has a lesson.
    """
    today = day_in(now, zone)
    coming_week = [today + timedelta(ahead) for ahead in range(1, 8)]
    weekdays = lesson_days or _MONDAY_TO_FRIDAY
    next_lesson = next(day for day in coming_week if str(day.weekday()) in weekdays)
    times = {"next-lesson": f"{next_lesson}T08:00", "tomorrow": str(coming_week[0]), "week": str(coming_week[-1])}
    return {name: read_time(text, zone) or 0 for name, text in times.items()}

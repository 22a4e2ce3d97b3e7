"""Time zones, and times typed in one."""

import os
import re
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

_YEARS = range(2000, 2101)


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def zone_named(name: str) -> tzinfo:
    """A zone by its IANA name, or by a number of minutes east of UTC; failing both, UTC."""
    if name in zone_names():
        return ZoneInfo(name)
    try:
        return timezone(timedelta(minutes=int(name)))
    except (ValueError, OverflowError):
        return UTC


def read_time(typed: str, zone: str) -> float | None:
    """The instant at which the zone's clocks show `2027-03-28T02:30`. A bare date is the end of that day.

    A time that the clocks skip, or show twice, is taken as the later instant: nobody is late by it.
    """
    text = typed.strip()
    if not text:
        return None
    try:
        local = datetime.fromisoformat(text + "T23:59" * (len(text) == 10))
    except ValueError:
        local = None
    # Python also reads 20270131 and 2027-W05, as the day's first minute.
    if local is None or local.year not in _YEARS or local.tzinfo or not re.match(r"\d{4}-\d\d-\d\d", text):
        raise InputError(_("“{text}” is not a date and time. Write it like 2027-01-31 18:00.", text=excerpt(typed)))
    return max(local.replace(tzinfo=zone_named(zone), fold=fold).timestamp() for fold in (0, 1))


def field_time(at: float | None, zone: str) -> str:
    """An instant as a `datetime-local` field holds it."""
    return "" if at is None else datetime.fromtimestamp(at, zone_named(zone)).strftime("%Y-%m-%dT%H:%M")


@cache
def server_zone() -> str:
    """This computer's zone, by name where it has one."""
    for name in (os.environ.get("TZ", ""), os.path.realpath("/etc/localtime").partition("zoneinfo/")[2]):
        if name in zone_names():
            return name
    offset = datetime.now().astimezone().utcoffset() or timedelta()
    return str(int(offset.total_seconds() // 60))


def day_in(at: float, zone: str) -> date:
    return datetime.fromtimestamp(at, zone_named(zone)).date()


def quick_due_times(now: float, zone: str, lesson_days: str) -> dict[str, float]:
    """Work for the next lesson is due as that school day begins. With no days named, every weekday has a lesson."""
    coming = [day_in(now, zone) + timedelta(ahead) for ahead in range(1, 8)]
    lesson = next(day for day in coming if str(day.weekday()) in (lesson_days or "01234"))
    times = {"next-lesson": f"{lesson}T08:00", "tomorrow": str(coming[0]), "week": str(coming[-1])}
    return {name: read_time(text, zone) or 0 for name, text in times.items()}

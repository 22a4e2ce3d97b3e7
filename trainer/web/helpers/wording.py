"""Dates and lengths of time, in the reader's language."""

import math
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from babel.dates import format_date

from trainer.school.times import zone_named
from trainer.text.translation import Phrase, _, language

_formatted = lru_cache(maxsize=1024)(format_date)


def day_in_words(day: date, pattern: str = "d MMMM") -> str:
    """Write a date by one of Babel's patterns."""
    return _formatted(day, pattern, language.get())


def moment_in_words(at: float, zone: str) -> str:
    """Write an instant as a date and a time in a zone."""
    local = datetime.fromtimestamp(at, zone_named(zone))
    return f"{day_in_words(local.date(), 'd MMM y')}, {local:%H:%M}"


def minutes_and_seconds(seconds: float) -> str:
    """Write a length of time as a clock shows it: `2:05`."""
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


class Countdown(NamedTuple):
    """Time that is running out. A script goes on counting from `exact`."""

    seconds: float

    @property
    def exact(self) -> float:
        return round(self.seconds, 1)

    @property
    def in_seconds(self) -> int:
        return math.ceil(self.seconds)

    @property
    def in_minutes(self) -> str:
        return minutes_and_seconds(self.seconds)


def last_backup_in_words(day: date) -> Phrase:
    """Say when the latest automatic backup was made."""
    return _("Last automatic backup: {day}.", day=day_in_words(day, "d MMMM y"))

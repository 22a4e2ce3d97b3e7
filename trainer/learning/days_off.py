"""The days on which a streak may pause: rest days of the week, and holidays."""

from datetime import date, timedelta
from typing import NamedTuple


class Holiday(NamedTuple):
    """A stretch of days, both ends included."""

    first: date
    last: date

    def __str__(self) -> str:
        return f"{self.first}/{self.last}"


class DaysOff(NamedTuple):
    """As they are stored: the weekdays, with Monday as 0, and the holidays with spaces between."""

    weekdays: str = "56"
    stored_holidays: str = ""

    @property
    def holidays(self) -> list[Holiday]:
        """The holidays, earliest first."""
        return sorted(Holiday(*map(date.fromisoformat, text.split("/"))) for text in self.stored_holidays.split())

    def cover_gap(self, earlier: date, later: date) -> bool:
        """Whether every day that lies between two others is a day off."""
        between = (earlier + timedelta(offset) for offset in range(1, (later - earlier).days))
        return all(self._is_off(day) for day in between)

    def _is_off(self, day: date) -> bool:
        return str(day.weekday()) in self.weekdays or any(first <= day <= last for first, last in self.holidays)


USUAL_DAYS_OFF = DaysOff()

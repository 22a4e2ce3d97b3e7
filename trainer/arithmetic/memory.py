"""What a learner remembers of one fact, and when it must come back. docs/arithmetic.md has the rules in words."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from trainer.text.translation import _

# The days that a fact waits on each rung.
WAITS = (1, 1, 3, 7, 14, 30, 60)
DAYS_TO_KNOW = 3
FLUENT_SECONDS = 6
_RUNGS_LOST_BY_A_MISS = 2
_QUICK_MILLIS = 4000
_TRIES_KEPT = 3
_QUICK_TRIES_FOR_FLUENT = 2
# A try that was wrong, helped or not timed.
_NO_TIME = 10**9
# Two dates count as separate days only this far apart, or changing the device's zone would make a new day.
_SECONDS_BETWEEN_DAYS = 6 * 3600


class Level(StrEnum):
    """How well a fact is known."""

    UNSEEN = "unseen"
    WEAK = "weak"
    LEARNING = "learning"
    KNOWN = "known"
    FLUENT = "fluent"

    @property
    def is_known(self) -> bool:
        """Whether it is known, quickly or not."""
        return self in (Level.KNOWN, Level.FLUENT)


LEVEL_NAMES = {
    Level.UNSEEN: _("not met yet"),
    Level.WEAK: _("needs practice"),
    Level.LEARNING: _("getting there"),
    Level.KNOWN: _("known"),
    Level.FLUENT: _("fluent"),
}


class Try(NamedTuple):
    """One answer to a fact. `day` is the learner's own date, as an ordinal."""

    is_right: bool
    # Whether nothing on the screen told the result.
    is_recall: bool
    is_aided: bool
    day: int
    at: float
    millis: int | None = None


@dataclass(frozen=True)
class Memory:
    """One learner's record of one fact or pattern."""

    tries: int = 0
    misses: int = 0
    # Whether her last try was a miss, and whether a day's proof has yet to follow her last miss.
    is_weak: bool = False
    owes_a_day: bool = False
    # The separate days on which she recalled it unaided.
    days: int = 0
    rung: int = 0
    # None until it has been recalled or missed.
    due_day: int | None = None
    # The last proof or miss. No proof counts again on that day.
    last_day: int = 0
    last_at: float = 0
    # The latest tries in recall, oldest first.
    times: tuple[int, ...] = ()
    # The day on which it was first known. It stays, whatever follows.
    first_known_day: int | None = None

    @property
    def is_known(self) -> bool:
        """Whether she has proved it on enough days, and on one since her last miss."""
        return self.days >= DAYS_TO_KNOW and not self.owes_a_day

    def level(self, fluent_seconds: int = FLUENT_SECONDS) -> Level:
        """Say how well it is known. With no seconds, any right try is quick enough."""
        if not self.tries:
            return Level.UNSEEN
        if self.is_weak:
            return Level.WEAK
        if not self.is_known:
            return Level.LEARNING
        limit = 1000 * fluent_seconds or _NO_TIME - 1
        if sum(millis <= limit for millis in self.times) >= _QUICK_TRIES_FOR_FLUENT:
            return Level.FLUENT
        return Level.KNOWN

    def is_due(self, today: int) -> bool:
        """Whether its wait is over. A wait that began after today was set by a wrong clock, and is over too."""
        return self.due_day is not None and (self.due_day <= today or self.last_day > today + 1)

    def after(self, answer: Try) -> "Memory":
        """Return the record after one more answer."""
        memory = replace(self, tries=self.tries + 1)
        if not answer.is_right:
            return memory._after_miss(answer)
        if answer.is_aided:
            return memory._after_help(answer)
        memory = replace(memory, is_weak=False)
        if not answer.is_recall:
            return memory
        memory = replace(memory, times=self._times_with(answer.millis))
        if self.last_day > answer.day + 1:
            # The clock has been put back. This try proves nothing, and the next day's will.
            return replace(memory, last_day=answer.day, last_at=answer.at, due_day=answer.day + 1)
        if not self._is_new_day(answer):
            return memory
        return memory._after_proof(answer)

    def _is_new_day(self, answer: Try) -> bool:
        return answer.day > self.last_day and answer.at >= self.last_at + _SECONDS_BETWEEN_DAYS

    def _times_with(self, millis: int | None) -> tuple[int, ...]:
        if millis is None:
            millis = _NO_TIME
        return (*self.times, millis)[-_TRIES_KEPT:]

    def _after_miss(self, answer: Try) -> "Memory":
        return replace(
            self,
            misses=self.misses + 1,
            is_weak=True,
            owes_a_day=True,
            rung=max(0, self.rung - _RUNGS_LOST_BY_A_MISS),
            due_day=answer.day + 1,
            last_day=answer.day,
            last_at=answer.at,
            times=self._times_with(None),
        )

    def _after_help(self, answer: Try) -> "Memory":
        """A fact that she recalled with help cannot be proved today. A weak one stays weak until it is asked again."""
        if not answer.is_recall:
            return self
        return replace(self, due_day=answer.day + 1, last_day=answer.day, last_at=answer.at)

    def _after_proof(self, answer: Try) -> "Memory":
        is_first_sight = self.due_day is None
        days_proved = 1
        if is_first_sight and self.times[-1] <= _QUICK_MILLIS:
            days_proved = 2
        memory = replace(self, days=self.days + days_proved, owes_a_day=False, last_day=answer.day, last_at=answer.at)
        # An early answer shows nothing of how long she can keep it.
        if is_first_sight or self.is_due(answer.day):
            rung = min(self.rung + days_proved, len(WAITS) - 1)
            memory = replace(memory, rung=rung, due_day=answer.day + WAITS[rung])
        if memory.is_known and memory.first_known_day is None:
            memory = replace(memory, first_known_day=answer.day)
        return memory


UNMET = Memory()

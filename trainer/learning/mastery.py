"""How well one entry of the table is known, and when to bring it back."""

from dataclasses import dataclass, replace
from enum import StrEnum

from trainer.text.translation import _

# Puzzles to wait before a weak entry returns, after 0, 1, 2… right answers in a row. Then it counts as known.
INTERVALS = (2, 6, 15, 40)
# One miss may be a slip. An entry that was missed again climbs to the same wait in smaller steps.
STUBBORN_INTERVALS = (2, 3, 5, 8, 13, 22, 40)
FLUENT_MILLIS = 8000


class MasteryLevel(StrEnum):
    """How well an entry is known, in the five steps that people are shown."""

    UNSEEN = "unseen"
    WEAK = "weak"
    LEARNING = "learning"
    KNOWN = "known"
    FLUENT = "fluent"


MASTERY_NAMES = {
    MasteryLevel.UNSEEN: _("not met yet"),
    MasteryLevel.WEAK: _("needs practice"),
    MasteryLevel.LEARNING: _("getting there"),
    MasteryLevel.KNOWN: _("known"),
    MasteryLevel.FLUENT: _("fluent"),
}


@dataclass(frozen=True)
class Mastery:
    """One learner's record on one entry of the table."""

    hits: int = 0
    misses: int = 0
    # Unaided right answers since the last miss, and the quickest of them.
    run: int = 0
    millis: int | None = None
    # The learner's count of rated puzzles at which it returns; None if it need not.
    due: int | None = None

    @property
    def level(self) -> MasteryLevel:
        """How well the entry is known."""
        if self.due is not None:
            if self.run:
                return MasteryLevel.LEARNING
            return MasteryLevel.WEAK
        if not self.run:
            return MasteryLevel.UNSEEN
        if self.millis is not None and self.millis <= FLUENT_MILLIS:
            return MasteryLevel.FLUENT
        return MasteryLevel.KNOWN

    def after(self, known: bool, aided: bool, millis: int | None, now: int) -> "Mastery":
        """The record after one more answer. `now` is the learner's count of rated puzzles."""
        if not known:
            return self._after_miss(aided, now)
        if aided:
            # A right answer that had help earns at most the second wait.
            return replace(self, due=now + self._waits[min(self.run, 1)])
        return self._after_hit(millis, now)

    @property
    def _waits(self) -> tuple[int, ...]:
        if self.misses > 1:
            return STUBBORN_INTERVALS
        return INTERVALS

    def _after_miss(self, aided: bool, now: int) -> "Mastery":
        misses = self.misses
        # A miss after a hint or an earlier try counts only if it is the first.
        if not aided or misses == 0:
            misses += 1
        return Mastery(hits=self.hits, misses=misses, due=now + INTERVALS[0])

    def _after_hit(self, millis: int | None, now: int) -> "Mastery":
        run = self.run + 1
        due = None
        if self.due is not None and run < len(self._waits):
            due = now + self._waits[run]
        times = [time for time in (millis, self.millis) if time]
        return Mastery(hits=self.hits + 1, misses=self.misses, run=run, millis=min(times, default=None), due=due)

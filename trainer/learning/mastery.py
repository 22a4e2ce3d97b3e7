"""How well one entry of the table is known, and when to bring it back."""

from dataclasses import dataclass, replace
from enum import StrEnum

from trainer.text.translation import _

# Puzzles to wait before a weak fact returns, after 0, 1, 2… right answers in a row. Then it counts as known.
INTERVALS = (2, 6, 15, 40)
# One miss may be a slip. A fact that was missed again climbs to the same wait in smaller steps.
STUBBORN_INTERVALS = (2, 3, 5, 8, 13, 22, 40)
FLUENT_MILLIS = 8000


class MasteryLevel(StrEnum):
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
    hits: int = 0
    misses: int = 0
    # Unaided right answers since the last miss, and the quickest of them.
    run: int = 0
    millis: int | None = None
    # The learner's count of rated puzzles at which it returns; None if it need not.
    due: int | None = None

    @property
    def level(self) -> MasteryLevel:
        if self.due is not None:
            return MasteryLevel.LEARNING if self.run else MasteryLevel.WEAK
        if not self.run:
            return MasteryLevel.UNSEEN
        return MasteryLevel.FLUENT if self.millis is not None and self.millis <= FLUENT_MILLIS else MasteryLevel.KNOWN

    def after(self, known: bool, aided: bool, millis: int | None, now: int) -> "Mastery":
        """After one more answer. `now` is the learner's count of rated puzzles."""
        if not known:
            return Mastery(self.hits, self.misses + (not aided or not self.misses), due=now + INTERVALS[0])
        waits = STUBBORN_INTERVALS if self.misses > 1 else INTERVALS
        if aided:
            return replace(self, due=now + waits[min(self.run, 1)])
        run = self.run + 1
        due = now + waits[run] if self.due is not None and run < len(waits) else None
        return Mastery(self.hits + 1, self.misses, run, min(filter(None, (millis, self.millis)), default=None), due)

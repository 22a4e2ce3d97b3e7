"""Placing a newcomer with about ten sums. They climb a ladder of stages, and then confirm the highest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.topics import topics


class Stage(NamedTuple):
    """Three sums that show a stage, and the topics that can be skipped by a learner who has passed it."""

    sums: tuple[str, str, str]
    skips: tuple[str, ...]


# Passing a stage skips the topics below it, and not its own. The harder tables are never skipped.
STAGES = (
    Stage(("5+3", "9-4", "6+4"), ()),
    Stage(("8+7", "9+6", "7+5"), ("add-10", "sub-10")),
    Stage(("13-6", "15-8", "12-7"), ("teens",)),
    Stage(("5*6", "2*9", "5*8"), ("add-20",)),
    Stage(("4*7", "3*9", "4*8"), ("sub-20", "times-2", "times-10")),
    Stage(("7*6", "8*9", "6*8"), ("times-5", "div-2", "div-10")),
    Stage(("63:9", "48:6", "56:8"), ("div-5", "times-3", "times-4")),
    Stage(("23*4", "57:3", "17*5"), ("add-100", "sub-100", "div-3", "div-4")),
)
# The first sum is across ten, so that an older child is never asked 5 + 3.
_FIRST_STAGE = 1
_TO_DECIDE = 2
MOST_SUMS = 12


def topics_skipped(stages_passed: int) -> frozenset[str]:
    """Return the keys of the topics that a learner need not go through, after passing so many stages."""
    return frozenset(key for stage in STAGES[:stages_passed] for key in stage.skips)


@dataclass(frozen=True)
class Placement:
    """A placement as it stands. `answers` says of each sum so far whether it was right at once."""

    answers: Sequence[tuple[str, bool]]
    signs: str = "+-*:"

    @property
    def next_sum(self) -> Fact | None:
        """The sum to ask next, or None once she is placed."""
        stage = self._stage_in_doubt()
        if stage is None or len(self.answers) >= MOST_SUMS:
            return None
        asked = [text for text, _right in self.answers]
        return next((Fact.parse(text) for text in self._sums_of(stage) if text not in asked), None)

    @property
    def stages_passed(self) -> int:
        """How many stages she has passed, from the lowest."""
        for stage in reversed(range(self._lowest_failed())):
            if self._count(stage, right=True) >= _TO_DECIDE:
                return stage + 1
        return 0

    @property
    def skipped(self) -> frozenset[str]:
        """The keys of the topics that she need not go through."""
        return topics_skipped(self.stages_passed)

    @property
    def first_topic(self) -> str:
        """The key of the topic that she begins with."""
        return next(key for key in topics() if key not in self.skipped)

    def _sums_of(self, stage: int) -> list[str]:
        return [text for text in STAGES[stage].sums if Fact.parse(text).operation in self.signs]

    def _count(self, stage: int, right: bool) -> int:
        return sum(text in STAGES[stage].sums and was_right == right for text, was_right in self.answers)

    def _lowest_failed(self) -> int:
        """The stage at which the ladder ends for her: by two misses, or by signs that her class has not met."""
        for stage in range(len(STAGES)):
            if self._count(stage, right=False) >= _TO_DECIDE or len(self._sums_of(stage)) < _TO_DECIDE:
                return stage
        return len(STAGES)

    def _stage_in_doubt(self) -> int | None:
        end = self._lowest_failed()
        for stage in range(_FIRST_STAGE, end):
            # One right sum is enough to climb on, unless she has also missed one there.
            if self._count(stage, right=True) <= self._count(stage, right=False):
                return stage
        if end > 0 and self._count(end - 1, right=True) < _TO_DECIDE:
            return end - 1
        return None

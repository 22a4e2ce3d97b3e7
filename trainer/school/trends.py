"""How a pupil's sums with one operation have gone. Nothing is claimed from too few answers."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from trainer.school.marking import whole_percent

FEWEST_ANSWERS = 10
_MOST_POINTS = 8
# A change is told only if chance would give one as large less than once in twenty times.
_SURE = 1.96


class Trend(NamedTuple):
    right: int
    total: int
    # Percents right, oldest first, each from at least FEWEST_ANSWERS.
    points: list[int]
    # 1 for better, -1 for worse, 0 if no change is shown.
    direction: int

    @property
    def percent(self) -> int | None:
        return whole_percent(self.right, self.total) if self.total >= FEWEST_ANSWERS else None


def trend_of(results: Sequence[bool]) -> Trend:
    """`results` are oldest first."""
    count = min(_MOST_POINTS, len(results) // FEWEST_ANSWERS)
    stretches = [results[len(results) * n // count : len(results) * (n + 1) // count] for n in range(count)]
    points = [whole_percent(sum(stretch), len(stretch)) for stretch in stretches]
    return Trend(sum(results), len(results), points if count > 1 else [], _direction(results))


def _direction(results: Sequence[bool]) -> int:
    half = len(results) // 2
    if half < FEWEST_ANSWERS:
        return 0
    earlier, later = fmean(results[:half]), fmean(results[-half:])
    share = (earlier + later) / 2
    if abs(later - earlier) <= _SURE * math.sqrt(2 * share * (1 - share) / half):
        return 0
    return 1 if later > earlier else -1

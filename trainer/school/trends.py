"""How a pupil's sums with one operation have gone. Nothing is claimed from too few answers."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from trainer.school.marking import whole_percent

FEWEST_ANSWERS = 10
_MOST_POINTS = 8
# A change is told only if chance would give one as large less than once in twenty times.
_STANDARD_ERRORS = 1.96


class Trend(NamedTuple):
    """How many of a run of sums were right, and whether that changed along the way."""

    right: int
    total: int
    # Percents right, oldest first, each from at least FEWEST_ANSWERS.
    points: list[int]
    # 1 for better, -1 for worse, 0 if no change is shown.
    direction: int

    @property
    def percent(self) -> int | None:
        """The percent that were right, or None if there are too few answers to say."""
        if self.total < FEWEST_ANSWERS:
            return None
        return whole_percent(self.right, self.total)


def trend_of(results: Sequence[bool]) -> Trend:
    """Find the trend in a run of right and wrong answers, which are oldest first."""
    return Trend(right=sum(results), total=len(results), points=_points(results), direction=_direction(results))


def _points(results: Sequence[bool]) -> list[int]:
    count = min(_MOST_POINTS, len(results) // FEWEST_ANSWERS)
    if count < 2:
        return []
    points = []
    for index in range(count):
        start = len(results) * index // count
        end = len(results) * (index + 1) // count
        points.append(whole_percent(sum(results[start:end]), end - start))
    return points


def _direction(results: Sequence[bool]) -> int:
    half = len(results) // 2
    if half < FEWEST_ANSWERS:
        return 0
    earlier = fmean(results[:half])
    later = fmean(results[-half:])
    share = (earlier + later) / 2
    standard_error = math.sqrt(2 * share * (1 - share) / half)
    if abs(later - earlier) <= _STANDARD_ERRORS * standard_error:
        return 0
    if later > earlier:
        return 1
    return -1

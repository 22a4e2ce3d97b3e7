"""Learners and puzzles rated together, Elo style. Skill and difficulty are log-odds on one scale."""

import math
from dataclasses import dataclass

AIM = 0.75
_FORM_MEMORY = 0.04


@dataclass(frozen=True)
class Rating:
    """A learner's skill, the puzzles that it rests on, and their recent share of first-try successes."""

    skill: float = -1.3
    rated: int = 0
    form: float = AIM


@dataclass(frozen=True)
class Adjustment:
    """What answers have added to a first guess at difficulty, for one puzzle or for one level of a kind."""

    amount: float = 0.0
    rated: int = 0

    def moved(self, surprise: float, step: float) -> "Adjustment":
        return Adjustment(self.amount - surprise * step * (0.25 + 0.75 / (1 + self.rated / 20)), self.rated + 1)


def chance(skill: float, difficulty: float) -> float:
    return 1 / (1 + math.exp(min(difficulty - skill, 50)))


def rate(
    rating: Rating, guess: float, level: Adjustment, own: Adjustment, score: float
) -> tuple[Rating, Adjustment, Adjustment]:
    """Everyone's rating after a finished puzzle whose features suggested the difficulty `guess`."""
    surprise = score - chance(rating.skill, guess + level.amount + own.amount)
    # The step is large at first, to find a newcomer's level within a dozen puzzles.
    step = 0.15 + 1.3 / (1 + rating.rated / 8)
    form = rating.form + _FORM_MEMORY * ((score == 1) - rating.form)
    # A newcomer's result says more about them than about the puzzle.
    trust = min(1, rating.rated / 20)
    return (
        Rating(rating.skill + step * surprise, rating.rated + 1, form),
        level.moved(surprise, 0.08 * trust),
        own.moved(surprise, 0.3 * trust),
    )


def points(skill: float) -> int:
    """A skill as the learner sees it."""
    return max(100, round(1000 + 150 * skill))

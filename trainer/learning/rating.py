"""Learners and puzzles rated together, Elo style. Skill and difficulty are log-odds on one scale."""

import math
from dataclasses import dataclass
from typing import NamedTuple

# The share of puzzles that a learner should solve at the first try.
AIM = 0.75
# The weight of the latest puzzle in a learner's form.
_FORM_MEMORY = 0.04
# How far one surprise moves the difficulty of a level, and of the puzzle itself.
_LEVEL_STEP = 0.08
_PUZZLE_STEP = 0.3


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
        """The adjustment after one more result. It moves less as results add up."""
        weight = 0.25 + 0.75 / (1 + self.rated / 20)
        return Adjustment(amount=self.amount - surprise * step * weight, rated=self.rated + 1)


class NewRatings(NamedTuple):
    """What a finished puzzle leaves: the learner's rating, and the adjustments for its level and for itself."""

    rating: Rating
    level: Adjustment
    own: Adjustment


def chance(skill: float, difficulty: float) -> float:
    """The probability that a learner solves a puzzle at the first try."""
    return 1 / (1 + math.exp(min(difficulty - skill, 50)))


def rate(rating: Rating, guess: float, level: Adjustment, own: Adjustment, score: float) -> NewRatings:
    """Rate the learner and the puzzle again after a result. `guess` is the difficulty that its features suggested."""
    difficulty = guess + level.amount + own.amount
    surprise = score - chance(rating.skill, difficulty)
    # The step is large at first, to find a newcomer's level within a dozen puzzles.
    step = 0.15 + 1.3 / (1 + rating.rated / 8)
    first_try = int(score == 1)
    form = rating.form + _FORM_MEMORY * (first_try - rating.form)
    # A newcomer's result says more about them than about the puzzle.
    trust = min(1, rating.rated / 20)
    return NewRatings(
        rating=Rating(skill=rating.skill + step * surprise, rated=rating.rated + 1, form=form),
        level=level.moved(surprise, _LEVEL_STEP * trust),
        own=own.moved(surprise, _PUZZLE_STEP * trust),
    )


def points(skill: float) -> int:
    """A skill as the number of points that the learner sees."""
    return max(100, round(1000 + 150 * skill))

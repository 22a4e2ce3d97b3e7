"""The game rating. It is worked out from a learner's games each time, so a merge needs no bookkeeping."""

from collections.abc import Iterable

from trainer.games.guided import Setup
from trainer.games.ladder import LADDER

FIRST_RATING = 600
# The ladder's steps are about this far apart, as three wins in four are.
_LADDER_STEP = 190
_LADDER_FOOT = 300
# The rung of the ladder that plays most like each level.
_RUNG_OF_LEVEL = {1: 1, 2: 2.7, 3: 5, 4: 7, 5: 11}


def computers_rating(setup: Setup) -> int | None:
    """None where a game is not rated against the computer."""
    if not setup.against_computer or setup.path_step or setup.from_analysis:
        return None
    rung = list(LADDER).index(setup.opponent) if setup.opponent else _RUNG_OF_LEVEL[setup.level]
    return round(_LADDER_FOOT + _LADDER_STEP * rung)


def game_rating(results: Iterable[tuple[int, float]]) -> int:
    """Elo, from each game's rival's rating and score, oldest first. It moves fast at first."""
    rating = float(FIRST_RATING)
    for played, (rival, score) in enumerate(results):
        expected = 1 / (1 + 10 ** ((rival - rating) / 400))
        rating = max(100, rating + (24 + 96 / (1 + played / 4)) * (score - expected))
    return round(rating)


def opponent_for(rating: int) -> str:
    """The strongest of the ladder who is no stronger than this."""
    return list(LADDER)[min(len(LADDER) - 1, max(0, (rating - _LADDER_FOOT) // _LADDER_STEP))]

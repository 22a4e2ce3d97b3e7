"""The game rating. It is worked out from a learner's games each time, so a merge needs no bookkeeping."""

from collections.abc import Iterable

from trainer.games.guided import Setup
from trainer.games.ladder import LADDER

FIRST_RATING = 600
_LOWEST_RATING = 100
# The ladder's steps are about this far apart, as three wins in four are.
_LADDER_STEP = 190
_LADDER_FOOT = 300
# The rung of the ladder that plays most like each level.
_RUNG_OF_LEVEL = {1: 1, 2: 2.7, 3: 5, 4: 7, 5: 11}


def computers_rating(setup: Setup) -> int | None:
    """The rating of a game's computer opponent, or None if the game is not rated against the computer."""
    if not setup.against_computer or setup.path_step or setup.from_analysis:
        return None
    return round(_LADDER_FOOT + _LADDER_STEP * _rung(setup))


def _rung(setup: Setup) -> float:
    if setup.opponent:
        return list(LADDER).index(setup.opponent)
    return _RUNG_OF_LEVEL[setup.level]


def game_rating(results: Iterable[tuple[int, float]]) -> int:
    """A learner's Elo rating, from the rival's rating and the score of each game, oldest first."""
    rating = float(FIRST_RATING)
    for games_played, (rival_rating, score) in enumerate(results):
        expected_score = 1 / (1 + 10 ** ((rival_rating - rating) / 400))
        # The rating moves fast at first.
        step = 24 + 96 / (1 + games_played / 4)
        rating = max(_LOWEST_RATING, rating + step * (score - expected_score))
    return round(rating)


def opponent_for(rating: int) -> str:
    """The key of the ladder's strongest opponent who is no stronger than a rating, or else of its weakest."""
    rung = max(0, (rating - _LADDER_FOOT) // _LADDER_STEP)
    top_rung = len(LADDER) - 1
    return list(LADDER)[min(rung, top_rung)]

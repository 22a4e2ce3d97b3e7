from random import Random
from statistics import mean

import pytest

from trainer.learning.rating import Adjustment, Rating, chance, points, rate

NEW = Adjustment()


def gain(score, guess=0.0, rated=50):
    return rate(Rating(0, rated), guess, NEW, NEW, score)[0].skill


def test_a_hinted_solution_counts_for_less():
    assert gain(0, guess=1) < 0 < gain(0.5, guess=1) < gain(1, guess=1)


def test_a_harder_puzzle_earns_more():
    assert 0 < gain(1, guess=-2) < gain(1, guess=2)


def test_the_step_is_large_at_first_and_never_dies():
    assert gain(1, rated=0) > 3 * gain(1, rated=100) > 3 * gain(1, rated=10**6) > 0.1


def test_a_failed_puzzle_is_rated_harder_but_not_on_a_newcomers_word():
    _standing, level, own = rate(Rating(0, 50), 0, NEW, NEW, 0)
    assert own.amount > level.amount > 0
    assert {adjustment.amount for adjustment in rate(Rating(), 0, NEW, NEW, 0)[1:]} == {0}


@pytest.mark.parametrize("skill", [-4, 0, 3])
def test_a_skill_is_found_within_thirty_puzzles(skill):
    rng, found = Random(skill), []
    for _learner in range(40):
        rating = Rating()
        for _puzzle in range(30):
            guess = rating.skill - 1.1
            rating = rate(rating, guess, NEW, NEW, float(rng.random() < chance(skill, guess)))[0]
        found.append(rating.skill)
    assert mean(found) == pytest.approx(skill, abs=1)


def test_extremes_stay_in_range():
    assert (chance(-1e6, 0), chance(1e6, 0)) == pytest.approx((0, 1))
    assert (points(-100), points(0)) == (100, 1000)

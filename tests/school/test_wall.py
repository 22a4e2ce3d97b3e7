import pytest

from trainer.school.points import question_points
from trainer.school.wall import wall_form


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2+3=5", "3 + 2 = 5", True),
        ("2*3=6", "3х2=6", True),
        ("3^12=531441", "3^12=...41", True),
        ("2+3=5", "12+3=15", False),
        ("2+2=4", "2*2=4", False),
        ("2^4=16", "4^2=16", False),
    ],
)
def test_which_sums_are_the_same(one, other, same):
    assert (wall_form(one) == wall_form(other)) == same


def points_for(*typed):
    """Beside a classmate who found the same sums, so that none is rare."""
    sums = [wall_form(one) for one in typed]
    return question_points([1], {1: sums, 2: sums})[1]


def test_a_new_sign_beats_even_a_rare_ten_and_only_three_sums_count():
    rare_ten = question_points([1], {1: [wall_form("12-3=9"), wall_form("22-3=19")], 2: [wall_form("12-3=9")]})[1]
    assert points_for("12-3=9") == 10 < points_for("12-3=9", "22-3=19") < rare_ten < points_for("12-3=9", "3^2=9")
    assert points_for(*(f"{ten}2-3={ten * 10 - 1}" for ten in range(1, 9))) == 12

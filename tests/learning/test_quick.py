from functools import reduce

import pytest

from tests.plain_rules import reached
from trainer.engine.table import PAIRS, TableEntry
from trainer.learning.quick import grade_entry, points_after, question
from trainer.puzzles.kind import Answer, Result


def questions(seed="round", powers=True):
    return [question(seed, number, powers) for number in range(300)]


def test_a_round_is_fixed_by_its_seed_and_some_questions_have_no_sum():
    assert questions() == questions() != questions("another")
    assert 30 < sum(target not in reached(low, high) for low, high, target in questions()) < 90


@pytest.mark.parametrize("powers", [False, True])
def test_powers_come_only_when_they_have_been_met(powers):
    red = [f for f in questions(powers=powers) if f.target in reached(*f[:2]) - reached(*f[:2], powers=False)]
    assert bool(red) == powers


def test_none_is_right_exactly_where_there_is_no_sum():
    for entry in (TableEntry(*pair, target) for pair in PAIRS for target in range(10)):
        exists = entry.target in reached(entry.low, entry.high)
        assert grade_entry(entry, Answer("none")).result is (Result.WRONG if exists else Result.CORRECT)
        assert not exists or grade_entry(entry, Answer(sum=str(entry.simplest))).evidence.known


def test_a_wrong_answer_is_told_the_right_one_and_a_slip_is_not():
    wrong, slip = (grade_entry(TableEntry(2, 3, 9), Answer(sum=typed)) for typed in ("2+3=9", "12-3"))
    assert (wrong.result, str(wrong.feedback.message)) == (Result.WRONG, "One sum is 12 − 3 = 9.")
    assert slip.result is Result.FREE and "9" not in str(slip.feedback.message)


def test_what_is_not_in_the_table_is_not_tracked():
    grade = grade_entry(TableEntry(2, 3, 0), Answer(sum="2+3=10"))
    assert (grade.result, grade.evidence) == (Result.WRONG, None)


def test_guessing_does_not_pay_and_leaves_no_debt():
    assert reduce(points_after, [Result.CORRECT] * 10 + [Result.WRONG] * 3, 0) == 7
    assert reduce(points_after, [Result.WRONG] * 8 + [Result.CORRECT] * 2, 0) == 2

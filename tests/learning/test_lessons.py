import re

import pytest

from tests.plain_rules import Plain
from tests.puzzles.samples import graded, solved
from trainer.engine.position import Side
from trainer.engine.table import SUPERSCRIPTS, TableEntry
from trainer.learning.lessons import POWERS_LESSON, SLIPS, course
from trainer.puzzles.kinds import kind_of
from trainer.sums.judge import SumVerdict, judge
from trainer.sums.reading import read_sum
from trainer.sums.slips import Slip

STEPS = {f"{slug}/{n}": step for slug, lesson in course().items() for n, step in enumerate(lesson.steps, 1)}
EXPRESSION = rf"\d+(?: ?[-+−×÷^] ?\d+|[{SUPERSCRIPTS}]+)"


def puzzle_of(key):
    return STEPS[key].puzzle(key)


def test_the_course_and_its_order():
    assert " ".join(course()) == (
        "squares last-digits borrowing division powers common-squares blockers one-line home-row check-and-mate"
    )


@pytest.mark.parametrize("key", STEPS)
def test_every_step_can_be_solved_whatever_the_seed(key):
    for seed in "abc":
        puzzle = STEPS[key].puzzle(seed)
        assert solved(puzzle)[-1].score == 1
        assert not STEPS[key].fact or kind_of(puzzle).entries(puzzle) == [TableEntry.from_key(STEPS[key].fact)]


def test_only_the_lesson_on_powers_needs_one():
    assert {key.split("/")[0] for key in STEPS if puzzle_of(key).needs_power} == {POWERS_LESSON}


def test_every_sum_in_the_text_is_true():
    found = [
        text for step in STEPS.values() for text in re.findall(rf"{EXPRESSION} ?= ?…?\d+", f"{step.say} {step.hint}")
    ]
    assert len(found) >= 6
    for text in found:
        assert judge(0, 0, 0, text).verdict is SumVerdict.WRONG_DIGITS, text


def test_a_last_digit_question_points_at_its_answer():
    asked = [
        (step, re.fullmatch(r"In row (.), find the last digit of (.+)", step.ask or "")) for step in STEPS.values()
    ]
    asked = [(step, match) for step, match in asked if match]
    assert len(asked) == 5
    for step, match in asked:
        python = match[2].translate(str.maketrans({"×": "*", "−": "-", "²": "**2", "⁷": "**7"}))
        assert step.target == f"{match[1]}{eval(python) % 10}"


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("last-digits/3", "4+9=13"),
        ("last-digits/4", "3*6=18"),
        ("borrowing/1", "8-3=5"),
        ("borrowing/3", "12-9=3"),
        ("borrowing/4", "11-7=4"),
        ("division/1", "8:2=4"),
        ("division/2", "12:2=6"),
        ("division/3", "10:10=1"),
        ("division/4", "24:3=8"),
        ("powers/2", "2^3=8"),
        ("powers/4", "3^5=3"),
        ("powers/5", "4^0=1"),
    ],
)
def test_doing_what_a_step_says_solves_it_and_the_hints_agree(key, typed):
    assert read_sum(typed).operation is TableEntry.from_key(STEPS[key].fact).simplest.operation
    assert graded(puzzle_of(key), typed=typed).finished


def test_each_why_not_has_the_one_answer_that_its_words_lead_to():
    answers = {key: puzzle_of(key).solutions[0] for key, step in STEPS.items() if step.kind == "why-not"}
    assert answers == {
        "blockers/2": "blocked",
        "blockers/3": "occupied",
        "blockers/4": "legal",
        "one-line/2": "legal",
        "home-row/1": "home-row",
        "home-row/2": "legal",
        "home-row/3": "legal",
    }


def test_what_the_words_say_of_the_board_is_so():
    def plain(key):
        return Plain.of(puzzle_of(key).position)

    assert puzzle_of("squares/4").position.rings(Side.RED) == [STEPS["squares/4"].target]
    seen = plain("common-squares/1").common_squares(("f2", "g3"))
    assert [square for square in seen if square[0] == "m"] == [STEPS["common-squares/1"].target]
    assert puzzle_of("common-squares/3").solutions
    assert plain("blockers/1").blockers(("f2", "g3"), "c1") == {STEPS["blockers/1"].target}
    assert plain("one-line/3").verdict(("h9", "e7"), "a1") == "blocked"
    assert [sum(ring[0] == "a" for ring in plain(f"home-row/{n}").own) for n in (1, 2, 3)] == [6, 5, 6]
    assert (plain("check-and-mate/2").turn, plain("check-and-mate/2").status()) == ("b", "check")


def test_every_slip_has_a_name_and_a_lesson():
    assert set(Slip) - set(SLIPS) == {Slip.ADD_OR_MULTIPLY, Slip.SUBTRACTION}
    assert {slug for _name, slug in SLIPS.values() if slug} <= set(course())

import re

import pytest

from tests.plain_rules import Plain
from tests.puzzles.samples import OTHER_SHELF, PACKS, generated, graded, move_sum, posed, sum_for, words
from trainer.puzzles.kind import Result
from trainer.text.errors import InputError

PUZZLE = posed("land", "f2,g3/d7/b")


@pytest.mark.parametrize("packs", [PACKS, OTHER_SHELF], ids=["standard", "shuffled"])
def test_every_landing_is_accepted_with_every_partner(packs):
    for puzzle in generated("land", 25, packs):
        plain = Plain.of(puzzle.position)
        assert list(puzzle.solutions) == plain.landings() != []
        assert puzzle.needs_power == (not Plain.of(puzzle.position, powers=False).landings())
        for move in puzzle.solutions:
            for partner in plain.partners(move):
                assert graded(puzzle, move, sum_for((move[:2], partner), move[3:])).finished


def test_another_move_wins_too_or_is_answered_truthfully():
    met = set()
    for puzzle in generated("land", 6, levels=(1,)):
        plain = Plain.of(puzzle.position)
        for move in [move for move in plain.moves() if not plain.lands(move)][:8]:
            grade = graded(puzzle, move, move_sum(plain, move))
            met.add(grade.verdict)
            assert not grade.finished
            if plain.wins(move, 2):
                assert (grade.verdict, grade.result) == ("slower", Result.FREE)
            elif grade.verdict == "spoilt":
                reply = re.search(r"plays (\S+)", words(grade.feedback))
                then = plain.after(move).after(reply[1] if reply else "--")
                assert ("lets" in words(grade.feedback)) == then.landed()
                assert then.landed() or not then.landings()
    assert met == {"slower", "spoilt"}


def test_a_wrong_sum_is_a_mistake_of_arithmetic():
    grade = graded(PUZZLE, "f2-m4", "12:3=5")
    assert (grade.verdict, grade.result, grade.arithmetic, grade.finished) == ("false", Result.WRONG, True, False)


def test_a_slip_in_the_sum_tells_nothing_of_the_move():
    assert graded(PUZZLE, "f2-m4", "12:3") == graded(PUZZLE, "f2-c1", "12:3")


@pytest.mark.parametrize(
    ("move", "verdict", "cost"),
    [
        ("f2-c1", "blocked", Result.WRONG),
        ("f2-g0", "no-sum", Result.WRONG),
        ("f2-m0", "not-common", Result.WRONG),
        ("d7-m4", "unreadable", Result.FREE),
        ("f2-f2", "unreadable", Result.FREE),
    ],
)
def test_an_illegal_move_gets_its_reason(move, verdict, cost):
    grade = graded(PUZZLE, move, "3-2=1")
    assert (grade.verdict, grade.result) == (verdict, cost)


@pytest.mark.parametrize(("text", "cause"), [("start", "no landing"), ("m4,g3/d7/r", "already over")])
def test_an_unsound_position_cannot_be_set(text, cause):
    with pytest.raises(InputError, match=cause):
        posed("land", text)

import pytest

from tests.engine.samples import positions
from tests.plain_rules import Plain
from tests.puzzles.samples import OTHER_SHELF, PACKS, generated, graded, posed, words
from trainer.engine.pairs import SquareVerdict
from trainer.puzzles.kind import Result
from trainer.puzzles.kinds import KINDS
from trainer.puzzles.puzzle import Focus


def offered(puzzle):
    return [value for value, _text in KINDS["why-not"].ask(puzzle, {}).choices]


def accepted(puzzle):
    return [value for value in SquareVerdict if graded(puzzle, value).result is Result.CORRECT]


@pytest.mark.parametrize("packs", [PACKS, OTHER_SHELF], ids=["standard", "shuffled"])
def test_every_reason_comes_up_and_is_the_only_true_one(packs):
    puzzles = generated("why-not", 150, packs)
    for puzzle in puzzles:
        truth = Plain.of(puzzle.position).verdict(puzzle.pair, puzzle.target)
        assert accepted(puzzle) == list(puzzle.solutions) == [truth]
        assert truth in offered(puzzle)
    assert {puzzle.solutions[0] for puzzle in puzzles} == set(SquareVerdict)


def test_where_two_reasons_are_true_either_is_right():
    assert accepted(posed("why-not", "f2,g3/g0/b", "f2+g3", "g0")) == ["occupied", "no-sum"]


def test_any_question_that_a_teacher_sets_offers_and_explains_its_true_reasons():
    for position in positions(1, 25, fewest=2):
        plain = Plain.of(position)
        pair = plain.pairs()[0]
        for square in {*plain.common_squares(pair), "a0", "e5", "m0"} - set(pair):
            puzzle = posed("why-not", str(position), "+".join(pair), square)
            true = accepted(puzzle)
            assert true[0] == plain.verdict(pair, square) and set(true) <= set(offered(puzzle))
            assert all(square in words(graded(puzzle, reason).feedback) for reason in true)


def test_the_choices_do_not_tell_whether_the_home_row_is_full():
    puzzles = generated("why-not", 20, focus=Focus(theme="home-row"))
    assert {puzzle.solutions[0] for puzzle in puzzles} == {"home-row", "legal"}
    assert all(offered(puzzle) == list(SquareVerdict) for puzzle in puzzles)


def test_denying_a_sum_counts_against_its_fact_and_other_mistakes_do_not():
    puzzle = posed("why-not", "f2,g3/d7/b", "f2+g3", "b9")
    assert graded(puzzle, "no-sum").evidence.known is False
    assert graded(puzzle, "blocked").evidence is None

import pytest

from tests.engine.samples import positions
from tests.plain_rules import Plain
from tests.puzzles.samples import OTHER_SHELF, PACKS, generated, graded, posed, sum_for
from trainer.engine.position import Status
from trainer.puzzles.kind import Result
from trainer.puzzles.kinds import KINDS
from trainer.sums.slips import Slip
from trainer.text.errors import InputError

PUZZLE = posed("find-moves", "f2,g3/d7/b", "f2+g3")


def legal(plain, pair):
    return tuple(square for square in plain.common_squares(pair) if plain.verdict(pair, square) == "legal")


@pytest.mark.parametrize("packs", [PACKS, OTHER_SHELF], ids=["standard", "shuffled"])
def test_the_solutions_are_the_legal_squares_and_sometimes_none(packs):
    puzzles = generated("find-moves", 100, packs)
    for puzzle in puzzles:
        assert puzzle.solutions == legal(Plain.of(puzzle.position), puzzle.pair)
    assert 3 <= sum(not puzzle.solutions for puzzle in puzzles) <= 30


def test_wrong_squares_get_their_reasons_and_missed_ones_are_not_revealed():
    grade = graded(PUZZLE, "m4 g5 g8 f6 f9 c1 g0")
    assert "d7 blocks" in str(grade.feedback.message) and "No sum" in str(grade.feedback.lines[0][1])
    assert (grade.result, grade.slip, grade.stage) == (Result.WRONG, Slip.OVERLOOKED_BLOCKER, None)
    assert grade.feedback.drawing.marks["d7"] == "blocker" and "b9" not in grade.feedback.drawing.marks


def test_a_wrong_none_gets_another_try_at_the_squares_and_shows_none_of_them():
    grade = graded(PUZZLE, "none")
    assert (grade.result, grade.stage, grade.finished) == (Result.WRONG, None, False)
    assert not set(grade.feedback.drawing.marks if grade.feedback.drawing else ()) & set(PUZZLE.solutions)


def test_picking_a_square_that_no_sum_reaches_is_a_named_slip():
    assert graded(PUZZLE, "m4 g5 g8 f6 f9 b9 g0").slip is Slip.NO_SUM


def test_each_square_is_then_justified_in_turn():
    grade = graded(PUZZLE, "m4 g5 g8 f6 f9 b9")
    for square in PUZZLE.solutions:
        stage = grade.stage
        assert not grade.finished and square in str(KINDS["find-moves"].ask(PUZZLE, stage).question)
        assert graded(PUZZLE, typed="2+3=7", stage=stage).stage is None
        grade = graded(PUZZLE, typed=sum_for(PUZZLE.pair, square), stage=stage)
    assert grade.finished


def test_none_is_an_answer_and_an_empty_field_is_not():
    puzzle = next(puzzle for puzzle in generated("find-moves", 100) if not puzzle.solutions)
    assert {graded(puzzle, typed).result for typed in ("none", "None.", "нет", "Нет ходов")} == {Result.CORRECT}
    assert (graded(puzzle, "").result, graded(puzzle, "e5").result) == (Result.FREE, Result.WRONG)
    assert graded(PUZZLE, "none").result is Result.WRONG


def test_in_check_it_needs_a_power_wherever_one_changes_the_answer():
    only_for_the_check = 0
    for position in positions(1, 60, fewest=2, most=5, where=lambda position: position.status is Status.CHECK):
        plain, without = Plain.of(position), Plain.of(position, powers=False)
        pair = plain.pairs()[0]
        puzzle = posed("find-moves", str(position), "+".join(pair))
        assert puzzle.solutions == legal(plain, pair)
        if legal(without, pair) != puzzle.solutions:
            assert puzzle.needs_power, position
            only_for_the_check += all(without.has_sum(pair, square) for square in puzzle.solutions)
    assert only_for_the_check


def test_a_finished_game_cannot_be_set():
    with pytest.raises(InputError, match="already over"):
        posed("find-moves", "f2,g3/a7/b", "f2+g3")

import pytest

from tests.plain_rules import Plain, between
from tests.puzzles.samples import OTHER_SHELF, PACKS, generated, graded, posed
from trainer.puzzles.kind import Result
from trainer.puzzles.making.scenes import SHARED_LINE
from trainer.puzzles.puzzle import Focus
from trainer.sums.slips import Slip

PUZZLE = posed("common-squares", "h9,e7/b6/b", "h9+e7")
ALL = {"k3", "d2", "b2", "g0", "f1", "c5", "h0", "h1", "e4", "b6", "a1"}


@pytest.mark.parametrize("packs", [PACKS, OTHER_SHELF], ids=["standard", "shuffled"])
def test_the_solutions_are_the_common_squares(packs):
    for puzzle in generated("common-squares", 40, packs):
        assert list(puzzle.solutions) == Plain.of(puzzle.position).common_squares(puzzle.pair)


def test_squares_may_be_typed_in_any_order_and_style():
    for typed in (" ".join(ALL), ", ".join(ALL).upper(), "".join(ALL), "; ".join([*ALL, "k3"]) + "."):
        assert graded(PUZZLE, typed).result is Result.CORRECT


@pytest.mark.parametrize(
    ("square", "mark", "slip"),
    [
        ("m0", "wrong", Slip.NOT_COMMON),
        ("d2", "missed", Slip.MISSED_SHARED_LINE),
        ("e4", "missed", Slip.MISSED_CROSSING),
    ],
)
def test_one_square_out_is_marked_and_named(square, mark, slip):
    grade = graded(PUZZLE, " ".join(ALL ^ {square}))
    assert (grade.result, grade.slip, grade.finished) == (Result.WRONG, slip, True)
    assert grade.feedback.drawing.marks == dict.fromkeys(ALL, "found") | {square: mark}


def test_a_pair_on_one_line_can_be_asked_for():
    for puzzle in generated("common-squares", 10, focus=Focus(theme=SHARED_LINE)):
        assert between(PACKS.board.digits, *puzzle.pair) is not None

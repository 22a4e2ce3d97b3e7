from tests.puzzles.samples import PACKS, graded, posed, words
from trainer.puzzles.kind import Result

PUZZLE = posed("point", "//b", target="e4")


def test_only_the_named_square_is_right():
    assert [square for square in PACKS.board.names if graded(PUZZLE, square).result is not Result.WRONG] == ["e4"]


def test_a_square_may_be_typed_in_either_case_and_alphabet():
    assert all(graded(PUZZLE, typed).finished for typed in ("E4", " e 4 ", "е4", "Е4", "ｅ４"))


def test_a_wrong_square_is_told_which_half_is_wrong():
    assert "The row is right" in words(graded(PUZZLE, "e5").feedback)
    assert "Look in row e" in words(graded(PUZZLE, "d4").feedback)

import pytest

from tests.engine.samples import shuffled_board
from trainer.engine.board import Board, read_squares
from trainer.text.errors import InputError

BOARD = shuffled_board(3)
LINES = str(BOARD).splitlines()


def test_the_standard_board_keeps_the_assumptions_of_its_reconstruction():
    board = Board.standard()
    assert board.symmetric
    assert not BOARD.symmetric
    assert all(len(set(board.digits[column::10])) == 10 for column in range(10))


@pytest.mark.parametrize(
    "lines",
    [
        LINES,
        LINES[::-1],
        [line[2:] for line in LINES],
        [line[2:].replace(" ", "") for line in LINES],
        [line.replace(" ", ";").upper() for line in LINES],
        [f"{line} {line[0]}" for line in LINES],
        ["Our board", "1 2 3 4 5 6 7 8 9 10", *LINES, ""],
    ],
)
def test_layouts_of_a_board(lines):
    assert Board.parse("\r\n".join(lines)) == BOARD


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "10 rows of digits; this has 0"),
        (LINES[:-1], "Row a is missing"),
        ([line[2:] for line in LINES[:-1]], "this has 9"),
        (["m 0 1 2 3 4 5 6 7 8 8", *LINES[1:]], "Row m has no 9"),
        (["m 0 1 2 3 4 5 6 7 8", *LINES[1:]], "Row m should have 10 digits"),
        (["m 0 1 2 3 4 #VALUE! 6 7 8 9", *LINES[1:]], "The row “m 0 1 2 3 4 #VALUE!"),
        (["x" * 30_000], "too long"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(lines, cause):
    with pytest.raises(InputError, match=cause):
        Board.parse("\n".join(lines))


@pytest.mark.parametrize("text", ["a1 c2 k3", "a1,c2;k3.", "A1C2K3", "а1, с2 и к3", "a 1, c 2 and k 3", "a1\nc2\tk3"])
def test_spellings_of_a_list_of_squares(text):
    assert read_squares(text) == ["a1", "c2", "k3"]

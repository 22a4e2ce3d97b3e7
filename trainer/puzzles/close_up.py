"""The part of the board that matters to a puzzle, so that it can be shown large."""

from collections.abc import Collection
from typing import NamedTuple

from trainer.engine.board import Board

# The fewest squares that a close-up shows each way. With more than the most, the whole board is shown.
CLOSE_UP = 6
_WIDEST = 8
_SIDE = 10


class Window(NamedTuple):
    """A square part of the board, counted from its top left as blue sees it."""

    left: int
    top: int
    size: int

    def holds(self, board: Board, square: str) -> bool:
        """Whether a square is inside it."""
        column, row = _place_of(board, square)
        return 0 <= column - self.left < self.size and 0 <= row - self.top < self.size


def _place_of(board: Board, square: str) -> tuple[int, int]:
    rows_from_bottom, column = divmod(board.cell[square], _SIDE)
    return column, _SIDE - 1 - rows_from_bottom


def window_around(board: Board, squares: Collection[str], size: int) -> Window:
    """Return the window of a size that has some squares in its middle."""
    columns, rows = zip(*(_place_of(board, square) for square in squares), strict=True)

    def start(places: tuple[int, ...]) -> int:
        centred = (min(places) + max(places) + 1 - size) // 2
        return max(0, min(centred, _SIDE - size))

    return Window(start(columns), start(rows), size)


def close_up(board: Board, around: Collection[str], holding: Collection[str] = ()) -> Window | None:
    """Return the smallest window around some squares that holds them and some others, or None for the whole board.

    The others do not move its middle, so it does not tell where they are.
    """
    if not around:
        return None
    for size in range(CLOSE_UP, _WIDEST + 1):
        window = window_around(board, around, size)
        if all(window.holds(board, square) for square in (*around, *holding)):
            return window
    return None

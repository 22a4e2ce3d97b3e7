"""Where a board's squares are in its picture, and the shapes between them. A square is 10 units wide."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from trainer.engine.board import ROWS, Board
from trainer.engine.geometry import axes
from trainer.engine.position import Side

# Arrows stop short of a square's centre, to leave its digit clear.
_CLEARANCE = 3.6
# Between neighbours, an arrow reaches further in, or a ring would hide it.
_SHORTEST_ARROW = 5.2
_HEAD_LENGTH = 2.8
# In radians, on either side of the shaft.
_HEAD_SPREAD = 0.5
# A ring's lines run this far past the centre of their last square.
_OVERSHOOT = 3


class Point(NamedTuple):
    x: float
    y: float

    def moved(self, angle: float, distance: float) -> "Point":
        return Point(self.x + distance * math.cos(angle), self.y + distance * math.sin(angle))

    def __str__(self) -> str:
        return f"{self.x:.1f} {self.y:.1f}"


class Arrow(NamedTuple):
    """Its two parts, as path data."""

    shaft: str
    head: str


@dataclass(frozen=True, eq=False)
class Layout:
    """A board as one of its players sees it."""

    board: Board
    flipped: bool

    @cached_property
    def rows(self) -> list[list[str]]:
        """The squares' names, from the top left."""
        rows = [[letter + digit for digit in self.board.row(letter)] for letter in ROWS]
        if self.flipped:
            return [row[::-1] for row in rows]
        return rows[::-1]

    @cached_property
    def centres(self) -> dict[str, Point]:
        """The middle of each square, by its name."""
        centres = {}
        for row_number, row in enumerate(self.rows):
            for column, square in enumerate(row):
                centres[square] = Point(column * 10 + 5, row_number * 10 + 5)
        return centres

    def ring(self, square: str, side: Side) -> str:
        """Return path data for a ring: one circle for blue, and one within another for red."""
        x, y = self.centres[square]
        if side is Side.BLUE:
            return f"M{x - 4} {y}a4 4 0 1 0 8 0a4 4 0 1 0-8 0"
        return f"M{x - 4.4} {y}a4.4 4.4 0 1 0 8.8 0a4.4 4.4 0 1 0-8.8 0m1 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0-6.8 0"

    def lines(self, ring: str) -> str:
        """Return path data for a ring's row, column and diagonals."""
        strokes = []
        for rays in axes(self.board.cell[ring]):
            for ray in filter(None, rays):
                end = self.board.names[ray[-1]]
                angle = self._angle(ring, end)
                first = self.centres[ring].moved(angle, _CLEARANCE)
                last = self.centres[end].moved(angle, _OVERSHOOT)
                strokes.append(f"M{first}L{last}")
        return "".join(strokes)

    def arrow(self, start: str, end: str) -> Arrow:
        """Return an arrow from one square to another."""
        angle = self._angle(start, end)
        length = math.dist(self.centres[start], self.centres[end])
        tail = self.centres[start].moved(angle, _CLEARANCE)
        tip = self.centres[start].moved(angle, max(length - _CLEARANCE, _CLEARANCE + _SHORTEST_ARROW))
        left = tip.moved(angle - _HEAD_SPREAD, -_HEAD_LENGTH)
        right = tip.moved(angle + _HEAD_SPREAD, -_HEAD_LENGTH)
        return Arrow(shaft=f"M{tail}L{tip.moved(angle, -2)}", head=f"M{tip}L{left}L{right}z")

    def _angle(self, start: str, end: str) -> float:
        first = self.centres[start]
        last = self.centres[end]
        return math.atan2(last.y - first.y, last.x - first.x)


@lru_cache(maxsize=32)
def layout_of(board: Board, flipped: bool) -> Layout:
    """Return the one layout of a board, so that what is drawn on it can be remembered."""
    return Layout(board, flipped)

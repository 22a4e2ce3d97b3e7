"""The one board component: a drawing laid out for `templates/parts/board.html`. A square is 10 units wide."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from markupsafe import Markup

from trainer.engine.board import ROWS, Board
from trainer.engine.geometry import axes
from trainer.engine.pairs import Pair
from trainer.engine.position import Position, Side
from trainer.puzzles.feedback import Drawing
from trainer.text.translation import Phrase, _, language
from trainer.web.drawing.cached import render_part

Point = tuple[float, float]
_MARKS = {
    "found": _("right"),
    "missed": _("missed"),
    "wrong": _("wrong"),
    "blocker": _("blocker"),
    "dot": _("marked"),
    "goal": _("threatened"),
    "target": _("the square in question"),
    "star": _("star"),
    "finish": _("finish"),
}
_RINGS = {Side.BLUE: _("blue ring"), Side.RED: _("red ring")}
# Arrows stop short of a square's centre, to leave its digit clear.
_CLEARANCE = 3.6


@dataclass(frozen=True)
class _Layout:
    board: Board
    flipped: bool

    @cached_property
    def centres(self) -> dict[str, Point]:
        return {name: (x * 10 + 5, y * 10 + 5) for y, row in enumerate(self.rows) for x, name in enumerate(row)}

    def ring(self, square: str, side: Side) -> str:
        """A circle for blue and a diamond for red, as path data."""
        x, y = self.centres[square]
        return (
            f"M{x - 4} {y}a4 4 0 1 0 8 0a4 4 0 1 0-8 0"
            if side is Side.BLUE
            else f"M{x} {y}m0-4.6l4.6 4.6-4.6 4.6-4.6-4.6z"
        )

    @cached_property
    def rows(self) -> list[list[str]]:
        """The squares as they are seen, from the top left."""
        step = -1 if self.flipped else 1
        return [[row + digit for digit in self.board.row(row)[::step]] for row in ROWS[::-step]]

    def lines(self, ring: str) -> str:
        ends = (self.board.names[ray[-1]] for rays in axes(self.board.cell[ring]) for ray in rays if ray)
        return "".join("M{} {}L{} {}".format(*self._shortened(ring, end, -3)) for end in ends)

    def arrow(self, start: str, end: str) -> tuple[str, str]:
        """The shaft and the head, as path data."""
        x1, y1, x2, y2 = self._shortened(start, end, _CLEARANCE)
        angle = math.atan2(y2 - y1, x2 - x1)
        barbs = (
            f"L{x2 - 2.8 * math.cos(angle + turn):.1f} {y2 - 2.8 * math.sin(angle + turn):.1f}" for turn in (-0.5, 0.5)
        )
        return (
            f"M{x1} {y1}L{x2 - 2 * math.cos(angle):.1f} {y2 - 2 * math.sin(angle):.1f}",
            f"M{x2} {y2}{''.join(barbs)}z",
        )

    def _shortened(self, start: str, end: str, by: float) -> tuple[float, ...]:
        (x1, y1), (x2, y2) = self.centres[start], self.centres[end]
        length = math.hypot(x2 - x1, y2 - y1) or 1
        dx, dy = (x2 - x1) / length, (y2 - y1) / length
        return tuple(round(v, 1) for v in (x1 + dx * _CLEARANCE, y1 + dy * _CLEARANCE, x2 - dx * by, y2 - dy * by))


_layout = lru_cache(maxsize=32)(_Layout)


def _in_words(rings: dict[str, Side]) -> Phrase:
    blue, red = (", ".join(ring for ring in rings if rings[ring] is side) or _("none") for side in Side)
    return _("Blue rings: {blue}. Red rings: {red}.", blue=blue, red=red)


def board(
    drawing: Drawing,
    on: Board,
    flipped: bool = False,
    grid: bool = False,
    asked: str | None = None,
    pair: Pair | None = None,
    target: str | None = None,
) -> Markup:
    """With `grid`, each square can be reached by keyboard and screen reader. `asked` is outlined.

    `pair` and `target` are those that the question names, for programs that read the page.
    """
    marks, paths = tuple(drawing.marks.items()), tuple(map(tuple, drawing.paths))
    picture = _Picture(
        drawing.position, tuple(drawing.rings), tuple(drawing.lines), marks, paths, tuple(drawing.counts.items())
    )
    return _rendered(picture, _layout(on, flipped), grid, asked, pair, target, language.get())


class _Picture(NamedTuple):
    """A drawing in a form that can be a cache's key. A class often looks at the same one."""

    position: str
    picked_out: tuple[str, ...]
    lines: tuple[str, ...]
    marks: tuple[tuple[str, str], ...]
    paths: tuple[tuple[str, ...], ...]
    counts: tuple[tuple[str, int], ...]


@lru_cache(maxsize=256)
def _rendered(
    picture: _Picture,
    layout: _Layout,
    grid: bool,
    asked: str | None,
    pair: Pair | None,
    target: str | None,
    _language: str,
) -> Markup:
    position = Position.parse(picture.position, layout.board)
    rings = {square: side for side in Side for square in position.rings(side)}
    return render_part(
        "parts/board.html",
        layout=layout,
        picture=picture,
        position=str(position),
        rings=rings,
        marks=dict(picture.marks),
        bright=[*rings, *(square for square, mark in picture.marks if mark in ("star", "target", "finish"))],
        in_words=_in_words(rings),
        labels=_labels(picture, rings) if grid else None,
        came_from={end: start for start, end, style in picture.paths if style == "move" and start not in rings},
        asked=asked,
        pair=pair,
        target=target,
    )


def _labels(picture: _Picture, rings: dict[str, Side]) -> dict[str, str]:
    """What a screen reader says of each square that has something on it."""
    words = {square: [_RINGS[side]] for square, side in rings.items()}
    for square in picture.picked_out:
        words.setdefault(square, []).append(_("one of the pair"))
    for square, mark in picture.marks:
        words.setdefault(square, []).append(_MARKS[mark])
    return {square: ", ".join(map(str, (square, *phrases))) for square, phrases in words.items()}

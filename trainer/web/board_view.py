"""The one board component: a drawing laid out for `templates/parts/board.html`. A square is 10 units wide."""

import math
from dataclasses import dataclass
from functools import lru_cache

from flask import current_app
from markupsafe import Markup

from trainer.engine.board import ROWS, Board
from trainer.engine.geometry import axes
from trainer.engine.position import Position, Side
from trainer.puzzles.feedback import Drawing
from trainer.words import Phrase, _, language

Point = tuple[float, float]
_MARKS = {
    "found": _("right"),
    "missed": _("missed"),
    "wrong": _("wrong"),
    "blocker": _("blocker"),
    "dot": _("marked"),
    "goal": _("threatened"),
    "target": _("the square in question"),
}
# Arrows stop short of a square's centre, to leave its digit clear.
_CLEARANCE = 3.6


@dataclass(frozen=True)
class _Layout:
    board: Board
    flipped: bool

    def centre(self, square: str) -> Point:
        cell = self.board.cell[square]
        row, column = divmod(99 - cell if self.flipped else cell, 10)
        return column * 10 + 5, 95 - row * 10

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
        (x1, y1), (x2, y2) = self.centre(start), self.centre(end)
        length = math.hypot(x2 - x1, y2 - y1) or 1
        dx, dy = (x2 - x1) / length, (y2 - y1) / length
        return tuple(round(v, 1) for v in (x1 + dx * _CLEARANCE, y1 + dy * _CLEARANCE, x2 - dx * by, y2 - dy * by))


def position_in_words(position: Position) -> Phrase:
    blue, red = (", ".join(position.rings(side)) or _("none") for side in Side)
    return _("Blue rings: {blue}. Red rings: {red}.", blue=blue, red=red)


def board(drawing: Drawing, on: Board, flipped: bool = False, grid: bool = False, asked: str | None = None) -> Markup:
    """With `grid`, each square can be reached by keyboard and screen reader. `asked` is outlined."""
    parts = tuple(drawing.rings), tuple(drawing.lines), tuple(drawing.marks.items()), tuple(map(tuple, drawing.paths))
    return _rendered(drawing.position, parts, on, flipped, grid, asked, language.get())


@lru_cache(maxsize=256)
def _rendered(
    text: str,
    parts: tuple[tuple[str, ...], tuple[str, ...], tuple[tuple[str, str], ...], tuple[tuple[str, ...], ...]],
    on: Board,
    flipped: bool,
    grid: bool,
    asked: str | None,
    _language: str,
) -> Markup:
    position, (pair, lines, marked, paths) = Position.parse(text, on), parts
    marks, rings = dict(marked), {square: side for side in Side for square in position.rings(side)}
    told: dict[str, list[Phrase]] = {
        square: [_("blue ring") if side is Side.BLUE else _("red ring")] for square, side in rings.items()
    }
    for square, phrase in [(ring, _("one of the pair")) for ring in pair] + [(s, _MARKS[m]) for s, m in marked]:
        told.setdefault(square, []).append(phrase)
    layout = _Layout(on, flipped)
    # Written out here, as a template loop over a hundred squares is most of a page's cost.
    cells = grid and [
        Markup("".join(_cell(square, rings.get(square), told.get(square, ())) for square in row))
        for row in layout.rows()
    ]
    return Markup(
        current_app.jinja_env.get_template("parts/board.html").render(
            layout=layout,
            position=position,
            in_words=position_in_words(position),
            rings=rings,
            pair=pair,
            lines=lines,
            marks=marks,
            paths=dict.fromkeys(paths),
            came_from={end: start for start, end, style in paths if style == "move" and start not in rings},
            asked=asked,
            cells=cells,
        )
    )


def _cell(square: str, ring: Side | None, told: list[Phrase] | tuple[()]) -> str:
    label = Markup.escape(", ".join(map(str, (square, *told)))) if told else square
    side = f' data-ring="{ring}"' if ring else ""
    return f'<div role="gridcell" data-square="{square}" aria-label="{label}"{side}></div>'

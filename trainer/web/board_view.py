"""The one board component: a drawing laid out for `templates/parts/board.html`. A square is 10 units wide."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

from flask import current_app
from markupsafe import Markup

from trainer.engine.board import ROWS, Board
from trainer.engine.geometry import axes
from trainer.engine.position import Position, Side
from trainer.puzzles.feedback import Drawing
from trainer.text.translation import Phrase, _, language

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

    @cached_property
    def centres(self) -> dict[str, Point]:
        return {name: (x * 10 + 5, y * 10 + 5) for y, row in enumerate(self.rows) for x, name in enumerate(row)}

    @cached_property
    def digits(self) -> Markup:
        return Markup(current_app.jinja_env.get_template("parts/board_digits.html").render(rows=self.rows))

    @cached_property
    def empty_cells(self) -> dict[str, str]:
        return {square: _cell(square, None, []) for square in self.centres}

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
    layout = _layout(on, flipped)
    # Written out here, as a template loop over a hundred squares would be most of a page's cost.
    cells = layout.empty_cells | {square: _cell(square, rings.get(square), words) for square, words in told.items()}
    return Markup(
        current_app.jinja_env.get_template("parts/board.html").render(
            layout=layout,
            position=text,
            in_words=_in_words(rings),
            rings=rings,
            pair=pair,
            lines=lines,
            marks=marks,
            paths=dict.fromkeys(paths),
            came_from={end: start for start, end, style in paths if style == "move" and start not in rings},
            asked=asked,
            cells=grid and [Markup("".join(map(cells.__getitem__, row))) for row in layout.rows],
        )
    )


def _cell(square: str, ring: Side | None, told: list[Phrase]) -> str:
    label = Markup.escape(", ".join(map(str, (square, *told)))) if told else square
    side = f' data-ring="{ring}"' if ring else ""
    return f'<div role="gridcell" data-square="{square}" aria-label="{label}"{side}></div>'

"""The one board component. It puts a drawing together from the shapes in `templates/parts/board_shapes.html`."""

from collections.abc import Hashable, Iterator
from functools import lru_cache

from flask import get_template_attribute
from markupsafe import Markup

from trainer.engine.board import Board
from trainer.engine.pairs import Pair
from trainer.engine.position import Position, Side
from trainer.puzzles.close_up import Window
from trainer.puzzles.feedback import Drawing
from trainer.text.translation import Phrase, _
from trainer.web.drawing.layout import Layout, layout_of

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
_GOALS = ("star", "target", "finish")
_OUTLINED = ("target", "dot")
_WITHOUT_A_BADGE = ("dot", "star", "finish")
_SHAPES = "parts/board_shapes.html"
Rings = dict[str, Side]


def board(
    drawing: Drawing,
    on: Board,
    flipped: bool = False,
    grid: bool = False,
    asked: str | None = None,
    pair: Pair | None = None,
    target: str | None = None,
    window: Window | None = None,
    is_scenery: bool = False,
) -> Markup:
    """Draw a board. With `grid`, each square can be reached by keyboard and screen reader. `asked` is outlined.

    `pair` and `target` are those that the question names, for programs that read the page. Scenery is hidden from
    them, and from screen readers. With a `window`, that part of the board is shown large.
    """
    layout = layout_of(on, flipped)
    position, rings = _read_position(drawing.position, on)
    shapes = [*_behind_the_rings(layout, drawing), *_rings(layout, drawing, rings), *_on_top(layout, drawing, asked)]
    zoom = ""
    if window:
        zoom = f"close-up size-{window.size} left-{window.left} top-{window.top}"
    if is_scenery:
        return Markup(get_template_attribute(_SHAPES, "scenery")(Markup("".join(shapes)), zoom))
    squares = None
    if grid:
        squares = Markup("".join(_grid(layout, drawing, rings)))
    drawn: Markup = get_template_attribute(_SHAPES, "board")(
        position=position,
        pair="+".join(pair or ()),
        target=target,
        in_words=_in_words(rings),
        shapes=Markup("".join(shapes)),
        squares=squares,
        zoom=zoom,
    )
    return drawn


@lru_cache(maxsize=256)
def _read_position(text: str, on: Board) -> tuple[str, Rings]:
    position = Position.parse(text, on)
    rings: Rings = {}
    for side in Side:
        rings.update(dict.fromkeys(position.rings(side), side))
    return str(position), rings


@lru_cache(maxsize=8192)
def _shape(name: str, *arguments: Hashable) -> Markup:
    """Draw one shape. Boards differ, but they are all made of the same few thousand shapes."""
    drawn: Markup = get_template_attribute(_SHAPES, name)(*arguments)
    return drawn


def _behind_the_rings(layout: Layout, drawing: Drawing) -> Iterator[Markup]:
    if layout.flipped:
        yield _shape("paper", Side.BLUE, Side.RED)
    else:
        yield _shape("paper", Side.RED, Side.BLUE)
    for square in drawing.rings:
        yield _shape("tint", layout.centres[square], "pair")
    for square, mark in drawing.marks.items():
        yield _shape("tint", layout.centres[square], f"mark {mark}")
    yield _shape("ruling")
    for number, ring in enumerate(drawing.lines, 1):
        yield _shape("lines", layout, ring, number)
    for start, end, style in dict.fromkeys(map(tuple, drawing.paths)):
        yield _shape("arrow", layout.arrow(start, end), style)
    yield _digits(layout)
    for square, mark in drawing.marks.items():
        if mark == "star":
            yield _shape("star", layout.centres[square])


@lru_cache(maxsize=32)
def _digits(layout: Layout) -> Markup:
    rows = []
    for row in layout.rows:
        first = row[0]
        digits = "".join(square[1] for square in row)
        rows.append(_shape("row_of_digits", layout.centres[first], first[0], digits))
    return Markup().join(rows)


def _rings(layout: Layout, drawing: Drawing, rings: Rings) -> Iterator[Markup]:
    """Draw the rings, and then the digits that must stand out."""
    came_from = {end: start for start, end, style in drawing.paths if style == "move" and start not in rings}
    for square, side in rings.items():
        slide = ""
        if square in came_from:
            start = layout.centres[came_from[square]]
            end = layout.centres[square]
            slide = f"{start.x - end.x}px {start.y - end.y}px"
        yield _shape("ring", layout, square, side, slide)
    goals = [square for square, mark in drawing.marks.items() if mark in _GOALS]
    for square in dict.fromkeys((*rings, *goals)):
        number = square[1]
        if square in rings:
            number = str(drawing.numbers.get(square, number))
        yield _shape("bright_digit", layout.centres[square], number)


def _on_top(layout: Layout, drawing: Drawing, asked: str | None) -> Iterator[Markup]:
    for square, mark in drawing.marks.items():
        if mark in _OUTLINED:
            yield _shape("outline", layout.centres[square], mark)
    if asked and drawing.marks.get(asked) != "target":
        yield _shape("outline", layout.centres[asked], "target")
    for square, mark in drawing.marks.items():
        if mark not in _WITHOUT_A_BADGE:
            yield _shape("badge", layout.centres[square], mark)
    for square, count in drawing.counts.items():
        yield _shape("count", layout.centres[square], count)


def _grid(layout: Layout, drawing: Drawing, rings: Rings) -> Iterator[str]:
    """Lay out the squares that are clicked, focused and read out."""
    cells = dict(_empty_cells(layout))
    for square, label in _labels(drawing, rings).items():
        goal = drawing.marks.get(square)
        if goal not in _GOALS:
            goal = None
        cells[square] = _shape("cell", square, label, goal, rings.get(square), drawing.numbers.get(square))
    in_order = list(cells.values())
    for first in range(0, 100, 10):
        yield '<div role="row">'
        yield from in_order[first : first + 10]
        yield "</div>"


@lru_cache(maxsize=32)
def _empty_cells(layout: Layout) -> dict[str, Markup]:
    return {square: _shape("cell", square, square, None, None, None) for square in layout.centres}


def _labels(drawing: Drawing, rings: Rings) -> dict[str, str]:
    """What a screen reader says of each square that has something on it."""
    ring_names = {side: str(name) for side, name in _RINGS.items()}
    words = {square: [square, ring_names[side]] for square, side in rings.items()}
    for square in drawing.numbers.keys() & rings.keys():
        words[square].append(str(drawing.numbers[square]))
    for square in drawing.rings:
        words.setdefault(square, [square]).append(str(_("one of the pair")))
    for square, mark in drawing.marks.items():
        words.setdefault(square, [square]).append(str(_MARKS[mark]))
    return {square: ", ".join(parts) for square, parts in words.items()}


def _in_words(rings: Rings) -> Phrase:
    def listed(side: Side) -> Phrase | str:
        return ", ".join(ring for ring in rings if rings[ring] is side) or _("none")

    return _("Blue rings: {blue}. Red rings: {red}.", blue=listed(Side.BLUE), red=listed(Side.RED))

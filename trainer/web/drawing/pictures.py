"""A strategy's picture as shapes. `templates/parts/picture.html` draws them, in a box of 120 by 84."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from trainer.arithmetic.pictures import Area, Array, NumberLine, Picture, TenFrames, Wheel
from trainer.engine.table import Operation, written
from trainer.text.translation import Phrase, _

_MIDDLE_X = 60
_MIDDLE_Y = 42


class Stroke(NamedTuple):
    """Path data, and the classes that say how it is painted."""

    css_class: str
    path: str


class Label(NamedTuple):
    css_class: str
    x: float
    y: float
    text: str


Shape = Stroke | Label


@dataclass(frozen=True)
class Drawn:
    """A picture's shapes, and the same in words. A shape of class `part-2` appears second."""

    shapes: list[Shape]
    in_words: Phrase

    @property
    def strokes(self) -> list[Stroke]:
        return [shape for shape in self.shapes if isinstance(shape, Stroke)]

    @property
    def labels(self) -> list[Label]:
        return [shape for shape in self.shapes if isinstance(shape, Label)]


def draw_picture(picture: Picture, revealed: Collection[int] | None) -> Drawn:
    """Draw a picture. A number that is not among those `revealed` is a question mark. With None, all are shown."""
    artist = _Artist(revealed)
    match picture:
        case TenFrames():
            words = _("Ten frames with {a} counters, and then {b} more.", a=picture.first, b=picture.second)
            return Drawn(list(artist.frames(picture)), words)
        case NumberLine():
            words = _("Jumps on a number line: {stops}.", stops=", ".join(map(artist.number, picture.stops)))
            return Drawn(list(artist.line(picture)), words)
        case Array():
            parts = ", ".join(map(str, picture.parts))
            if picture.hides_rows:
                parts = artist.number(picture.parts[0])
            words = _("Rows of {n} dots. The number of rows in each part: {parts}.", n=picture.size, parts=parts)
            return Drawn(list(artist.array(picture)), words)
        case Area():
            widths = ", ".join(map(artist.number, picture.widths))
            words = _("A rectangle of height {n}, in parts of width {parts}.", n=picture.side, parts=widths)
            return Drawn(list(artist.area(picture)), words)
        case Wheel():
            digits = ", ".join(map(str, picture.digits))
            return Drawn(list(artist.wheel(picture)), _("A wheel of last digits: {digits}.", digits=digits))


def _circle(x: float, y: float, radius: float) -> str:
    half = f"a{radius:.1f} {radius:.1f} 0 1 0"
    return f"M{x - radius:.1f} {y:.1f}{half} {2 * radius:.1f} 0{half} {-2 * radius:.1f} 0"


def _box(x: float, y: float, width: float, height: float) -> str:
    return f"M{x:.1f} {y:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z"


@dataclass(frozen=True)
class _Artist:
    revealed: Collection[int] | None

    def number(self, value: int) -> str:
        if self.revealed is None or value in self.revealed:
            return str(value)
        return "?"

    def frames(self, picture: TenFrames) -> Iterator[Shape]:
        """Frames of two rows of five, one under the other."""
        total = picture.first + picture.second
        frame_count = 1 + (total > 10)
        side = 22 - 2 * frame_count
        left = _MIDDLE_X - 2.5 * side
        top = _MIDDLE_Y - frame_count * side - 3 * (frame_count - 1)
        corners = [(left + n % 5 * side, top + n // 5 * side + n // 10 * 6) for n in range(10 * frame_count)]
        yield Stroke("frame", "".join(_box(x, y, side, side) for x, y in corners))
        counters = [_circle(x + side / 2, y + side / 2, side * 0.36) for x, y in corners]
        filling_the_ten = max(picture.first, min(total, 10))
        yield Stroke("counters part-1", "".join(counters[: picture.first]))
        yield Stroke("counters part-2 other", "".join(counters[picture.first : filling_the_ten]))
        yield Stroke("counters part-3 other", "".join(counters[filling_the_ten:total]))

    def line(self, picture: NumberLine) -> Iterator[Shape]:
        """A short jump is drawn longer than it is, so that its numbers fit."""
        jumps = [end - start for start, end in pairwise(picture.stops)]
        lengths = [math.sqrt(abs(jump)) + 1 for jump in jumps]
        places = [12 + 96 * along / sum(lengths) for along in accumulate(lengths, initial=0.0)]
        if jumps[0] < 0:
            places = [120 - x for x in places]
        yield Stroke("axis", "M2 56H118" + "".join(f"M{x:.1f} 52v8" for x in places))
        for x, stop in zip(places, picture.stops, strict=True):
            yield Label("big", x, 72, self.number(stop))
        for part, (jump, (start, end)) in enumerate(zip(jumps, pairwise(places), strict=True), 1):
            middle = (start + end) / 2
            yield Stroke(f"jump part-{part}", f"M{start:.1f} 51Q{middle:.1f} 12 {end:.1f} 51")
            yield Stroke(f"counters part-{part}", _circle(end, 54, 3))
            sign = "+"
            if jump < 0:
                sign = "−"
            yield Label(f"big part-{part}", middle, 26, sign + self.number(abs(jump)))

    def array(self, picture: Array) -> Iterator[Shape]:
        """Each part has its number of rows on the left, and its number of dots on the right."""
        row_count = sum(picture.parts)
        step = min(12, 68 / max(row_count, 1), 76 / max(picture.size, 1))
        left = _MIDDLE_X - step * picture.size / 2
        right = 120 - left
        top = _MIDDLE_Y + 4 - step * row_count / 2
        yield Label("", _MIDDLE_X, top - 3, str(picture.size))
        for part, rows in enumerate(picture.parts, 1):
            css_class = f"part-{part}"
            if part == 2:
                css_class += " other"
            places = product(range(picture.size), range(rows))
            dots = "".join(_circle(left + (x + 0.5) * step, top + (y + 0.5) * step, step * 0.38) for x, y in places)
            middle = top + rows * step / 2
            if part == 2 and picture.takes_away:
                yield Stroke(f"taken {css_class}", dots)
                yield Stroke(f"crossing {css_class}", f"M{left:.1f} {top + rows * step:.1f}L{right:.1f} {top:.1f}")
            else:
                yield Stroke(f"counters {css_class}", dots)
            rows_label = str(rows)
            if picture.hides_rows:
                rows_label = self.number(rows)
            yield Label(css_class, left - 8, middle + 2.5, rows_label)
            yield Label(f"big {css_class}", right + 11, middle + 3, self.number(rows * picture.size))
            top += rows * step + 1.5

    def area(self, picture: Area) -> Iterator[Shape]:
        """A narrow part is drawn wider than it is, so that its number fits."""
        shares = [math.sqrt(width) + 2 for width in picture.widths]
        left = 16.0
        yield Label("big", 8, 51, str(picture.side))
        for part, (width, share) in enumerate(zip(picture.widths, shares, strict=True), 1):
            css_class = f"part-{part}"
            if part == 2:
                css_class += " other"
            drawn_width = 100 * share / sum(shares)
            yield Stroke(f"field {css_class}", _box(left, 26, drawn_width, 44))
            yield Label(f"big {css_class}", left + drawn_width / 2, 21, self.number(width))
            yield Label(f"big {css_class}", left + drawn_width / 2, 52, self.number(width * picture.side))
            left += drawn_width

    def wheel(self, picture: Wheel) -> Iterator[Shape]:
        """Each stop has its last digit, and beside it the first two powers that end so."""
        turn = len(picture.digits)
        yield Stroke("axis", _circle(_MIDDLE_X, _MIDDLE_Y, 23))
        yield Label("", _MIDDLE_X, _MIDDLE_Y + 2.5, f"×{picture.base} ↻")
        for stop, digit in enumerate(picture.digits):
            across = math.sin(math.tau * stop / turn)
            down = -math.cos(math.tau * stop / turn)
            x = _MIDDLE_X + 23 * across
            y = _MIDDLE_Y + 23 * down
            yield Stroke(f"stop part-{stop + 1}", _circle(x, y, 8))
            yield Label(f"big part-{stop + 1}", x, y + 3.4, str(digit))
            powers = [str(written(picture.base, Operation.POWER, stop + 1 + lap * turn)) for lap in range(2)]
            yield Label(f"part-{stop + 1}", x + 22 * across, y + 13 * down + 2.5, " ".join(powers))

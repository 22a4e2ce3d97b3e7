"""A board: which digit each square shows, and so what each square is called."""

import hashlib
import re
import string
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from trainer.engine.geometry import BIT, cells
from trainer.engine.table import ALL_SIGNS, read_signs
from trainer.paths import PUZZLES
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _
from trainer.text.typed import DASHES, plain

ROWS = "abcdefghkm"
MAX_BOARD_CHARACTERS = 20_000
# Cyrillic letters that look like row letters, in either case.
_LOOK_ALIKES = str.maketrans("авьсенкм", "abbcehkm")
_SQUARE = re.compile(rf"([{ROWS}])\s*([0-9])")
_AS_STORED = re.compile(r"[a-hkm][0-9](?:,[a-hkm][0-9])*")
_JOINING_WORDS = ("and", "to", "и", "на")
_GRID_LINE = re.compile(r"\w?[0-9]+\w?")
# A spreadsheet may write 7 as 7.0.
_POINT_ZERO = re.compile(r"(?<=[0-9])\.0+(?![0-9.])")
_LONE_DIGIT = re.compile(r"\b[0-9]\b")
_COLUMN_NUMBERS = "12345678910"


def latin(text: str) -> str:
    """Lower-case text in which Cyrillic look-alikes have become row letters."""
    return plain(text).lower().translate(_LOOK_ALIKES)


def read_square(text: str) -> str:
    """The name of one typed square, such as `f2`. Anything else is an InputError."""
    match = _SQUARE.fullmatch(latin(text).strip())
    if not match:
        raise InputError(
            _("“{text}” is not a square. Write a row letter (a–h, k, m) and a digit, like f2.", text=excerpt(text))
        )
    return match[1] + match[2]


def read_squares(text: str) -> list[str]:
    """The squares in a typed list, pair or move, in order."""
    if _AS_STORED.fullmatch(text):
        return text.split(",")
    # “f2g3” is two squares, and “f 2” is one.
    spaced = re.sub(r"(?<=[0-9])(?=[^\W\d])", " ", plain(text))
    joined = re.sub(r"(?<!\w)([^\W\d])\s+(?=[0-9])", r"\1", spaced)
    words = re.split(rf"[{DASHES}\s,;.+&>→]+", joined)
    return [read_square(word) for word in words if word and word.lower() not in _JOINING_WORDS]


def digit(square: str) -> int:
    """The digit that a square shows, which is part of its name."""
    return int(square[1])


@dataclass(frozen=True)
class Board:
    """A 10 × 10 grid whose rows each hold every digit once. `digits` lists them from row a to row m.

    `signs` are the operations that count on it. With the grid, they decide which moves there are.
    """

    digits: str
    signs: str = ALL_SIGNS

    def __post_init__(self) -> None:
        if len(self.digits) != 100:
            raise InputError(_("A board has 100 digits, not {count}.", count=len(self.digits)))
        for row in reversed(ROWS):
            _check_row(row, self.row(row))

    @classmethod
    def standard(cls) -> "Board":
        """The reconstruction that ships with the trainer."""
        return _standard()

    @classmethod
    def parse(cls, text: str) -> "Board":
        """Read ten lines of ten digits: row m on top, unless the lines carry their row letters."""
        return cls(_read_grid(text))

    def __str__(self) -> str:
        return "\n".join(f"{row} {' '.join(self.row(row))}" for row in reversed(ROWS))

    def limited_to(self, signs: str) -> "Board":
        """The same grid, on which only these operations count."""
        return board_of(self.digits, read_signs(signs))

    @property
    def is_limited(self) -> bool:
        """Whether some operation does not count on this board."""
        return self.signs != ALL_SIGNS

    def row(self, letter: str) -> str:
        """The ten digits of a row, from left to right."""
        start = ROWS.index(letter) * 10
        return self.digits[start : start + 10]

    @cached_property
    def fingerprint(self) -> str:
        """A short hash of the grid and any limit on signs. It names the folder of the board's packs."""
        identity = self.digits
        if self.is_limited:
            identity += self.signs
        return hashlib.sha256(identity.encode()).hexdigest()[:12]

    @property
    def symmetric(self) -> bool:
        """Whether the board looks the same after a half turn."""
        return self.digits == self.digits[::-1]

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of the square on each cell."""
        return tuple(ROWS[cell // 10] + shown for cell, shown in enumerate(self.digits))

    @cached_property
    def cell(self) -> dict[str, int]:
        """The cell of each square, by the square's name."""
        return {name: cell for cell, name in enumerate(self.names)}

    def mask(self, squares: list[str] | tuple[str, ...]) -> int:
        """Some squares as a set of cells, with one bit for each."""
        return sum(BIT[self.cell[square]] for square in set(squares))

    def squares(self, mask: int) -> list[str]:
        """The names of the squares in a set of cells, sorted."""
        return sorted(self.names[cell] for cell in cells(mask))


@cache
def _standard() -> Board:
    text = (PUZZLES / "boards" / "standard.txt").read_text(encoding="utf-8")
    return board_of(_read_grid(text))


@lru_cache(maxsize=64)
def board_of(digits: str, signs: str = ALL_SIGNS) -> Board:
    """The one shared Board for a stored grid, so that its look-ups are built once."""
    return Board(digits, signs)


class _GridLine(NamedTuple):
    # Empty if the line carries no row letter.
    letter: str
    digits: str


def _read_grid(text: str) -> str:
    """The 100 digits, from row a to row m, of ten lines. Row m is on top, unless the lines carry their letters."""
    if len(text) > MAX_BOARD_CHARACTERS:
        raise InputError(_("This is too long to be a board: over {limit} characters.", limit=MAX_BOARD_CHARACTERS))
    lines = _grid_lines(text)
    letters = [line.letter for line in lines]
    order = list(reversed(ROWS))
    if sorted(letters) == list(ROWS):
        order = letters
    for row, line in zip(order, lines, strict=False):
        _check_row(line.letter or row, line.digits)
    missing = [row for row in ROWS if row not in letters]
    if any(letters) and missing:
        raise InputError(_("Row {row} is missing. The rows are a–h, k and m.", row=missing[-1]))
    if len(lines) != 10:
        raise InputError(_("A board has 10 rows of digits; this has {count}.", count=len(lines)))
    line_of_row = dict(zip(order, lines, strict=True))
    return "".join(line_of_row[row].digits for row in ROWS)


def _check_row(row: str, digits: str) -> None:
    """Raise an InputError unless a row holds every digit once."""
    if len(digits) != 10:
        raise InputError(_("Row {row} should have 10 digits; it has {count}.", row=row, count=len(digits)))
    if missing := sorted(set(string.digits) - set(digits)):
        raise InputError(_("Row {row} has no {digit}. Each row holds every digit once.", row=row, digit=missing[0]))


def _grid_lines(text: str) -> list[_GridLine]:
    """The rows of the grid, without the titles, rules and column numbers around it."""
    lines = []
    for typed in text.splitlines():
        if line := _read_line(typed):
            lines.append(line)
    # Above ten rows, one more that is no row of this board is a date or column numbers.
    if len(lines) == 11:
        top = lines[0]
        is_unlike_the_rest = bool(lines[1].letter) or len(top.digits) != 10
        if not top.letter and is_unlike_the_rest:
            return lines[1:]
    return lines


def _read_line(typed: str) -> _GridLine | None:
    """One row of the grid, or None for a line that is something else. A mistyped row is an InputError."""
    packed = re.sub(r"[\W_]", "", _POINT_ZERO.sub("", latin(typed)))
    if packed.lstrip(string.ascii_lowercase) == _COLUMN_NUMBERS:
        return None
    digit_count = sum(character in string.digits for character in packed)
    without_letters = packed.strip(ROWS)
    if _GRID_LINE.fullmatch(packed) and digit_count >= 5 and digit_count == len(without_letters):
        return _GridLine(_row_letter(packed), without_letters)
    is_mostly_digits = digit_count >= 8 and len(packed) <= 12
    if is_mostly_digits or len(_LONE_DIGIT.findall(typed)) >= 8:
        raise InputError(
            _("The row “{text}” should hold ten digits, and a row letter from a–h, k, m.", text=excerpt(typed))
        )
    return None


def _row_letter(packed: str) -> str:
    for end in (packed[0], packed[-1]):
        if end in ROWS:
            return end
    return ""

"""A board: which digit each square shows, and so what each square is called."""

import hashlib
import re
import string
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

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
_GRID_LINE = re.compile(r"(\w?)([0-9]+)(\w?)")


def latin(text: str) -> str:
    """Lower-case text in which Cyrillic look-alikes have become row letters."""
    return plain(text).lower().translate(_LOOK_ALIKES)


def read_square(text: str) -> str:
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
    spaced = re.sub(r"(?<=[0-9])(?=[^\W\d])", " ", plain(text))
    joined = re.sub(r"(?<!\w)([^\W\d])\s+(?=[0-9])", r"\1", spaced)
    words = re.split(rf"[{DASHES}\s,;.+&>→]+", joined)
    return [read_square(word) for word in words if word and word.lower() not in ("and", "to", "и", "на")]


def digit(square: str) -> int:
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
        if len(text) > MAX_BOARD_CHARACTERS:
            raise InputError(_("This is too long to be a board: over {limit} characters.", limit=MAX_BOARD_CHARACTERS))
        lines = _grid_lines(text)
        labels = [label for label, _digits in lines]
        order = labels if sorted(labels) == list(ROWS) else list(reversed(ROWS))
        for place, (label, digits) in enumerate(lines[:10]):
            _check_row(label or order[place], digits)
        if any(labels) and (missing := [row for row in ROWS if row not in labels]):
            raise InputError(_("Row {row} is missing. The rows are a–h, k and m.", row=missing[-1]))
        if len(lines) != 10:
            raise InputError(_("A board has 10 rows of digits; this has {count}.", count=len(lines)))
        rows = {row: digits for row, (_label, digits) in zip(order, lines, strict=True)}
        return cls("".join(rows[row] for row in ROWS))

    def __str__(self) -> str:
        return "\n".join(f"{row} {' '.join(self.row(row))}" for row in reversed(ROWS))

    def limited_to(self, signs: str) -> "Board":
        """The same grid, on which only these operations count."""
        return board_of(self.digits, read_signs(signs))

    @property
    def is_limited(self) -> bool:
        return self.signs != ALL_SIGNS

    def row(self, letter: str) -> str:
        start = ROWS.index(letter) * 10
        return self.digits[start : start + 10]

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256((self.digits + self.signs * self.is_limited).encode()).hexdigest()[:12]

    @property
    def symmetric(self) -> bool:
        """Whether the board looks the same after a half turn."""
        return self.digits == self.digits[::-1]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(ROWS[cell // 10] + shown for cell, shown in enumerate(self.digits))

    @cached_property
    def cell(self) -> dict[str, int]:
        return {name: cell for cell, name in enumerate(self.names)}

    def mask(self, squares: list[str] | tuple[str, ...]) -> int:
        return sum(BIT[self.cell[square]] for square in set(squares))

    def squares(self, mask: int) -> list[str]:
        return sorted(self.names[cell] for cell in cells(mask))


@cache
def _standard() -> Board:
    return board_of(Board.parse((PUZZLES / "boards" / "standard.txt").read_text(encoding="utf-8")).digits)


@lru_cache(maxsize=64)
def board_of(digits: str, signs: str = ALL_SIGNS) -> Board:
    """The one shared Board for a stored grid, so that its look-ups are built once."""
    return Board(digits, signs)


def _check_row(row: str, digits: str) -> None:
    if len(digits) != 10:
        raise InputError(_("Row {row} should have 10 digits; it has {count}.", row=row, count=len(digits)))
    if missing := sorted(set("0123456789") - set(digits)):
        raise InputError(_("Row {row} has no {digit}. Each row holds every digit once.", row=row, digit=missing[0]))


def _grid_lines(text: str) -> list[tuple[str, str]]:
    """Each row's letter (or "") and digits, without the titles, rules and column numbers around the grid."""
    found: list[tuple[str, str]] = []
    for line in text.splitlines():
        # A spreadsheet may write 7 as 7.0.
        packed = re.sub(r"[\W_]", "", re.sub(r"(?<=[0-9])\.0+(?![0-9.])", "", latin(line)))
        if packed.lstrip(string.ascii_lowercase) == "12345678910":
            continue
        match = _GRID_LINE.fullmatch(packed)
        count = sum(c in "0123456789" for c in packed)
        if match and count >= 5 and count == len(packed.strip(ROWS)):
            found.append((packed[0] if packed[0] in ROWS else packed[-1] * (packed[-1] in ROWS), packed.strip(ROWS)))
        elif (count >= 8 and len(packed) <= 12) or len(re.findall(r"\b[0-9]\b", line)) >= 8:
            raise InputError(
                _("The row “{text}” should hold ten digits, and a row letter from a–h, k, m.", text=excerpt(line))
            )
    # Above ten rows, one more that is no row of this board is a date or column numbers.
    if len(found) == 11 and not found[0][0] and (found[1][0] or len(found[0][1]) != 10):
        return found[1:]
    return found

"""What a strategy's picture shows. `trainer/web/drawing/pictures.py` draws them."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class TenFrames:
    """Counters in frames of ten: `first` of one colour, and then `second` of another."""

    name: ClassVar[str] = "ten-frames"
    first: int
    second: int


@dataclass(frozen=True)
class NumberLine:
    """Jumps from each stop to the next."""

    name: ClassVar[str] = "number-line"
    stops: tuple[int, ...]


@dataclass(frozen=True)
class Array:
    """Rows of `size` dots, split into parts of so many rows."""

    name: ClassVar[str] = "array"
    size: int
    parts: tuple[int, ...]
    # The last part is crossed out, and not added.
    takes_away: bool = False
    # The number of rows is what is asked.
    hides_rows: bool = False


@dataclass(frozen=True)
class Area:
    """A rectangle of height `side`, cut into parts of these widths."""

    name: ClassVar[str] = "area"
    side: int
    widths: tuple[int, ...]


@dataclass(frozen=True)
class Wheel:
    """The last digits of the powers of `base`, which go round."""

    name: ClassVar[str] = "wheel"
    base: int
    exponent: int

    @property
    def digits(self) -> list[int]:
        """One turn of the wheel, from the first power."""
        return list(dict.fromkeys(pow(self.base, exponent, 10) for exponent in range(1, 5)))


Picture = TenFrames | NumberLine | Array | Area | Wheel

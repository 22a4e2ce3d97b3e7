"""The appendix table, computed from the rule for sums, and the simplest sum for each of its entries."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from trainer.text.errors import InputError, excerpt
from trainer.text.translation import Phrase, _

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISED = str.maketrans("0123456789", SUPERSCRIPTS)
_LONGEST_POWER_SHOWN = 99_999


class Operation(StrEnum):
    """One of the five operations of the game. Its value is the sign that is stored."""

    ADD = "+"
    SUBTRACT = "-"
    MULTIPLY = "*"
    DIVIDE = ":"
    POWER = "^"


ALL_SIGNS = "".join(Operation)
_AS_TYPED = str.maketrans("−–—x×·х/÷", "---****::", " ,")
_AS_PRINTED = str.maketrans("-*:", "−×÷")


def read_signs(typed: str) -> str:
    """Read a typed limit on the operations, such as `+-`, and put its signs in the order of ALL_SIGNS."""
    signs = set(typed.lower().translate(_AS_TYPED))
    if not signs or not signs <= set(ALL_SIGNS):
        raise InputError(_("“{text}” is not a list of signs. Choose from + - * : ^.", text=excerpt(typed)))
    return "".join(sign for sign in ALL_SIGNS if sign in signs)


def printed_signs(signs: str) -> str:
    """A limit on the operations as a school book prints it, such as `+ − ×`."""
    return " ".join(signs).translate(_AS_PRINTED)


OPERATION_NAMES = {
    Operation.ADD: _("addition"),
    Operation.SUBTRACT: _("subtraction"),
    Operation.MULTIPLY: _("multiplication"),
    Operation.DIVIDE: _("division"),
    Operation.POWER: _("a power"),
}


@dataclass(frozen=True, slots=True)
class Sum:
    """One operation and its stated result. With `tail`, the result is only the end of a long power."""

    left: int
    operation: Operation
    right: int
    result: int
    tail: bool = False
    # The zeros that stand between the dots and the result, as in …024.
    zeros: int = 0

    def __str__(self) -> str:
        return f"{self.left}{self.operation}{self.right}={self.written_result('...')}"

    @property
    def result_digits(self) -> str:
        """The digits of the result, with any zeros that were written in front of a tail."""
        return "0" * self.zeros + str(self.result)

    def written_result(self, dots: str = "…") -> str:
        """The right side of the equation, which begins with dots if it is only a tail."""
        if self.tail:
            return dots + self.result_digits
        return self.result_digits

    @property
    def is_true(self) -> bool:
        """Whether the equation holds. For a power, the last digits of the value are enough."""
        if self.operation is Operation.POWER:
            # Any tail of a power will do, so only as many digits as were written are worked out.
            return bool(pow(self.left, self.right, 10 ** len(self.result_digits)) == self.result)
        return work_out(self.left, self.operation, self.right) == self.result

    @property
    def is_whole(self) -> bool:
        """Whether the result is the exact value."""
        if self.operation is Operation.POWER and self.left > 1 and self.right > self.result.bit_length():
            return False
        return work_out(self.left, self.operation, self.right) == self.result

    def expression(self) -> Phrase:
        """The left side as a school book prints it."""
        return written(self.left, self.operation, self.right)

    def shown(self) -> Phrase:
        """The whole equation as a school book prints it."""
        return Phrase("{left} = {right}", {"left": self.expression(), "right": self.written_result()})


def written(a: int, operation: Operation, b: int) -> Phrase:
    """Two numbers and an operation as a school book prints them, in the reader's language."""
    match operation:
        case Operation.ADD:
            return Phrase("{a} {sign} {b}", {"a": a, "sign": "+", "b": b})
        case Operation.SUBTRACT:
            return Phrase("{a} {sign} {b}", {"a": a, "sign": "−", "b": b})
        case Operation.MULTIPLY:
            return _("{a} × {b}", a=a, b=b)
        case Operation.DIVIDE:
            return _("{a} ÷ {b}", a=a, b=b)
        case Operation.POWER:
            return Phrase("{a}{b}", {"a": a, "b": str(b).translate(_RAISED)})


def work_out(a: int, operation: Operation, b: int) -> int | None:
    """The value of a sum, or None where the game gives it none. Keep exponents small."""
    match operation:
        case Operation.ADD:
            return a + b
        case Operation.SUBTRACT if a >= b:
            return a - b
        case Operation.MULTIPLY:
            return a * b
        case Operation.DIVIDE if b != 0 and a % b == 0:
            return a // b
        case Operation.POWER if a != 0 or b != 0:
            return int(a**b)
    return None


class TableEntry(NamedTuple):
    """A pair of digits, smaller first, and a digit that it may or may not reach."""

    low: int
    high: int
    target: int

    @classmethod
    def of(cls, first: int, second: int, target: int) -> "TableEntry":
        """The entry for two ring digits, in either order, and a target digit."""
        return cls(min(first, second), max(first, second), target)

    @classmethod
    def from_key(cls, key: str) -> "TableEntry":
        """The entry that three digits name, such as `239`. Anything else is an InputError."""
        if not (len(key) == 3 and key.isascii() and key.isdigit()):
            raise InputError(_("There is no such entry in the table."))
        return cls.of(*map(int, key))

    @property
    def key(self) -> str:
        """The entry's three digits, by which it is stored and linked to."""
        return f"{self.low}{self.high}{self.target}"

    @property
    def simplest(self) -> Sum | None:
        """The sum that a child would choose, or None if the pair does not reach the target."""
        return _sums(self.low, self.high, ALL_SIGNS).get(self.target)

    def simplest_with(self, signs: str) -> Sum | None:
        """The simplest sum that uses one of these signs, or None if there is none."""
        return _sums(self.low, self.high, signs).get(self.target)

    def sum_with(self, signs: str) -> Sum:
        """The simplest sum, where there is known to be one."""
        return _sums(self.low, self.high, signs)[self.target]

    def effort(self, signs: str) -> tuple[int, int, int]:
        """A key that sorts entries by how readily a child finds their sums. The entry must have a sum."""
        simplest = self.sum_with(signs)
        return _effort(simplest.left, simplest.operation, simplest.right)

    @property
    def needs_power(self) -> bool:
        """Whether the entry is red: a power reaches it, and nothing else does."""
        return self.simplest is not None and self.simplest.operation is Operation.POWER


def _effort(a: int, operation: Operation, b: int) -> tuple[int, int, int]:
    """A key that sorts sums from the easiest to find.

    A child reaches for a power last, and otherwise for the rings' own digits and the earliest operation learnt.
    """
    if operation is Operation.POWER:
        return 1000, a + 2 * b, 0
    difficulty = list(Operation).index(operation)
    tens = a // 10 + b // 10
    if tens > 0:
        difficulty += 3 + tens // 3
    return difficulty, a + b, -a


def _numbers_ending_in(low: int, high: int) -> list[tuple[int, int]]:
    """The pairs of numbers worth trying that end in these two digits, in either order."""
    # Two-digit numbers reach everything: the largest one needed is 90 in 90:10, and powers repeat every four steps.
    numbers: list[tuple[int, int]] = []
    for left_digit, right_digit in {(low, high), (high, low)}:
        numbers += product(range(left_digit, 100, 10), range(right_digit, 30, 10))
    return numbers


@cache
def _sums(low: int, high: int, signs: str) -> dict[int, Sum]:
    """The simplest sum for each digit that a pair of digits reaches with these signs."""
    operations = [operation for operation in Operation if operation in signs]
    candidates = [(a, operation, b) for (a, b), operation in product(_numbers_ending_in(low, high), operations)]
    candidates.sort(key=lambda candidate: _effort(*candidate))
    simplest: dict[int, Sum] = {}
    for a, operation, b in candidates:
        value = work_out(a, operation, b)
        if value is None or value % 10 in simplest:
            continue
        last_digit = value % 10
        if value > _LONGEST_POWER_SHOWN:
            simplest[last_digit] = Sum(left=a, operation=operation, right=b, result=last_digit, tail=True)
        else:
            simplest[last_digit] = Sum(left=a, operation=operation, right=b, result=value)
    return simplest


def simplest_sum(first: int, second: int, target: int) -> Sum | None:
    """The sum that a child would choose for two ring digits and a target digit, or None if there is none."""
    check_digits(first, second, target)
    return TableEntry.of(first, second, target).simplest


def digits_reached(pair: tuple[int, int], signs: str) -> list[int]:
    """The digits that a pair of digits reaches with these signs, in order."""
    return sorted(_sums(min(pair), max(pair), signs))


def check_digits(*digits: int) -> None:
    """Raise an InputError unless every number is from 0 to 9."""
    for digit in digits:
        if digit not in range(10):
            raise InputError(_("“{text}” is not a digit from 0 to 9.", text=digit))


# Every pair of digits, smaller first.
PAIRS = list(combinations_with_replacement(range(10), 2))


@cache
def all_entries() -> tuple[TableEntry, ...]:
    """Every entry of the table that has a sum, in order."""
    entries = []
    for low, high in PAIRS:
        for target in digits_reached((low, high), ALL_SIGNS):
            entries.append(TableEntry(low, high, target))
    return tuple(entries)


def appendix_table(signs: str = ALL_SIGNS) -> dict[tuple[int, int], dict[str, list[int]]]:
    """For each pair of digits, those it reaches by + − × : (`black`) and those it reaches only by a power (`red`)."""
    table: dict[tuple[int, int], dict[str, list[int]]] = {pair: {"black": [], "red": []} for pair in PAIRS}
    for entry in all_entries():
        simplest = entry.simplest_with(signs)
        if simplest is None:
            continue
        colours = table[entry.low, entry.high]
        if simplest.operation is Operation.POWER:
            colours["red"].append(entry.target)
        else:
            colours["black"].append(entry.target)
    return table

"""The appendix table, computed from the rule for sums, and the simplest sum for each of its entries."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import product
from typing import NamedTuple

from trainer.text.errors import InputError, excerpt
from trainer.text.translation import Phrase, _

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISED = str.maketrans("0123456789", SUPERSCRIPTS)
_LONGEST_POWER_SHOWN = 99_999


class Operation(StrEnum):
    ADD = "+"
    SUBTRACT = "-"
    MULTIPLY = "*"
    DIVIDE = ":"
    POWER = "^"


ALL_SIGNS = "".join(Operation)
_AS_TYPED = str.maketrans("−–—x×·х/÷", "---****::", " ,")


def read_signs(typed: str) -> str:
    """A limit on the operations, such as `+-`, in the order of ALL_SIGNS."""
    signs = set(typed.lower().translate(_AS_TYPED))
    if not signs or not signs <= set(ALL_SIGNS):
        raise InputError(_("“{text}” is not a list of signs. Choose from + - * : ^.", text=excerpt(typed)))
    return "".join(sign for sign in ALL_SIGNS if sign in signs)


def printed_signs(signs: str) -> str:
    return " ".join(signs).translate(str.maketrans("-*:", "−×÷"))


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
    # Those that stand between the dots and the result, as in …024.
    zeros: int = 0

    def __str__(self) -> str:
        return f"{self.left}{self.operation}{self.right}={'...' * self.tail}{self.result_digits}"

    @property
    def result_digits(self) -> str:
        return "0" * self.zeros + str(self.result)

    @property
    def is_true(self) -> bool:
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
        return Phrase(
            "{left} = {right}", {"left": self.expression(), "right": f"{'…' * self.tail}{self.result_digits}"}
        )


def written(a: int, operation: Operation, b: int) -> Phrase:
    match operation:
        case Operation.MULTIPLY:
            return _("{a} × {b}", a=a, b=b)
        case Operation.DIVIDE:
            return _("{a} ÷ {b}", a=a, b=b)
        case Operation.POWER:
            return Phrase("{a}{b}", {"a": a, "b": str(b).translate(_RAISED)})
    return Phrase("{a} {sign} {b}", {"a": a, "sign": "+" if operation is Operation.ADD else "−", "b": b})


def work_out(a: int, operation: Operation, b: int) -> int | None:
    """The value of a sum, or None where the game gives it none. Keep exponents small."""
    match operation:
        case Operation.ADD:
            return a + b
        case Operation.SUBTRACT:
            return a - b if a >= b else None
        case Operation.MULTIPLY:
            return a * b
        case Operation.DIVIDE:
            return a // b if b and a % b == 0 else None
    return int(a**b) if a or b else None


class TableEntry(NamedTuple):
    """A pair of digits, smaller first, and a digit that it may or may not reach."""

    low: int
    high: int
    target: int

    @classmethod
    def of(cls, first: int, second: int, target: int) -> "TableEntry":
        return cls(min(first, second), max(first, second), target)

    @classmethod
    def from_key(cls, key: str) -> "TableEntry":
        if not (len(key) == 3 and key.isascii() and key.isdigit()):
            raise InputError(_("There is no such entry in the table."))
        return cls.of(*map(int, key))

    @property
    def key(self) -> str:
        return f"{self.low}{self.high}{self.target}"

    @property
    def simplest(self) -> Sum | None:
        return _sums(self.low, self.high, ALL_SIGNS).get(self.target)

    def simplest_with(self, signs: str) -> Sum | None:
        return _sums(self.low, self.high, signs).get(self.target)

    def sum_with(self, signs: str) -> Sum:
        """The simplest sum, where there is known to be one."""
        return _sums(self.low, self.high, signs)[self.target]

    def effort(self, signs: str) -> tuple[int, int, int]:
        """Sorts facts by how readily a child finds their sums."""
        found = self.sum_with(signs)
        return _effort(found.left, found.operation, found.right)

    @property
    def needs_power(self) -> bool:
        """Whether the entry is red: a power reaches it, and nothing else does."""
        return self.simplest is not None and self.simplest.operation is Operation.POWER


def _effort(a: int, operation: Operation, b: int) -> tuple[int, int, int]:
    """A child reaches for a power last, and otherwise for the rings' own digits and the earliest operation learnt."""
    if operation is Operation.POWER:
        return 1000, a + 2 * b, 0
    tens = a // 10 + b // 10
    order = list(Operation).index(operation)
    return 3 * (tens > 0) + order + tens // 3, a + b, -a


@cache
def _sums(low: int, high: int, signs: str) -> dict[int, Sum]:
    # Two-digit numbers reach everything: the largest one needed is 90 in 90:10, and powers repeat every four steps.
    pairs = [(a, b) for x, y in {(low, high), (high, low)} for a, b in product(range(x, 100, 10), range(y, 30, 10))]
    tries = sorted(((a, op, b) for a, b in pairs for op in Operation if op in signs), key=lambda parts: _effort(*parts))
    found: dict[int, Sum] = {}
    for a, operation, b in tries:
        value = work_out(a, operation, b)
        if value is not None and value % 10 not in found:
            long = value > _LONGEST_POWER_SHOWN
            found[value % 10] = Sum(a, operation, b, value % 10 if long else value, long)
    return found


def simplest_sum(first: int, second: int, target: int) -> Sum | None:
    """The sum that a child would choose for two ring digits and a target digit, or None if there is none."""
    check_digits(first, second, target)
    return TableEntry.of(first, second, target).simplest


def digits_reached(pair: tuple[int, int], signs: str) -> list[int]:
    return sorted(_sums(min(pair), max(pair), signs))


def check_digits(*digits: int) -> None:
    for digit in digits:
        if digit not in range(10):
            raise InputError(_("“{text}” is not a digit from 0 to 9.", text=digit))


PAIRS = [(low, high) for low in range(10) for high in range(low, 10)]


@cache
def all_facts() -> tuple[TableEntry, ...]:
    """Every entry of the table."""
    return tuple(TableEntry(low, high, target) for low, high in PAIRS for target in sorted(_sums(low, high, ALL_SIGNS)))


def appendix_table(signs: str = ALL_SIGNS) -> dict[tuple[int, int], dict[str, list[int]]]:
    """For each pair of digits, those it reaches by + − × : (`black`) and those it reaches only by a power (`red`)."""
    table: dict[tuple[int, int], dict[str, list[int]]] = {pair: {"black": [], "red": []} for pair in PAIRS}
    for fact in all_facts():
        if found := fact.simplest_with(signs):
            table[fact.low, fact.high]["red" if found.operation is Operation.POWER else "black"].append(fact.target)
    return table

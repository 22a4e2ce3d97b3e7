"""A fact, such as 7 × 8, and a first guess at how hard it is."""

import re
from functools import lru_cache
from typing import NamedTuple

from trainer.engine.table import Operation, Sum, TableEntry, work_out, written
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import Phrase, _

_WRITTEN = re.compile(r"([0-9]{1,3})([-+*:^])([0-9]{1,3})")
_PRINTED = str.maketrans("-*:", "−×÷")
_LARGEST_NUMBER = 999


class Fact(NamedTuple):
    """Two numbers and an operation, in the order in which they are asked."""

    left: int
    operation: Operation
    right: int

    def __str__(self) -> str:
        return f"{self.left}{self.operation}{self.right}"

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(text: str) -> "Fact":
        """Read a fact as it is stored, such as `7*8`."""
        parts = _WRITTEN.fullmatch(text)
        if parts is None or not Fact(int(parts[1]), Operation(parts[2]), int(parts[3])).has_result:
            raise InputError(_("“{text}” is not a sum with a whole result, like 7*8.", text=excerpt(text)))
        return Fact(int(parts[1]), Operation(parts[2]), int(parts[3]))

    @classmethod
    def in_sum(cls, equation: Sum) -> "Fact | None":
        """Return the fact that an equation is about, true or not. `3 − 12` and `7 : 2` are about none."""
        fact = cls(equation.left, equation.operation, equation.right)
        if max(fact.left, fact.right) > _LARGEST_NUMBER or not fact.has_result:
            return None
        return fact

    @property
    def is_power(self) -> bool:
        """Whether it is a power, of which only the last digit is asked."""
        return self.operation is Operation.POWER

    @property
    def has_result(self) -> bool:
        """Whether the game gives it a value."""
        if self.is_power:
            return bool(self.left or self.right)
        return work_out(*self) is not None

    @property
    def result(self) -> int:
        """Its value, or for a power the last digit of that."""
        if self.is_power:
            return pow(self.left, self.right, 10)
        return work_out(*self) or 0

    @property
    def key(self) -> str:
        """The name under which it is followed. Turning + or × round makes no new fact."""
        if self.operation in "+*" and self.left > self.right:
            return str(self.turned)
        return str(self)

    @property
    def turned(self) -> "Fact":
        """The same fact with its numbers swapped, where the operation allows that."""
        if self.operation in "+*":
            return Fact(self.right, self.operation, self.left)
        return self

    @property
    def is_trivial(self) -> bool:
        """Whether a rule gives it at once, as with × 1, + 0, 6 : 6 and 1³."""
        match self.operation:
            case Operation.ADD:
                return 0 in (self.left, self.right)
            case Operation.SUBTRACT:
                return self.right in (0, self.left)
            case Operation.DIVIDE:
                return self.result <= 1 or self.right == 1
        return min(self.left, self.right) <= 1

    @property
    def entry(self) -> TableEntry:
        """The entry of the table that makes it a hop."""
        return TableEntry.of(self.left % 10, self.right % 10, self.result % 10)

    @property
    def equation(self) -> Sum:
        """The true equation. A power has only its last digit."""
        is_cut_short = self.is_power and not (self.right < 4 and self.left**self.right < 10)
        return Sum(left=self.left, operation=self.operation, right=self.right, result=self.result, tail=is_cut_short)

    @property
    def question(self) -> Phrase:
        """The left side as a school book prints it, in the reader's language."""
        return written(*self)

    @property
    def heading(self) -> str:
        """The left side in few characters, the same in every language: `7×8`."""
        return str(self).translate(_PRINTED)

    @property
    def difficulty(self) -> float:
        """A first guess at how hard it is, from 0 for a trivial fact to about 5."""
        if self.is_trivial:
            return 0.0
        match self.operation:
            case Operation.ADD:
                return _adding(self.left, self.right)
            case Operation.SUBTRACT:
                return _adding(self.result, self.right) + 0.3
            case Operation.MULTIPLY:
                return _multiplying(self.left, self.right)
            case Operation.DIVIDE:
                return _dividing(self.left, self.right)
        return 3.2 + self.left % 10 / 10 + self.right / 20


def _adding(first: int, second: int) -> float:
    smaller, larger = sorted((first, second))
    difficulty = 0.1 * min(first % 10, second % 10)
    if first == second and first < 10:
        difficulty *= 0.75
    if first % 10 + second % 10 >= 10 and first + second > 10:
        difficulty += 0.5
    if larger >= 10:
        difficulty += 0.2
    if smaller >= 10:
        difficulty += 0.2
    return difficulty + (first + second) / 1000


def _multiplying(first: int, second: int) -> float:
    """The size of a product predicts how long children take over it. Squares and fives are quicker."""
    smaller, larger = sorted((first, second))
    size: float = first * second
    if first % 10 == 0 or second % 10 == 0:
        return 0.8 + size / 1000
    if larger > 12:
        return 2.0 + _multiplying(smaller, larger % 10) / 2 + size / 200
    if first == second or 5 in (first, second):
        size /= 2
    elif larger == 11:
        size /= 3
    return 1.0 + size / 40


def _dividing(number: int, divisor: int) -> float:
    is_half_of_tens = divisor == 2 and number % 20 == 0 and number > 20
    if is_half_of_tens:
        return 0.9 + number / 1000
    return _multiplying(number // divisor, divisor) + 0.3


def plus(left: int, right: int) -> Fact:
    """Return left + right."""
    return Fact(left, Operation.ADD, right)


def minus(left: int, right: int) -> Fact:
    """Return left − right."""
    return Fact(left, Operation.SUBTRACT, right)


def times(left: int, right: int) -> Fact:
    """Return left × right."""
    return Fact(left, Operation.MULTIPLY, right)


def divided(left: int, right: int) -> Fact:
    """Return left : right."""
    return Fact(left, Operation.DIVIDE, right)

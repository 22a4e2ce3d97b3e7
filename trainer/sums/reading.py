"""From what a child typed to one equation, without guessing."""

import re
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from trainer.engine.table import Operation, Sum
from trainer.sums.chains import TooBig, link_value
from trainer.sums.spelling import ENDS_IN, WORD_MARK, tidy
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

MAX_CHARACTERS = 200

_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<word>{WORD_MARK}[0-9]+{WORD_MARK})
      | (?P<grouped>[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+(?![0-9]|[.,][0-9])
                  | [0-9]{{1,3}}(?:\s+[0-9]{{3}})+(?![0-9]|[.,][0-9]))
      | (?P<fraction>[0-9]*(?:[.,][0-9]+)+|[0-9]*\s*[¼-¾⅐-⅞])
      | (?P<digits>[0-9]+)
      | (?P<sign>[-+*:^=()…{ENDS_IN}])
    )""",
    re.VERBOSE,
)
# A side of the equation, with N for a whole number and F for a fraction. E marks one that follows "ends in".
_TERM = r"(?:-?\()*-?…?[NF]\)*"
_SIDE = re.compile(rf"{_TERM}(?:[-+*:^]{_TERM})*|E…?N")
_OPERATOR = re.compile(r"(?<=[NF)])[-+*:^]")


class Unreadable(InputError):
    """What was typed is not one complete equation."""


class NotAllowed(InputError):
    """What was typed is an equation, but outside the game."""


@dataclass(frozen=True)
class Reading:
    """The equation that was typed. Of a chain such as `2^3=2*2*2=8`, it is the first operation and its result."""

    sum: Sum
    # In a chain, the first further link that does not equal the sum's result, as it was read.
    false_link: str | None = None


@dataclass(frozen=True)
class _Side:
    """One side of an equation. `shape` is like `N-N`, and `numbers` are the digits of each N."""

    shape: str
    numbers: list[str]

    @property
    def operators(self) -> list[str]:
        return _OPERATOR.findall(self.shape)

    @property
    def is_tail(self) -> bool:
        """Whether it gives only the end of a number, with dots or with "ends in"."""
        return "…" in self.shape or "E" in self.shape

    @property
    def text(self) -> str:
        """The side written out. Only a tail keeps the zeros in front of a number."""
        template = self.shape.replace("E…", "E").replace("E", "…").replace("N", "{}")
        if self.is_tail:
            return template.format(*self.numbers)
        return template.format(*map(int, self.numbers))


class _Tokens(NamedTuple):
    """A whole equation's shape, such as `N-N=N`, and the digits of its whole numbers."""

    shape: str
    numbers: list[str]


def read_sum(typed: str) -> Sum:
    """The equation that was typed, true or not. Of a chain, its first."""
    return read_chain(typed).sum


def read_chain(typed: str) -> Reading:
    """Read an equation, or a chain of them, true or not. Anything else raises `Unreadable` or `NotAllowed`."""
    if len(typed) > MAX_CHARACTERS:
        raise Unreadable(_("That is too long. Write one short sum, in at most {limit} signs.", limit=MAX_CHARACTERS))
    sides = _sides(tidy(typed))
    expression = next((side for side in sides if side.operators), None)
    result = next((side for side in sides if not side.operators), None)
    if expression is None:
        raise _no_operation()
    _check_numbers(sides)
    if result is None or len(expression.operators) > 1:
        raise _too_many_operations()
    equation = _sum(expression, result)
    _check_tails(sides, result, equation)
    if equation.operation is Operation.POWER and equation.left == equation.right == 0:
        raise NotAllowed(_("0⁰ does not count in this game. A ring on 0 can also be 10 or 20."))
    for side in sides:
        is_further_link = side is not expression and side is not result
        if is_further_link and not _agrees(side, expression, equation):
            return Reading(equation, false_link=side.text)
    return Reading(equation)


def _check_numbers(sides: list[_Side]) -> None:
    """Refuse numbers below zero, and fractions."""
    if any("-" in _OPERATOR.sub("", side.shape) for side in sides):
        raise NotAllowed(_("No numbers below zero here. Take the smaller number from the bigger one."))
    if any("F" in side.shape for side in sides):
        raise NotAllowed(_("Use whole numbers only. A division has to come out exactly."))


def _check_tails(sides: list[_Side], result: _Side, equation: Sum) -> None:
    """Refuse a number that is cut short where it may not be."""
    for side in sides:
        # After a whole result, "ends in" is allowed whatever the operation.
        follows_the_result = side is not result and "E" in side.shape
        may_be_tail = not side.operators and (equation.operation is Operation.POWER or follows_the_result)
        if side.is_tail and not may_be_tail:
            raise NotAllowed(_("Write the whole number. Only the result of a power may be cut short."))


def _sum(expression: _Side, result: _Side) -> Sum:
    left, right = map(int, expression.numbers)
    digits = result.numbers[0]
    zeros = 0
    if result.is_tail:
        zeros = len(digits) - len(str(int(digits)))
    equation = Sum(
        left=left,
        operation=Operation(expression.operators[0]),
        right=right,
        result=int(digits),
        tail=result.is_tail,
        zeros=zeros,
    )
    if equation.is_true and not equation.is_whole:
        # 3⁵ is not 3, so such a sum is written back with its dots.
        return replace(equation, tail=True)
    return equation


def _agrees(link: _Side, expression: _Side, equation: Sum) -> bool:
    """Whether a further link of a chain has the value of its first expression."""
    if not link.operators and equation.operation is Operation.POWER:
        return _sum(expression, link).is_true
    if link.is_tail:
        last_digits = link.numbers[0]
        return bool(equation.result % 10 ** len(last_digits) == int(last_digits))
    try:
        value = link_value(link.text)
        return value is not None and value == link_value(expression.text)
    except TooBig:
        raise _too_many_operations() from None


def _tokens(text: str) -> _Tokens:
    shape = ""
    numbers = []
    place = 0
    while place < len(text):
        token = _TOKEN.match(text, place)
        if token is None:
            raise _unreadable_at(text[place:].strip())
        if token["sign"]:
            shape += token["sign"]
        elif token["fraction"]:
            shape += "F"
        else:
            shape += "N"
            numbers.append(re.sub(r"\D", "", token[0]))
        place = token.end()
    return _Tokens(shape.replace(ENDS_IN, "=E"), numbers)


def _unreadable_at(rest: str) -> Unreadable:
    """The error that names the word or sign at which reading stopped."""
    stray = rest[0]
    if stray in "_.,":
        return _misplaced_sign()
    if word := re.match(r"[^\W\d_]+(?:['’][^\W\d_]+)?", rest):
        stray = word[0]
    return Unreadable(_("I cannot read “{text}”. Use digits, one sign and =.", text=excerpt(stray) or "?"))


def _sides(text: str) -> list[_Side]:
    """The parts of a tidied equation between its = signs. There are at least two, and each is well formed."""
    shape, numbers = _tokens(text)
    if not shape:
        raise Unreadable(_("Type a sum: two numbers with a sign between them, then = and the result."))
    while shape.startswith("(") and shape.endswith(")") and _is_balanced(shape[1:-1]):
        shape = shape[1:-1]
    if re.search("[NF][NF]", shape):
        raise Unreadable(_("Two numbers stand side by side. Put a sign between them, or remove the space."))
    if "=" not in shape:
        if not _OPERATOR.search(shape.rstrip("-+*:^")):
            raise _no_operation()
        raise Unreadable(_("Finish the sum: add = and the result."))
    sides = []
    remaining = iter(numbers)
    for side_shape in shape.split("="):
        if not _SIDE.fullmatch(side_shape) or not _is_balanced(side_shape):
            raise _misplaced_sign()
        side_numbers = list(islice(remaining, side_shape.count("N")))
        sides.append(_Side(side_shape, side_numbers))
    return sides


def _is_balanced(shape: str) -> bool:
    depth = 0
    for sign in shape:
        if sign == "(":
            depth += 1
        elif sign == ")":
            depth -= 1
        if depth < 0:
            return False
    return depth == 0


def _no_operation() -> Unreadable:
    return Unreadable(_("A sum needs two numbers with a sign between them, then = and the result."))


def _misplaced_sign() -> Unreadable:
    return Unreadable(_("Something is missing or extra between the numbers. Check the signs."))


def _too_many_operations() -> NotAllowed:
    return NotAllowed(_("Use just one operation, with one number for each ring."))

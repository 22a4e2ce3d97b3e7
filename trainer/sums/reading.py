"""From what a child typed to one equation, without guessing."""

import re
from dataclasses import dataclass, replace
from itertools import islice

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
    """Not one complete equation."""


class NotAllowed(InputError):
    """An equation, but outside the game."""


@dataclass(frozen=True)
class Reading:
    sum: Sum
    # In a chain, the first further link that does not equal the sum's result, as it was read.
    false_link: str | None = None


@dataclass(frozen=True)
class _Side:
    """`shape` is like `N-N`, and `numbers` are the digits of each N."""

    shape: str
    numbers: list[str]

    @property
    def operators(self) -> list[str]:
        return _OPERATOR.findall(self.shape)

    @property
    def is_tail(self) -> bool:
        return "…" in self.shape or "E" in self.shape

    @property
    def text(self) -> str:
        shape = self.shape.replace("E…", "E").replace("E", "…").replace("N", "{}")
        return shape.format(*(self.numbers if self.is_tail else map(int, self.numbers)))


def read_sum(typed: str) -> Sum:
    """The equation that was typed, true or not. Of a chain, its first."""
    return read_chain(typed).sum


def read_chain(typed: str) -> Reading:
    if len(typed) > MAX_CHARACTERS:
        raise Unreadable(_("That is too long. Write one short sum, in at most {limit} signs.", limit=MAX_CHARACTERS))
    sides = _sides(*_tokens(tidy(typed)))
    expression = next((side for side in sides if side.operators), None)
    result = next((side for side in sides if not side.operators), None)
    if expression is None:
        raise Unreadable(_("A sum needs two numbers with a sign between them, then = and the result."))
    if any("-" in _OPERATOR.sub("", side.shape) for side in sides):
        raise NotAllowed(_("No numbers below zero here. Take the smaller number from the bigger one."))
    if any("F" in side.shape for side in sides):
        raise NotAllowed(_("Use whole numbers only. A division has to come out exactly."))
    if result is None or len(expression.operators) > 1:
        raise NotAllowed(_("Use just one operation, with one number for each ring."))
    found = _sum(expression, result)
    for side in sides:
        # After a whole result, "ends in" is allowed whatever the operation.
        may_be_tail = found.operation is Operation.POWER or (side is not result and "E" in side.shape)
        if side.is_tail and (side.operators or not may_be_tail):
            raise NotAllowed(_("Write the whole number. Only the result of a power may be cut short."))
    if found.operation is Operation.POWER and found.left == found.right == 0:
        raise NotAllowed(_("0⁰ does not count in this game. A ring on 0 can also be 10 or 20."))
    further = [side for side in sides if side is not expression and side is not result]
    return Reading(found, next((side.text for side in further if not _agrees(side, expression, found)), None))


def _sum(expression: _Side, result: _Side) -> Sum:
    left, right = map(int, expression.numbers)
    digits = result.numbers[0]
    zeros = len(digits) - len(str(int(digits))) if result.is_tail else 0
    found = Sum(left, Operation(expression.operators[0]), right, int(digits), result.is_tail, zeros)
    # 3⁵ is not 3, so such a sum is written back with its dots.
    return replace(found, tail=True) if found.is_true and not found.is_whole else found


def _agrees(link: _Side, expression: _Side, found: Sum) -> bool:
    if not link.operators and found.operation is Operation.POWER:
        return _sum(expression, link).is_true
    if link.is_tail:
        return bool(found.result % 10 ** len(link.numbers[0]) == int(link.numbers[0]))
    try:
        value = link_value(link.text)
        return value is not None and value == link_value(expression.text)
    except TooBig:
        raise NotAllowed(_("Use just one operation, with one number for each ring.")) from None


def _tokens(text: str) -> tuple[str, list[str]]:
    """The equation's shape, such as `N-N=N`, and the digits of its whole numbers."""
    shape, numbers, at = "", [], 0
    while at < len(text):
        token = _TOKEN.match(text, at)
        if token is None:
            raise _unreadable_at(text[at:].strip())
        if whole := token["word"] or token["grouped"] or token["digits"]:
            numbers.append(re.sub(r"\D", "", whole))
        shape += token["sign"] or ("N" if whole else "F")
        at = token.end()
    return shape.replace(ENDS_IN, "=E"), numbers


def _unreadable_at(rest: str) -> Unreadable:
    if rest[0] in "_.,":
        return Unreadable(_("Something is missing or extra between the numbers. Check the signs."))
    word = re.match(r"[^\W\d_]+(?:['’][^\W\d_]+)?", rest)
    stray = excerpt(word[0] if word else rest[0]) or "?"
    return Unreadable(_("I cannot read “{text}”. Use digits, one sign and =.", text=stray))


def _sides(shape: str, numbers: list[str]) -> list[_Side]:
    if not shape:
        raise Unreadable(_("Type a sum: two numbers with a sign between them, then = and the result."))
    while shape.startswith("(") and shape.endswith(")") and _balanced(shape[1:-1]):
        shape = shape[1:-1]
    shapes = shape.split("=")
    if re.search("[NF][NF]", shape):
        raise Unreadable(_("Two numbers stand side by side. Put a sign between them, or remove the space."))
    if len(shapes) == 1:
        if not _OPERATOR.search(shape.rstrip("-+*:^")):
            raise Unreadable(_("A sum needs two numbers with a sign between them, then = and the result."))
        raise Unreadable(_("Finish the sum: add = and the result."))
    if not all(_SIDE.fullmatch(side) and _balanced(side) for side in shapes):
        raise Unreadable(_("Something is missing or extra between the numbers. Check the signs."))
    remaining = iter(numbers)
    return [_Side(side, list(islice(remaining, side.count("N")))) for side in shapes]


def _balanced(shape: str) -> bool:
    depth = 0
    for sign in shape:
        depth += (sign == "(") - (sign == ")")
        if depth < 0:
            return False
    return depth == 0

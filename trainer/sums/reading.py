"""From what a child typed to one equation, without guessing."""

import re
import unicodedata

from trainer.engine.table import SUPERSCRIPTS, Operation, Sum
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _
from trainer.text.typed import DASHES, plain

MAX_CHARACTERS = 200

_SIGNS = str.maketrans(
    dict.fromkeys(DASHES + "˗⁃➖", "-")
    | dict.fromkeys("xх×·∙⋅•∗✕✖⨯", "*")
    | dict.fromkeys("/÷∶∕⁄➗", ":")
    | dict.fromkeys("ˆ˄∧↑", "^")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | {"➕": "+", "。": ".", "\ufe0f": ""}
)
_LOWERED = str.maketrans(SUPERSCRIPTS + "⁻", "0123456789-")
_WORDS = [
    (re.compile(pattern), sign)
    for pattern, sign in (
        (r"(?:raised\s*)?to\s*(?:the\s*)?power(?:\s*of)?|в\s*степен[иь]", "^"),
        (r"(?:raised\s*)?to\s*the\s*([0-9]+)\s*(?:st|nd|rd|th)?(?:\s*power)?", r"^\1"),
        (r"во?\s*([0-9]+)\s*(?:-?(?:ой|ей|й))?\s*степени", r"^\1"),
        (r"squared|в\s*квадрате", "^2"),
        (r"cubed|в\s*кубе", "^3"),
        (r"plus|плюс", "+"),
        (r"minus|минус", "-"),
        (r"times|multiplied\s*by|умножить\s*на", "×"),
        (r"divided\s*by|(?:раз|по)?делить\s*на", ":"),
        (r"equals|равно|равняется|будет", "="),
        (r"\*\s*\*", "^"),
        (r"\.{2,}|\. \. \.|⋯", "…"),
    )
]
_TOKEN = re.compile(
    r"""\s*(?:
        (?P<whole>[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9]|[.,][0-9])
                | [0-9]{1,3}(?:\s+[0-9]{3})+(?![0-9]|[.,][0-9]))
      | (?P<fraction>[0-9]*(?:[.,][0-9]+)+|[0-9]*\s*[¼-¾⅐-⅞])
      | (?P<digits>[0-9]+)
      | (?P<sign>[-+*:^=()…])
    )""",
    re.VERBOSE,
)
# A side of the equation, with N for a whole number and F for a fraction.
_TERM = r"(?:-?\()*-?…?[NF]\)*"
_SIDE = re.compile(rf"{_TERM}(?:[-+*:^]{_TERM})*")
_OPERATOR = re.compile(r"(?<=[NF)])[-+*:^]")


class Unreadable(InputError):
    """Not one complete equation."""


class NotAllowed(InputError):
    """An equation, but outside the game."""


def read_sum(typed: str) -> Sum:
    """The equation that was typed, true or not."""
    if len(typed) > MAX_CHARACTERS:
        raise Unreadable(_("That is too long. Write one short sum, in at most {limit} signs.", limit=MAX_CHARACTERS))
    shape, numbers = _tokens(tidy(typed))
    left, right = _sides(shape)
    operators = _OPERATOR.findall(left) + _OPERATOR.findall(right)
    if not operators:
        raise Unreadable(_("A sum needs two numbers with a sign between them, then = and the result."))
    if "-" in _OPERATOR.sub("", f"{left}={right}"):
        raise NotAllowed(_("No numbers below zero here. Take the smaller number from the bigger one."))
    if "F" in shape:
        raise NotAllowed(_("Use whole numbers only. A division has to come out exactly."))
    if len(operators) > 1:
        raise NotAllowed(_("Use just one operation, with one number for each ring."))
    if _OPERATOR.search(right):
        left, right, numbers = right, left, numbers[1:] + numbers[:1]
    found = Sum(numbers[0], Operation(operators[0]), numbers[1], numbers[2], tail="…" in right)
    if "…" in left or (found.tail and found.operation is not Operation.POWER):
        raise NotAllowed(_("Write the whole number. Only the result of a power may be cut short."))
    if found.operation is Operation.POWER and found.left == found.right == 0:
        raise NotAllowed(_("0⁰ does not count in this game. A ring on 0 can also be 10 or 20."))
    return found


def tidy(typed: str) -> str:
    """The text with one spelling for each sign."""
    text = "".join(str(unicodedata.decimal(c, c)) for c in plain(typed).lower())
    for pattern, sign in _WORDS:
        text = pattern.sub(sign, text)
    text = text.translate(_SIGNS)
    text = re.sub(rf"(?:\^\s*)?([⁻{SUPERSCRIPTS}]+)([0-9]?)", _lowered, text)
    return re.sub(r"\.(?=[\s)]*$)", "", " ".join(text.split())).strip()


def _lowered(power: re.Match[str]) -> str:
    # An ordinary digit right after a raised one must not join the exponent.
    return "^" + power[1].translate(_LOWERED) + (power[2] and "_" + power[2])


def _tokens(text: str) -> tuple[str, list[int]]:
    """The equation's shape, such as `N-N=N`, and its whole numbers."""
    shape, numbers, at = "", [], 0
    while at < len(text):
        token = _TOKEN.match(text, at)
        if token is None:
            stray = text[at:].strip()[0]
            if stray in "_.,":
                raise Unreadable(_("Something is missing or extra between the numbers. Check the signs."))
            raise Unreadable(_("I cannot read “{text}”. Use digits, one sign and =.", text=excerpt(stray) or "?"))
        if whole := token["whole"] or token["digits"]:
            numbers.append(int(re.sub(r"\D", "", whole)))
        shape += token["sign"] or ("N" if whole else "F")
        at = token.end()
    return shape, numbers


def _sides(shape: str) -> tuple[str, str]:
    if not shape:
        raise Unreadable(_("Type a sum: two numbers with a sign between them, then = and the result."))
    while shape.startswith("(") and shape.endswith(")") and _balanced(shape[1:-1]):
        shape = shape[1:-1]
    sides = shape.split("=")
    if len(sides) > 2:
        raise Unreadable(_("Use just one = sign."))
    if re.search("[NF][NF]", shape):
        raise Unreadable(_("Two numbers stand side by side. Put a sign between them, or remove the space."))
    if len(sides) == 1 or not sides[1]:
        if not _OPERATOR.search(sides[0].rstrip("-+*:^")):
            raise Unreadable(_("A sum needs two numbers with a sign between them, then = and the result."))
        raise Unreadable(_("Finish the sum: add = and the result."))
    if not all(_SIDE.fullmatch(side) and _balanced(side) for side in sides):
        raise Unreadable(_("Something is missing or extra between the numbers. Check the signs."))
    return sides[0], sides[1]


def _balanced(shape: str) -> bool:
    depth = 0
    for sign in shape:
        depth += (sign == "(") - (sign == ")")
        if depth < 0:
            return False
    return depth == 0

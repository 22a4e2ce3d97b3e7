"""The verdict on a typed sum, and one sentence that says what to do next."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from trainer.engine.table import Operation, Sum, check_digits, work_out, written
from trainer.sums.reading import MAX_CHARACTERS, NotAllowed, Reading, Unreadable, read_chain
from trainer.sums.slips import Slip
from trainer.sums.spelling import ENDS_IN, WORD_MARK, tidy
from trainer.text.translation import Phrase, _
from trainer.text.typed import printable_line

_PRINTED = str.maketrans({"-": "−", "=": " = ", ENDS_IN: " = …", WORD_MARK: ""})
_SLIP_IN_WORKING_OUT = {
    Operation.ADD: Slip.ADD_OR_MULTIPLY,
    Operation.SUBTRACT: Slip.SUBTRACTION,
    Operation.MULTIPLY: Slip.ADD_OR_MULTIPLY,
    Operation.DIVIDE: Slip.DIVISION,
}


class SumVerdict(StrEnum):
    """What a typed sum comes to. They are in order of precedence: the first that fits decides."""

    UNREADABLE = "unreadable"
    NOT_ALLOWED = "not-allowed"
    FALSE = "false"
    WRONG_DIGITS = "wrong-digits"
    WRONG_TARGET = "wrong-target"
    CORRECT = "correct"

    @property
    def costs_a_try(self) -> bool:
        """Whether the sum counts as a wrong answer. One that could not be judged does not."""
        return self in (SumVerdict.FALSE, SumVerdict.WRONG_DIGITS, SumVerdict.WRONG_TARGET)


@dataclass(frozen=True)
class Ruling:
    """A verdict with everything that the trainer keeps about it."""

    verdict: SumVerdict
    read_as: Phrase
    message: Phrase
    sum: Sum | None = None
    slip: Slip | None = None


@dataclass(frozen=True)
class Judgement:
    """The verdict on a sum, the sum as it was read, and what to do next."""

    verdict: SumVerdict
    read_as: str
    message: str


class _Finding(NamedTuple):
    """What is to be said about a sum that could be read."""

    verdict: SumVerdict
    message: Phrase
    slip: Slip | None = None


def check_sum(first: int, second: int, target: int, typed: str) -> Judgement:
    """Judge what was typed for rings on digits `first` and `second` and a square that shows `target`."""
    check_digits(first, second, target)
    ruling = judge(first, second, target, typed)
    return Judgement(ruling.verdict, str(ruling.read_as), str(ruling.message))


def judge(first: int, second: int, target: int, typed: str) -> Ruling:
    """Judge what was typed for two ring digits and a target digit, and name the slip if it is a known one."""
    try:
        reading = read_chain(typed)
    except Unreadable as error:
        return _refusal(SumVerdict.UNREADABLE, printable_line(typed[:MAX_CHARACTERS]), error.phrase)
    except NotAllowed as error:
        printed = tidy(typed).translate(_PRINTED)
        return _refusal(SumVerdict.NOT_ALLOWED, " ".join(printed.split()), error.phrase)
    finding = _examine(reading, first, second, target)
    return Ruling(
        verdict=finding.verdict,
        read_as=reading.sum.shown(),
        message=finding.message,
        sum=reading.sum,
        slip=finding.slip,
    )


def _refusal(verdict: SumVerdict, read_as: str, message: Phrase) -> Ruling:
    return Ruling(verdict=verdict, read_as=Phrase("{text}", {"text": read_as}), message=message)


def _examine(reading: Reading, first: int, second: int, target: int) -> _Finding:
    equation = reading.sum
    if not equation.is_true:
        if _meant_a_power(equation, first, second, target):
            message = _("{sum} is a division. For a power, use the ^ sign.", sum=equation.expression())
            return _false(message, Slip.COLON_FOR_POWER)
        return _why_false(equation)
    if reading.false_link:
        link = reading.false_link.translate(_PRINTED)
        return _false(_("{sum} is not {link}. Every step must be true.", sum=equation.expression(), link=link))
    if not _uses_digits(equation, first, second):
        return _Finding(SumVerdict.WRONG_DIGITS, _which_digits(equation, first, second), Slip.OTHER_DIGITS)
    last_digit = equation.result % 10
    if last_digit != target:
        message = _("True, but it ends in {got}. You need {digit}.", got=last_digit, digit=target)
        return _Finding(SumVerdict.WRONG_TARGET, message)
    return _Finding(SumVerdict.CORRECT, _why_correct(equation, target))


def _false(message: Phrase, slip: Slip | None = None) -> _Finding:
    return _Finding(SumVerdict.FALSE, message, slip)


def _uses_digits(equation: Sum, first: int, second: int) -> bool:
    """Whether the two numbers end in the rings' digits, in either order."""
    return sorted((equation.left % 10, equation.right % 10)) == sorted((first, second))


def _why_correct(equation: Sum, target: int) -> Phrase:
    if equation.tail:
        return _("It ends in {digit}, the digit on the square.", digit=target)
    if equation.result < 10:
        return _("That gives {digit}, the digit on the square.", digit=target)
    return _("{result} ends in {digit}. That is the digit on the square.", result=equation.result, digit=target)


def _meant_a_power(equation: Sum, first: int, second: int, target: int) -> bool:
    """Whether a false division was meant as a power. On a Russian keyboard, the key for ^ types a colon."""
    if equation.operation is not Operation.DIVIDE or equation.left == 0:
        return False
    power = replace(equation, operation=Operation.POWER)
    if not power.is_true:
        return False
    if _uses_digits(power, first, second) and power.result % 10 == target:
        return True
    return power.is_whole and min(power.left, power.right) > 1


def _why_false(equation: Sum) -> _Finding:
    """The likeliest cause of a false equation, and what to do about it."""
    if equation.operation is Operation.POWER:
        return _why_not_that_power(equation)
    expression = equation.expression()
    if equation.operation is Operation.SUBTRACT and equation.left < equation.right:
        message = _("{sum} is below zero: swap the numbers, or add a ten to the first one.", sum=expression)
        return _false(message, Slip.WRONG_WAY_ROUND)
    if equation.operation is Operation.DIVIDE:
        objection = _objection_to_division(equation)
        if objection:
            return _false(objection, Slip.DIVISION)
    value = work_out(equation.left, equation.operation, equation.right)
    if str(value).endswith(str(equation.result)):
        message = _("{sum} ends in {result}, but write its whole result.", sum=expression, result=equation.result)
        return _false(message, Slip.LAST_DIGIT_ONLY)
    message = _("{sum} is not {result}. Work it out once more.", sum=expression, result=equation.result)
    return _false(message, _SLIP_IN_WORKING_OUT[equation.operation])


def _objection_to_division(division: Sum) -> Phrase | None:
    """What is wrong with the numbers of a false division, or None if only its result is."""
    if division.right == 0:
        return _("You cannot divide by 0. A ring on 0 can also be 10 or 20.")
    if work_out(division.right, Operation.DIVIDE, division.left) == division.result:
        return _("{sum} is the wrong way round: put the bigger number first.", sum=division.expression())
    if division.left % division.right != 0:
        return _("{sum} leaves a remainder. Try other numbers or another sign.", sum=division.expression())
    return None


def _why_not_that_power(power: Sum) -> _Finding:
    base = power.left
    exponent = power.right
    if exponent == 0:
        return _false(_("Any number but 0 to the power 0 is 1."), Slip.POWER_CYCLE)
    if power.result == base * exponent:
        message = _(
            "That is {product}. In {sum}, write {a} down {b} times and multiply them all.",
            product=written(base, Operation.MULTIPLY, exponent),
            sum=power.expression(),
            a=base,
            b=exponent,
        )
        return _false(message, Slip.TIMES_FOR_POWER)
    last_digit = power.result % 10
    if pow(base, exponent, 10) == last_digit:
        message = _(
            "{sum} is not {result}, but its last digit is right: write just that.",
            sum=power.expression(),
            result=power.written_result(),
        )
    else:
        message = _(
            "{sum} does not end in {digit}. Multiply by {a} step by step.",
            sum=power.expression(),
            digit=last_digit,
            a=base,
        )
    return _false(message, Slip.POWER_CYCLE)


def _which_digits(equation: Sum, first: int, second: int) -> Phrase:
    """Say which of the rings' digits a true equation has left out."""
    if first == second:
        return _("True, but both numbers must end in {digit}.", digit=first)
    used = (equation.left % 10, equation.right % 10)
    missing = [digit for digit in (first, second) if digit not in used]
    if len(missing) == 1:
        return _("True, but one number must end in {digit}.", digit=missing[0])
    return _("True, but one number must end in {first} and the other in {second}.", first=first, second=second)

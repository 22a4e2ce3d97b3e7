"""The verdict on a typed sum, and one sentence that says what to do next."""

from dataclasses import dataclass, replace
from enum import StrEnum

from trainer.engine.table import Operation, Sum, check_digits, work_out, written
from trainer.sums.reading import MAX_CHARACTERS, NotAllowed, Unreadable, read_chain
from trainer.sums.slips import Slip
from trainer.sums.spelling import ENDS_IN, WORD_MARK, tidy
from trainer.text.translation import Phrase, _

_PRINTED = str.maketrans({"-": "−", "=": " = ", ENDS_IN: " = …", WORD_MARK: ""})


class SumVerdict(StrEnum):
    """In order of precedence: the first that fits decides."""

    UNREADABLE = "unreadable"
    NOT_ALLOWED = "not-allowed"
    FALSE = "false"
    WRONG_DIGITS = "wrong-digits"
    WRONG_TARGET = "wrong-target"
    CORRECT = "correct"

    @property
    def costs_a_try(self) -> bool:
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


def check_sum(first: int, second: int, target: int, typed: str) -> Judgement:
    """Judge what was typed for rings on digits `first` and `second` and a square that shows `target`."""
    check_digits(first, second, target)
    ruling = judge(first, second, target, typed)
    return Judgement(ruling.verdict, str(ruling.read_as), str(ruling.message))


def judge(first: int, second: int, target: int, typed: str) -> Ruling:
    try:
        reading = read_chain(typed)
    except (Unreadable, NotAllowed) as refusal:
        verdict = SumVerdict.UNREADABLE if isinstance(refusal, Unreadable) else SumVerdict.NOT_ALLOWED
        return Ruling(verdict, Phrase("{text}", {"text": _as_read(typed, verdict)}), refusal.phrase)
    stated, verdict, slip = reading.sum, SumVerdict.CORRECT, None
    message = _("{result} ends in {digit}. That is the digit on the square.", result=stated.result, digit=target)
    if stated.result < 10:
        message = _("That gives {digit}, the digit on the square.", digit=target)
    if stated.tail:
        message = _("It ends in {digit}, the digit on the square.", digit=target)
    if not stated.is_true and _meant_a_power(stated, first, second, target):
        message = _("{sum} is a division. For a power, use the ^ sign.", sum=stated.expression())
        verdict, slip = SumVerdict.FALSE, Slip.COLON_FOR_POWER
    elif not stated.is_true:
        verdict, (message, slip) = SumVerdict.FALSE, _why_false(stated)
    elif reading.false_link:
        verdict, link = SumVerdict.FALSE, reading.false_link.translate(_PRINTED)
        message = _("{sum} is not {link}. Every step must be true.", sum=stated.expression(), link=link)
    elif sorted((stated.left % 10, stated.right % 10)) != sorted((first, second)):
        verdict, message, slip = SumVerdict.WRONG_DIGITS, _which_digits(stated, first, second), Slip.OTHER_DIGITS
    elif stated.result % 10 != target:
        verdict = SumVerdict.WRONG_TARGET
        message = _(
            "True, but it ends in {got}. You need {digit}.",
            got=stated.result % 10,
            digit=target,
        )
    return Ruling(verdict, stated.shown(), message, stated, slip)


def _as_read(typed: str, verdict: SumVerdict) -> str:
    if verdict is SumVerdict.NOT_ALLOWED:
        return " ".join(tidy(typed).translate(_PRINTED).split())
    return " ".join("".join(c for c in typed[:MAX_CHARACTERS] if c.isprintable() or c.isspace()).split())


def _meant_a_power(stated: Sum, first: int, second: int, target: int) -> bool:
    """On a Russian keyboard, the key for ^ types a colon."""
    power = replace(stated, operation=Operation.POWER)
    if stated.operation is not Operation.DIVIDE or not stated.left or not power.is_true:
        return False
    fits = sorted((power.left % 10, power.right % 10)) == sorted((first, second)) and power.result % 10 == target
    return fits or (power.is_whole and min(power.left, power.right) > 1)


def _why_false(stated: Sum) -> tuple[Phrase, Slip]:
    a, b, result, left = stated.left, stated.right, stated.result, stated.expression()
    if stated.operation is Operation.POWER:
        return _why_not_that_power(stated)
    if stated.operation is Operation.SUBTRACT and a < b:
        message = _("{sum} is below zero: swap the numbers, or add a ten to the first one.", sum=left)
        return message, Slip.WRONG_WAY_ROUND
    if stated.operation is Operation.DIVIDE:
        if b == 0:
            return _("You cannot divide by 0. A ring on 0 can also be 10 or 20."), Slip.DIVISION
        if a and b % a == 0 and b // a == result:
            return _("{sum} is the wrong way round: put the bigger number first.", sum=left), Slip.DIVISION
        if a % b:
            return _("{sum} leaves a remainder. Try other numbers or another sign.", sum=left), Slip.DIVISION
    value = work_out(a, stated.operation, b)
    if str(value).endswith(str(result)):
        return _("{sum} ends in {result}, but write its whole result.", sum=left, result=result), Slip.LAST_DIGIT_ONLY
    slip = {Operation.SUBTRACT: Slip.SUBTRACTION, Operation.DIVIDE: Slip.DIVISION}.get(stated.operation)
    return _("{sum} is not {result}. Work it out once more.", sum=left, result=result), slip or Slip.ADD_OR_MULTIPLY


def _why_not_that_power(stated: Sum) -> tuple[Phrase, Slip]:
    a, b, result, left = stated.left, stated.right, stated.result, stated.expression()
    if b == 0:
        return _("Any number but 0 to the power 0 is 1."), Slip.POWER_CYCLE
    if result == a * b:
        message = _(
            "That is {product}. In {sum}, write {a} down {b} times and multiply them all.",
            product=written(a, Operation.MULTIPLY, b),
            sum=left,
            a=a,
            b=b,
        )
        return message, Slip.TIMES_FOR_POWER
    if pow(a, b, 10) == result % 10:
        typed = "…" * stated.tail + stated.result_digits
        message = _("{sum} is not {result}, but its last digit is right: write just that.", sum=left, result=typed)
    else:
        message = _(
            "{sum} does not end in {digit}. Multiply by {a} step by step.",
            sum=left,
            digit=result % 10,
            a=a,
        )
    return message, Slip.POWER_CYCLE


def _which_digits(stated: Sum, first: int, second: int) -> Phrase:
    used = (stated.left % 10, stated.right % 10)
    if first == second:
        return _("True, but both numbers must end in {digit}.", digit=first)
    if first in used or second in used:
        return _("True, but one number must end in {digit}.", digit=second if first in used else first)
    return _("True, but one number must end in {first} and the other in {second}.", first=first, second=second)

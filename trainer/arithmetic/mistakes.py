"""Naming the mistake behind a wrong result. Only kinds that chance seldom fits are named."""

from typing import NamedTuple

from trainer.arithmetic.facts import Fact, times
from trainer.arithmetic.strategies import best_strategy
from trainer.engine.table import Operation
from trainer.sums.slips import Slip
from trainer.text.translation import Phrase, _

_ROWS_SHORT = {
    1: _("{answer} is {other}. You need one more {n}."),
    -1: _("{answer} is {other}. That is one {n} too many."),
    2: _("{answer} is {other}. Add {n} twice more."),
    -2: _("{answer} is {other}. Take {n} away twice."),
}


class Mistake(NamedTuple):
    """A kind of mistake, and the sentence that shows it to a child."""

    slip: Slip
    message: Phrase


def mistake_in(fact: Fact, answer: int) -> Mistake | None:
    """Name the mistake in a wrong result, if a strong kind fits."""
    if answer == fact.result:
        return None
    if fact.is_power:
        return _in_a_power(fact, answer)
    for kind in (_rule_for_0_or_1, _other_operation, _neighbour, _carrying, _borrowing, _reversed, _off_by_one):
        if mistake := kind(fact, answer):
            return mistake
    return None


def _in_a_power(fact: Fact, answer: int) -> Mistake | None:
    product = times(fact.left, fact.right)
    if answer != product.result:
        return None
    message = _(
        "{answer} is {other}. A power multiplies {n} by itself.", answer=answer, other=product.question, n=fact.left
    )
    return Mistake(Slip.TIMES_FOR_POWER, message)


def _rule_for_0_or_1(fact: Fact, answer: int) -> Mistake | None:
    if fact.is_trivial and answer in (0, 1, fact.left, fact.right):
        return Mistake(Slip.ZERO_OR_ONE, best_strategy(fact).idea)
    return None


def _other_operation(fact: Fact, answer: int) -> Mistake | None:
    smaller, larger = sorted((fact.left, fact.right))
    for operation in (Operation.ADD, Operation.MULTIPLY, Operation.SUBTRACT):
        other = Fact(fact.left, operation, fact.right)
        if operation is Operation.SUBTRACT:
            other = Fact(larger, operation, smaller)
        if other.result == answer:
            message = _("{answer} is {other}. Look at the sign again.", answer=answer, other=other.question)
            return Mistake(Slip.OTHER_OPERATION, message)
    return None


def _neighbour(fact: Fact, answer: int) -> Mistake | None:
    """One factor is out by one or two."""
    if fact.operation is not Operation.MULTIPLY or fact.is_trivial:
        return None
    for short, sentence in _ROWS_SHORT.items():
        for size, rows in ((fact.left, fact.right), (fact.right, fact.left)):
            other = times(size, rows - short)
            if other.right > 0 and other.result == answer:
                message = Phrase(sentence.text, {"answer": answer, "other": other.question, "n": size})
                return Mistake(Slip.NEIGHBOUR_FACT, message)
    return None


def _carrying(fact: Fact, answer: int) -> Mistake | None:
    smaller, larger = sorted((fact.left, fact.right))
    if fact.operation is Operation.ADD and larger > 10:
        ones = Fact(fact.left % 10, fact.operation, fact.right % 10)
    elif fact.operation is Operation.MULTIPLY and larger > 10 > smaller:
        ones = times(larger % 10, smaller)
    else:
        return None
    if answer != fact.result - ones.result // 10 * 10:
        return None
    return Mistake(Slip.LOST_CARRY, _("{sum} goes past ten. Carry those tens over.", sum=ones.question))


def _borrowing(fact: Fact, answer: int) -> Mistake | None:
    upper = fact.left % 10
    lower = fact.right % 10
    if fact.operation is not Operation.SUBTRACT or upper >= lower:
        return None
    tens = 10 * (fact.left // 10 - fact.right // 10)
    if answer == tens + lower - upper:
        message = _("You took {a} from {b}. It is {b} that must be taken away.", a=upper, b=lower)
        return Mistake(Slip.SMALLER_FROM_LARGER, message)
    if answer == fact.result + 10 and fact.left > 20:
        return Mistake(Slip.LOST_CARRY, _("You borrowed a ten, so one ten fewer is left."))
    return None


def _reversed(fact: Fact, answer: int) -> Mistake | None:
    if answer > 9 and str(answer) == str(fact.result)[::-1]:
        return Mistake(Slip.DIGITS_REVERSED, _("Those are the right digits, the wrong way round."))
    return None


def _off_by_one(fact: Fact, answer: int) -> Mistake | None:
    if abs(answer - fact.result) == 1:
        return Mistake(Slip.OFF_BY_ONE, _("So close! {answer} is just one out.", answer=answer))
    return None

"""Strategies for the last digit of a power."""

from collections.abc import Iterator

from trainer.arithmetic.facts import Fact, minus, times
from trainer.arithmetic.pictures import Wheel
from trainer.arithmetic.strategies.strategy import Strategy
from trainer.text.translation import _, n_


def ways_to_raise(fact: Fact) -> Iterator[Strategy]:
    """Yield the strategies for a power."""
    digit = fact.left % 10
    wheel = Wheel(digit, fact.right)
    turn = len(wheel.digits)
    if fact.right == 0:
        yield Strategy("zero", _("Any number but 0 to the power 0 is 1."), (), wheel)
    elif fact.right == 1:
        yield Strategy("one", _("The power 1 changes nothing."), (), wheel)
    elif fact.left <= 1:
        yield Strategy("same", _("Every power of {n} is {n}.", n=fact.left), (), wheel)
    elif turn == 1:
        idea = _("Multiply by {n} again and again: the last digit stays.", n=digit)
        yield Strategy("stays", idea, _multiplications(digit, 2), wheel)
    else:
        yield _round_the_wheel(wheel)


def _round_the_wheel(wheel: Wheel) -> Strategy:
    turn = len(wheel.digits)
    whole_turns, earlier_stops = divmod(wheel.exponent - 1, turn)
    steps = _multiplications(wheel.base, earlier_stops + 1)
    if not whole_turns:
        return Strategy("multiply-on", _("Multiply by {n}, and keep only the last digit.", n=wheel.base), steps, wheel)
    idea = n_(
        "The last digit comes back after {n} step. Take whole turns off the power.",
        "The last digit comes back after {n} steps. Take whole turns off the power.",
        turn,
    )
    return Strategy("wheel", idea, (minus(wheel.exponent, whole_turns * turn), *steps), wheel)


def _multiplications(digit: int, exponent: int) -> tuple[Fact, ...]:
    """Multiply a digit by itself, going on each time from the last digit alone."""
    if exponent == 1:
        return (times(digit, 1),)
    steps = [times(digit, digit)]
    while len(steps) < exponent - 1:
        steps.append(times(steps[-1].result % 10, digit))
    product = steps[-1].result
    if product >= 10:
        steps.append(minus(product, product - product % 10))
    return tuple(steps)

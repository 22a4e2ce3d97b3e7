"""Reading what a learner types when the sum is given, and only its result is asked."""

from trainer.arithmetic.facts import Fact
from trainer.engine.table import Sum
from trainer.sums.reading import read_sum
from trainer.text.errors import InputError


def bare_result(fact: Fact, typed: str) -> Sum | None:
    """Read a result alone, in digits or in words, as the equation that it makes. Anything else is None."""
    text = typed.strip().removeprefix("=")
    if "=" in text or whole_equation(text):
        return None
    # A lead-in such as "Answer:" is read only at the start.
    return whole_equation(f"{fact}={text}") or whole_equation(f"{text}={fact}")


def whole_equation(typed: str) -> Sum | None:
    """Read an equation, true or not. Anything else is None."""
    try:
        return read_sum(typed)
    except InputError:
        return None


def with_left_side(asked: str | None, typed: str) -> str:
    """Write a result that was typed alone as a whole equation. Anything else stays as it was typed."""
    if asked and (equation := bare_result(Fact.parse(asked), typed)):
        return str(equation)
    return typed

"""Strategies for adding and taking away."""

from collections.abc import Iterator

from trainer.arithmetic.facts import Fact, minus, plus, times
from trainer.arithmetic.pictures import NumberLine, Picture, TenFrames
from trainer.arithmetic.strategies.strategy import Strategy
from trainer.text.translation import Phrase, _


def ways_to_add(fact: Fact) -> Iterator[Strategy]:
    """Yield the strategies for an addition."""
    small, large = sorted((fact.left, fact.right))
    picture: Picture = NumberLine((large, fact.result))
    if fact.result <= 20:
        picture = TenFrames(large, small)
    if small == 0:
        yield Strategy("zero", _("Adding 0 changes nothing."), (), picture)
    elif small == 1:
        yield Strategy("next", _("One more is the next number after {n}.", n=large), (), picture)
    elif large % 10 == 0 and small < 10:
        yield Strategy("tens-and-ones", _("The tens stay, and {n} goes in the ones' place.", n=small), (), picture)
    elif large < 10:
        yield from _two_digits_together(small, large, picture)
    elif small < 10:
        yield _ones_onto_tens(small, large, picture)
    else:
        yield _tens_onto_tens(fact.right, fact.left)


def _two_digits_together(small: int, large: int, picture: Picture) -> Iterator[Strategy]:
    if large == small + 1:
        idea = _("Double {n}, and add one more.", n=small)
        yield Strategy("near-double", idea, (plus(small, small), plus(2 * small, 1)), picture)
    if small + large <= 10:
        first = small // 2
        steps = (plus(large, first), plus(large + first, small - first))
        yield Strategy("count-on", _("Start at {n}, the bigger one, and count on.", n=large), steps, picture)
        return
    to_ten = 10 - large
    idea = _("Fill the ten first: {n} is {a} and {b}.", n=small, a=to_ten, b=small - to_ten)
    yield Strategy("make-ten", idea, (plus(large, to_ten), plus(10, small - to_ten)), picture)


def _ones_onto_tens(small: int, large: int, picture: Picture) -> Strategy:
    ones = large % 10
    if ones + small <= 10:
        steps = (plus(ones, small), plus(large - ones, ones + small))
        return Strategy("ones-first", _("Add the ones. Then put the tens back."), steps, picture)
    to_ten = 10 - ones
    idea = _("Fill the ten first: {n} is {a} and {b}.", n=small, a=to_ten, b=small - to_ten)
    return _jumps("make-ten", idea, large, (to_ten, small - to_ten))


def _tens_onto_tens(added: int, start: int) -> Strategy:
    if added % 10:
        tens = added - added % 10
        return _jumps("tens-then-ones", _("Jump the tens first, and then the ones."), start, (tens, added % 10))
    steps = _whole_tens(start, plus(start // 10, added // 10), plus(start - start % 10, added))
    return Strategy("tens-only", _("Only the tens change."), steps, NumberLine((start, start + added)))


def _whole_tens(start: int, tens_counted: Fact, without_ones: Fact) -> tuple[Fact, ...]:
    if start % 10:
        return (without_ones, plus(without_ones.result, start % 10))
    return (tens_counted, times(tens_counted.result, 10))


def _jumps(name: str, idea: Phrase, start: int, jumps: tuple[int, ...]) -> Strategy:
    """Go along the number line. A jump below zero goes back."""
    steps = []
    stops = [start]
    for jump in jumps:
        if jump > 0:
            steps.append(plus(stops[-1], jump))
        else:
            steps.append(minus(stops[-1], -jump))
        stops.append(stops[-1] + jump)
    return Strategy(name, idea, tuple(steps), NumberLine(tuple(stops)))


def ways_to_take_away(fact: Fact) -> Iterator[Strategy]:
    """Yield the strategies for a subtraction."""
    start, _minus, taken = fact
    ones = start % 10
    line = NumberLine((start, fact.result))
    if taken == 0:
        yield Strategy("zero", _("Taking away 0 changes nothing."), (), line)
    elif taken == start:
        yield Strategy("all", _("Take all of it away, and nothing is left."), (), line)
    elif taken >= 10:
        yield _taking_tens(start, taken)
    elif start > 10 and 0 < ones < taken:
        idea = _("Go down to {stop} first: {n} is {a} and {b}.", stop=start - ones, n=taken, a=ones, b=taken - ones)
        yield _jumps("down-to-ten", idea, start, (-ones, ones - taken))
    elif start > 10 and ones > taken:
        steps = (minus(ones, taken), plus(start - ones, ones - taken))
        yield Strategy("ones-first", _("Take away from the ones. Then put the tens back."), steps, line)
    elif start > 10 and ones == 0:
        steps = (minus(10, taken), plus(start - 10, 10 - taken))
        yield Strategy("from-a-ten", _("Take it from the last ten."), steps, line)
    else:
        yield from _within_ten(fact)


def _within_ten(fact: Fact) -> Iterator[Strategy]:
    start, _minus, taken = fact
    if taken in (2, 3) and taken < fact.result and start <= 10:
        yield _jumps("count-back", _("Start at {n}, and count back.", n=start), start, (-1, 1 - taken))
        return
    idea = _("{a} and what make {n}? Try this.", a=taken, n=start)
    yield Strategy("think-adding", idea, (plus(taken, fact.result),), NumberLine((taken, start)))


def _taking_tens(start: int, taken: int) -> Strategy:
    if taken % 10:
        tens = taken - taken % 10
        return _jumps("tens-then-ones", _("Jump the tens first, and then the ones."), start, (-tens, tens - taken))
    steps = _whole_tens(start, minus(start // 10, taken // 10), minus(start - start % 10, taken))
    return Strategy("tens-only", _("Only the tens change."), steps, NumberLine((start, start - taken)))

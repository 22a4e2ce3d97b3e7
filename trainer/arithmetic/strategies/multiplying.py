"""Strategies for multiplying and dividing."""

from collections.abc import Iterator

from trainer.arithmetic.facts import Fact, divided, minus, plus, times
from trainer.arithmetic.patterns import LARGEST_TABLE
from trainer.arithmetic.pictures import Area, Array, Picture
from trainer.arithmetic.strategies.strategy import Strategy
from trainer.text.translation import _

# The numbers of rows that are split into two easy parts.
_SPLITS = {7: (5, 2), 8: (5, 3), 12: (10, 2)}
# And those that are one row more than an easy number.
_ONE_MORE = (3, 6, 11)


def ways_to_multiply(fact: Fact) -> Iterator[Strategy]:
    """Yield the strategies for a product. Either number may count the rows."""
    small, large = sorted((fact.left, fact.right))
    if small == 0:
        yield Strategy("zero", _("Times 0 means none at all, so it is 0."), (), _rows_of(large, 0))
    elif small == 1:
        yield Strategy("one", _("Times 1 is just one row, so the number stays."), (), _rows_of(large, 1))
    elif large > LARGEST_TABLE:
        yield _by_area(small, large)
    elif 10 in (small, large):
        yield _tens(fact.result // 10)
    else:
        for size, rows in dict.fromkeys([(fact.left, fact.right), (fact.right, fact.left)]):
            yield from _by_rows(size, rows)


def _rows_of(size: int, rows: int) -> Picture:
    if size > LARGEST_TABLE:
        return Area(rows, (size,))
    return Array(size, (rows,))


def _so_many_rows(size: int, rows: int) -> Fact:
    if rows == 2:
        return plus(size, size)
    return times(size, rows)


def _tens(count: int) -> Strategy:
    steps: tuple[Fact, ...] = (_so_many_rows(10, count - 1), plus(10 * count - 10, 10))
    if count == 2:
        steps = (plus(10, 10),)
    return Strategy("tens", _("Each row is ten. Count them in tens."), steps, Array(10, (count - 1, 1)))


def _by_rows(size: int, rows: int) -> Iterator[Strategy]:
    if rows == 2:
        idea = _("Two rows of {n}: double it.", n=size)
        yield Strategy(f"double-{size}", idea, (plus(size, size),), Array(size, (1, 1)))
        return
    if rows in (4, 8):
        half = _so_many_rows(size, rows // 2)
        steps = (half, plus(half.result, half.result))
        idea = _("Find half of the rows, and double that.")
        yield Strategy(f"doubling-{size}", idea, steps, Array(size, (rows // 2, rows // 2)))
    if rows == 5:
        steps = (times(size, 10), divided(size * 10, 2))
        idea = _("Five rows are half of ten rows.")
        yield Strategy(f"half-of-ten-{size}", idea, steps, Array(size, (5, 5), takes_away=True))
    if rows == 9:
        steps = (times(size, 10), minus(size * 10, size))
        idea = _("Take ten rows of {n}, and leave one out.", n=size)
        yield Strategy(f"one-fewer-{size}", idea, steps, Array(size, (9, 1), takes_away=True))
    if rows in _SPLITS:
        yield _split(size, *_SPLITS[rows])
    yield _one_more_row(size, rows)


def _split(size: int, upper: int, lower: int) -> Strategy:
    steps = (times(size, upper), times(size, lower), plus(size * upper, size * lower))
    idea = _("Split the rows into {a} and {b}.", a=upper, b=lower)
    return Strategy(f"split-{size}", idea, steps, Array(size, (upper, lower)))


def _one_more_row(size: int, rows: int) -> Strategy:
    fewer = _so_many_rows(size, rows - 1)
    return Strategy(
        name=f"one-more-{size}",
        idea=_("Start from {sum}, and add one more row.", sum=fewer.question),
        steps=(fewer, plus(fewer.result, size)),
        picture=Array(size, (rows - 1, 1)),
        from_neighbour=rows not in _ONE_MORE and size != rows,
    )


def _by_area(side: int, length: int) -> Strategy:
    ones = length % 10
    tens = length - ones
    if ones == 0:
        steps: tuple[Fact, ...] = (times(tens // 10, side), times(tens // 10 * side, 10))
        return Strategy("tens", _("Multiply the tens. The 0 stays on the end."), steps, Area(side, (tens,)))
    steps = (times(tens, side), times(ones, side), plus(tens * side, ones * side))
    return Strategy("area", _("Split {n} into {a} and {b}.", n=length, a=tens, b=ones), steps, Area(side, (tens, ones)))


def ways_to_divide(fact: Fact) -> Iterator[Strategy]:
    """Yield the strategies for a division."""
    number, _by, divisor = fact
    if number == 0:
        yield Strategy("zero", _("There is nothing to share, so it is 0."), (), _rows_of(divisor, 0))
    elif divisor == 1:
        yield Strategy("one", _("Dividing by 1 changes nothing."), (), _rows_of(number, 1))
    elif fact.result == 1:
        yield Strategy("itself", _("A number goes into itself just once."), (), _rows_of(number, 1))
    elif fact.result <= LARGEST_TABLE or fact.result % 10 == 0:
        yield _think_times(number, divisor)
    else:
        yield _by_sharing_parts(number, divisor)


def _think_times(number: int, divisor: int) -> Strategy:
    rows = number // divisor
    picture: Picture = Array(divisor, (rows,), hides_rows=True)
    if max(rows, divisor) > LARGEST_TABLE:
        picture = Area(divisor, (rows,))
    idea = _("Dividing undoes times. Find the product of {a} that makes {n}.", a=divisor, n=number)
    return Strategy("think-times", idea, (times(divisor, rows),), picture)


def _by_sharing_parts(number: int, divisor: int) -> Strategy:
    tens, ones = divmod(number // divisor, 10)
    first = divided(10 * tens * divisor, divisor)
    second = divided(ones * divisor, divisor)
    idea = _("Split {n} into {a} and {b}.", n=number, a=first.left, b=second.left)
    return Strategy("split", idea, (first, second, plus(10 * tens, ones)), Area(divisor, (10 * tens, ones)))

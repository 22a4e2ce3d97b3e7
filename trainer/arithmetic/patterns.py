"""What is followed of a sum: the fact itself, or in an open topic its pattern, such as "with a carry"."""

from functools import cache, lru_cache
from itertools import product

from trainer.arithmetic.facts import Fact, divided, minus, plus, times
from trainer.engine.table import Operation
from trainer.text.translation import Phrase, _

LARGEST_TABLE = 12
# A pattern's key begins with its topic's.
PATTERNS = {
    "add-100/plain": _("adding with no carry"),
    "add-100/carry": _("adding with a carry"),
    "sub-100/plain": _("taking away with no borrowing"),
    "sub-100/borrow": _("taking away with borrowing"),
    "times-100/plain": _("two digits times one, with no carry"),
    "times-100/carry": _("two digits times one, with a carry"),
    "div-100/plain": _("dividing each digit"),
    "div-100/split": _("dividing by splitting"),
    "powers/stay": _("powers whose last digit stays"),
    "powers/swap": _("powers whose last digits swap"),
    "powers/round": _("powers that go round in four"),
}
_POWER_PATTERNS = dict.fromkeys((0, 1, 5, 6), "powers/stay") | dict.fromkeys((4, 9), "powers/swap")


@lru_cache(maxsize=8192)
def followed_as(fact: Fact) -> str | None:
    """Return the key under which answers to a sum are followed, or None if it is outside every topic."""
    match fact.operation:
        case Operation.ADD:
            return _addition(fact)
        case Operation.SUBTRACT:
            return _subtraction(fact)
        case Operation.MULTIPLY:
            return _multiplication(fact)
        case Operation.DIVIDE:
            return _division(fact)
    if fact.is_trivial:
        return None
    return _POWER_PATTERNS.get(fact.left % 10, "powers/round")


def _addition(fact: Fact) -> str | None:
    smaller, larger = sorted((fact.left, fact.right))
    if fact.result <= 10 or (smaller > 0 and fact.result < 20):
        return fact.key
    if fact.is_trivial or fact.result > 100:
        return None
    if smaller % 10 + larger % 10 >= 10:
        return "add-100/carry"
    return "add-100/plain"


def _subtraction(fact: Fact) -> str | None:
    if fact.left <= 10 or (fact.left < 20 and 0 < fact.right < 10):
        return fact.key
    if fact.is_trivial or fact.left > 100:
        return None
    if fact.right % 10 > fact.left % 10:
        return "sub-100/borrow"
    return "sub-100/plain"


def _multiplication(fact: Fact) -> str | None:
    smaller, larger = sorted((fact.left, fact.right))
    if smaller >= 1 and larger <= LARGEST_TABLE:
        return fact.key
    if not (2 <= smaller <= 9 and larger < 100):
        return None
    if smaller * (larger % 10) >= 10:
        return "times-100/carry"
    return "times-100/plain"


def _division(fact: Fact) -> str | None:
    if 2 <= fact.right <= LARGEST_TABLE and 1 <= fact.result <= LARGEST_TABLE:
        return fact.key
    if fact.is_trivial or fact.right > 9 or fact.left > 100:
        return None
    if fact.left // 10 % fact.right:
        return "div-100/split"
    return "div-100/plain"


def sums_of(key: str) -> tuple[Fact, ...]:
    """List the sums that are asked for a key: a fact's one, or a pattern's many."""
    if key in PATTERNS:
        return _sums_by_pattern()[key]
    return (Fact.parse(key),)


@cache
def example_of(key: str) -> Fact:
    """Return the sum that stands for a key on a page. For a pattern it is one of middling difficulty."""
    in_order = sorted(sums_of(key), key=lambda fact: fact.difficulty)
    return in_order[len(in_order) // 2]


def name_of(key: str) -> Phrase:
    """Return what a page calls a fact or a pattern."""
    if key in PATTERNS:
        return PATTERNS[key]
    return Fact.parse(key).question


@cache
def _sums_by_pattern() -> dict[str, tuple[Fact, ...]]:
    candidates = []
    for larger, smaller in product(range(21, 100), range(3, 80)):
        if smaller < larger and smaller % 10 not in (0, larger % 10):
            candidates += [plus(larger, smaller), minus(larger, smaller)]
    for larger, smaller in product(range(13, 50), range(2, 8)):
        if larger * smaller < 100 and larger % 10:
            candidates += [times(larger, smaller), divided(larger * smaller, smaller)]
    candidates += [Fact(base, Operation.POWER, exponent) for base, exponent in product(range(2, 10), repeat=2)]
    return {key: tuple(fact for fact in candidates if followed_as(fact) == key) for key in PATTERNS}

"""The appendix table, laid out for a page."""

from functools import cache

from trainer.engine.table import PAIRS, TableEntry


@cache
def row(first: int, second: int) -> list[TableEntry | None]:
    """For each digit from 0 to 9, the pair's entry, if it reaches that digit."""
    facts = (TableEntry.of(first, second, target) for target in range(10))
    return [fact if fact.simplest else None for fact in facts]


def rows() -> list[tuple[int, int, list[TableEntry | None]]]:
    return [(low, high, row(low, high)) for low, high in PAIRS]

"""The appendix table, laid out for a page."""

from functools import cache

from trainer.engine.table import ALL_SIGNS, PAIRS, TableEntry, digits_reached


@cache
def row(first: int, second: int) -> list[TableEntry | None]:
    """For each digit from 0 to 9, the pair's entry, if it reaches that digit."""
    entries: list[TableEntry | None] = [None] * 10
    for target in digits_reached((first, second), ALL_SIGNS):
        entries[target] = TableEntry.of(first, second, target)
    return entries


def rows() -> list[tuple[int, int, list[TableEntry | None]]]:
    """List each pair of digits with its row."""
    return [(low, high, row(low, high)) for low, high in PAIRS]

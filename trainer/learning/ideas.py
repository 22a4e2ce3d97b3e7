"""Groups of the table's entries that are taught together. The path and practice both choose by them."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from trainer.engine.table import Operation, Sum, TableEntry, all_entries
from trainer.text.translation import Phrase, _


class Idea(NamedTuple):
    """An idea's title, and the test of whether a sum shows it."""

    title: Phrase
    is_shown_by: Callable[[Sum], bool]


IDEAS = {
    "adding": Idea(_("Adding"), lambda sum_: sum_.operation is Operation.ADD and sum_.result < 10),
    "carrying": Idea(_("Adding past ten"), lambda sum_: sum_.operation is Operation.ADD and sum_.result >= 10),
    "taking-away": Idea(_("Taking away"), lambda sum_: sum_.operation is Operation.SUBTRACT and sum_.left < 10),
    "borrowing": Idea(_("Borrowing a ten"), lambda sum_: sum_.operation is Operation.SUBTRACT and sum_.left >= 10),
    "times": Idea(_("Times"), lambda sum_: sum_.operation is Operation.MULTIPLY),
    "dividing": Idea(_("Dividing"), lambda sum_: sum_.operation is Operation.DIVIDE),
    "powers": Idea(_("Powers"), lambda sum_: sum_.operation is Operation.POWER),
}


@cache
def entries_of_idea(idea: str, signs: str) -> tuple[TableEntry, ...]:
    """The entries of the table whose simplest sum shows an idea. A key, such as `235`, stands for that one entry."""
    if idea not in IDEAS:
        return (TableEntry.from_key(idea),)
    entries = []
    for entry in all_entries():
        simplest = entry.simplest_with(signs)
        if simplest and IDEAS[idea].is_shown_by(simplest):
            entries.append(entry)
    return tuple(entries)

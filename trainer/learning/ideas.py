"""Groups of facts that are taught together. The path and practice both choose by them."""

from collections.abc import Callable
from functools import cache

from trainer.engine.table import Operation, Sum, TableEntry, all_facts
from trainer.text.translation import Phrase, _

IDEAS: dict[str, tuple[Phrase, Callable[[Sum], bool]]] = {
    "adding": (_("Adding"), lambda one: one.operation is Operation.ADD and one.result < 10),
    "carrying": (_("Adding past ten"), lambda one: one.operation is Operation.ADD and one.result >= 10),
    "taking-away": (_("Taking away"), lambda one: one.operation is Operation.SUBTRACT and one.left < 10),
    "borrowing": (_("Borrowing a ten"), lambda one: one.operation is Operation.SUBTRACT and one.left >= 10),
    "times": (_("Times"), lambda one: one.operation is Operation.MULTIPLY),
    "dividing": (_("Dividing"), lambda one: one.operation is Operation.DIVIDE),
    "powers": (_("Powers"), lambda one: one.operation is Operation.POWER),
}


@cache
def facts_of_idea(idea: str, signs: str) -> tuple[TableEntry, ...]:
    """Those whose simplest sum shows the idea. A fact's key, such as `235`, stands for that one fact."""
    if idea not in IDEAS:
        return (TableEntry.from_key(idea),)
    return tuple(fact for fact in all_facts() if (found := fact.simplest_with(signs)) and IDEAS[idea][1](found))

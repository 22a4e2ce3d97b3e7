"""The table of digits as pages show it: whole, coloured by mastery, or one pair's row."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from trainer.engine.table import TableEntry
from trainer.learning.mastery import MASTERY_NAMES, MasteryLevel
from trainer.text.translation import _
from trainer.web.drawing import table
from trainer.web.drawing.cached import cached_url_for


class EntryLink(NamedTuple):
    """An entry in the whole table. `label` is what a screen reader says."""

    digit: int
    css_class: str
    url: str
    label: str


class TableRow(NamedTuple):
    """A pair of digits, and for each digit from 0 to 9 its entry, if the pair makes that digit."""

    low: int
    high: int
    links: list[EntryLink | None]


@dataclass(frozen=True)
class HeatMapView:
    """The whole table coloured by mastery. The legend names each level that is in use."""

    legend: dict[MasteryLevel, str]
    rows: list[TableRow]


@dataclass(frozen=True)
class PairRowView:
    """The entries of one pair of digits."""

    entries: list[TableEntry]
    has_powers: bool


def reference_rows() -> list[TableRow]:
    """Lay out the table with a link from each entry to a sample sum. Those that need a power are marked."""
    by_power = str(_("a power"))

    def link(entry: TableEntry) -> EntryLink:
        css_class = ""
        label = _entry_label(entry)
        if entry.needs_power:
            css_class = "power"
            label += f", {by_power}"
        url = cached_url_for("reference.table", fact=entry.key)
        return EntryLink(digit=entry.target, css_class=css_class, url=url, label=label)

    return _rows(link)


def heat_map_view(levels: Mapping[TableEntry, MasteryLevel], url: str, shown: Collection[str]) -> HeatMapView:
    """Colour the table by mastery. In `url`, KEY stands for an entry's three digits and PAIR for the first two."""
    legend = {level: str(name) for level, name in MASTERY_NAMES.items() if level in shown}

    def link(entry: TableEntry) -> EntryLink:
        level = levels.get(entry, MasteryLevel.UNSEEN)
        key = entry.key
        return EntryLink(
            digit=entry.target,
            css_class=f"mastery-{level}",
            url=url.replace("KEY", key).replace("PAIR", key[:2]),
            label=f"{_entry_label(entry)}: {legend.get(level, '')}",
        )

    return HeatMapView(legend, _rows(link))


def pair_row_view(first: int, second: int) -> PairRowView:
    """List the digits that a pair can make."""
    entries = [entry for entry in table.row(first, second) if entry]
    return PairRowView(entries, has_powers=any(entry.needs_power for entry in entries))


def _entry_label(entry: TableEntry) -> str:
    return f"{entry.low}, {entry.high} → {entry.target}"


def _rows(link: Callable[[TableEntry], EntryLink]) -> list[TableRow]:
    rows = []
    for low, high, entries in table.rows():
        links: list[EntryLink | None] = [None] * len(entries)
        for entry in entries:
            if entry:
                links[entry.target] = link(entry)
        rows.append(TableRow(low, high, links))
    return rows

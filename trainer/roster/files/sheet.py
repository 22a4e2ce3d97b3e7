"""A sheet of text, and the limits on how much a file may hold."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.text.typed import tidy_name

MB = 1024 * 1024
MAX_FILE_BYTES = 1 * MB
MAX_UNPACKED_BYTES = 20 * MB
MAX_SHEETS = 50
# Rows and columns count only where they hold something: spreadsheets format empty cells to the very edge.
MAX_ROWS = 5_000
MAX_COLUMNS = 256
# Time and memory follow these more closely than they follow bytes.
MAX_PARTS = 1_000
MAX_XML_TAGS = 300_000
MAX_SCANNED_CELLS = 3_000_000

Row = list[str]


@dataclass(frozen=True, slots=True)
class Sheet:
    """Rows of tidied cells, without empty rows or empty cells at a row's end. Text is one sheet with no title."""

    title: str
    rows: list[Row]
    # The places in `rows` of those that a filter hides.
    hidden: frozenset[int] = frozenset()


class RawRow(NamedTuple):
    """A row as a reader found it in the file."""

    cells: Row
    is_hidden: bool = False


def too_much() -> InputError:
    """The error for a file that is over one of the limits which a teacher cannot see."""
    return InputError(_("This workbook holds too much to read. Copy the part you need into a new file."))


def check_sheet_count(count: int) -> None:
    """Raise an InputError if a workbook has too many sheets."""
    if count > MAX_SHEETS:
        raise InputError(_("This workbook has over {limit} sheets. Keep only the one you need.", limit=MAX_SHEETS))


class Collector:
    """Gathers the sheets of one file, against one allowance for all of them."""

    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self._cells = 0
        self._characters = 0

    def add(self, title: str, rows: Iterable[RawRow]) -> None:
        """Tidy a sheet's rows and keep the sheet, unless there is nothing in it."""
        kept: list[Row] = []
        hidden = set()
        for raw in rows:
            self._count(raw.cells)
            row = _tidied(raw.cells)
            if not row:
                continue
            if raw.is_hidden:
                hidden.add(len(kept))
            kept.append(row)
            if len(kept) > MAX_ROWS:
                raise InputError(_("This has over {limit} rows. Keep only the ones you need.", limit=MAX_ROWS))
        if kept:
            self.sheets.append(Sheet(tidy_name(title), kept, frozenset(hidden)))
        check_sheet_count(len(self.sheets))

    def _count(self, cells: Row) -> None:
        self._cells += len(cells) + 1
        # One long shared string can stand in any number of cells.
        self._characters += sum(map(len, cells))
        if self._cells > MAX_SCANNED_CELLS or self._characters > MAX_FILE_BYTES:
            raise too_much()


def _tidied(cells: Row) -> Row:
    """A row with each cell tidied, and without the empty cells at its end."""
    if not any(cells):
        return []
    row = list(cells)
    for column, cell in enumerate(cells):
        # Most cells may be empty, and tidying them all would be slow.
        if cell:
            row[column] = tidy_name(cell)
    while row and not row[-1]:
        row.pop()
    if len(row) > MAX_COLUMNS:
        raise InputError(_("This has over {limit} columns. Keep only the ones you need.", limit=MAX_COLUMNS))
    return row


def single_sheet(rows: Iterable[RawRow]) -> list[Sheet]:
    """The sheets of a format that has none of its own: one without a title, or none if the rows are empty."""
    collector = Collector()
    collector.add("", rows)
    return collector.sheets


def cell_text(value: object) -> str:
    """The text or number in a spreadsheet's cell, with 7.0 as 7. Anything else, such as a date, is empty."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, str | int | float):
        return str(value)
    return ""

"""Which class each row of a list is in: by its columns, or else by the last title above it."""

import re
from typing import NamedTuple

from trainer.roster.files.sheet import Row
from trainer.roster.lists.cells import class_in_title
from trainer.roster.lists.entry import MAX_NAME
from trainer.roster.lists.grid import cell_at, filled_cells
from trainer.roster.lists.headings import columns_headed


class _ClassColumns(NamedTuple):
    """The columns that name a class, its year and its letter. A table may lack any of them."""

    name: int | None
    year: int | None
    letter: int | None


def class_of_each(rows: list[Row], header: Row, pupil_rows: list[int]) -> dict[int, list[str]]:
    """The classes of each pupil's row: one name, which is empty if the file does not say, or several."""
    pupils = set(pupil_rows)
    columns = _ClassColumns(
        name=_first_column("class_column", header),
        year=_first_column("year_column", header),
        letter=_first_column("letter_column", header),
    )
    classes = {}
    name = ""
    for place, row in enumerate(rows):
        cells = filled_cells(row)
        if place in pupils:
            # A merged cell names the class only on its first row.
            name = _in_columns(row, header, columns)[:MAX_NAME] or name
            classes[place] = _each_class(name)
        elif len(cells) <= 2:
            name = class_in_title(" ".join(cells)[:MAX_NAME]) or name
    return classes


def _first_column(kind: str, header: Row) -> int | None:
    return next(iter(columns_headed(kind, header)), None)


def _each_class(text: str) -> list[str]:
    """The classes in a text such as “5A and 5B”."""
    if re.search(r"\d.* and .*\d", text):
        return re.split(r",? and |, (?=\d)", text)
    return [text]


def _in_columns(row: Row, header: Row, columns: _ClassColumns) -> str:
    """The class that a row's own cells name. The year is added only to a bare letter."""
    name = ""
    if columns.name == len(header) - 1 and len(row) > len(header):
        # An unquoted comma in a name pushes the rest of its row along.
        name = row[-1]
    elif columns.name is not None:
        name = cell_at(row, columns.name)
    if columns.letter is not None:
        name += cell_at(row, columns.letter)
    is_only_a_letter = len(name) == 1 and name.isalpha()
    if is_only_a_letter and columns.year is not None:
        return cell_at(row, columns.year) + name
    return name

"""Which class each row of a list is in: by its columns, or else by the last title above it."""

import re

from trainer.roster.files.sheet import Row
from trainer.roster.lists.cells import class_in_title
from trainer.roster.lists.entry import MAX_NAME
from trainer.roster.lists.grid import cell_at
from trainer.roster.lists.headings import columns_headed


def class_of_each(rows: list[Row], header: Row, pupil_rows: list[int]) -> dict[int, list[str]]:
    """By row: one name, which is empty if the file does not say, or several."""
    pupils, column = set(pupil_rows), next(iter(columns_headed("class_column", header)), None)
    years, letters = columns_headed("year_column", header)[:1], columns_headed("letter_column", header)[:1]
    names, name = {}, ""
    for place, row in enumerate(rows):
        cells = [cell for cell in row if cell]
        if place in pupils:
            # A merged cell names the class only on its first row.
            name = _in_columns(row, header, column, years, letters)[:MAX_NAME] or name
            names[place] = re.split(r",? and |, (?=\d)", name) if re.search(r"\d.* and .*\d", name) else [name]
        elif len(cells) <= 2:
            name = class_in_title(" ".join(cells)[:MAX_NAME]) or name
    return names


def _in_columns(row: Row, header: Row, column: int | None, years: list[int], letters: list[int]) -> str:
    # An unquoted comma in a name pushes the rest of its row along.
    if column == len(header) - 1:
        column = max(len(header), len(row)) - 1
    name = ("" if column is None else cell_at(row, column)) + "".join(cell_at(row, one) for one in letters)
    is_only_a_letter = len(name) == 1 and name.isalpha()
    return "".join(cell_at(row, one) for one in years if is_only_a_letter) + name

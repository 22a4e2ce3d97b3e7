"""Reading the name in each row, once it is known which columns hold it."""

import re
from dataclasses import replace

from trainer.roster.files.sheet import Row
from trainer.roster.lists.cells import bare, could_be_name, is_aside, is_caption, is_full_name, is_prose, joined
from trainer.roster.lists.entry import Entry, LeftOut
from trainer.roster.lists.grid import SAMPLE_ROWS, cell_at, filled_cells, mostly
from trainer.roster.lists.words import WORDS, is_a

_ROW_NUMBER = re.compile(r"\d+[.)]?")
_FORMULA = re.compile(r"[=+@-]\d.*[-+*/]|=\S*\w")


def read_columns(rows: dict[int, Row], columns: list[int], header: Row) -> list[Entry]:
    """An entry for each row. The rows come by their places in the sheet."""
    body = list(rows.values())
    # Where most rows begin as a summary does, that is their label, and none of them is a summary.
    are_labelled = mostly(WORDS["summary"].match(_opening(row)) for row in body)
    are_numbered = mostly(row[0][:1].isdigit() for row in body if len(row) > 1)
    # Where most names run on into the next cell, so does “Van der Berg, Anna”.
    names_run_on = mostly(len(_name_cells(row, columns, header)) > len(columns) for row in body[:SAMPLE_ROWS])
    entries = []
    for place, row in rows.items():
        name = joined(_name_cells(row, columns, header, names_run_on))
        if are_numbered and not could_be_name(name) and is_full_name(row[0]):
            name = _name_in_place_of_number(row[0])
        entries.append(Entry(place, name, _why_left_out(name, _opening(row), are_labelled)))
    if are_numbered:
        return _without_footers(entries, rows)
    return _without_closing_percents(entries, rows)


def _without_closing_percents(entries: list[Entry], rows: dict[int, Row]) -> list[Entry]:
    """Leave out the last rows of a list if only they have a percent, unless they are spelt like its pupils."""
    with_none = [entry for entry in entries if not _has_percent(rows[entry.row]) and not entry.left_out]
    if 2 * len(with_none) <= len(entries):
        return entries
    spellings = {capitals(entry.name) for entry in with_none}
    marked = []
    for entry in entries:
        if entry.row > with_none[-1].row and not entry.left_out and not _is_spelt_like_a_pupil(entry.name, spellings):
            entry = replace(entry, left_out=LeftOut.NOT_A_PUPIL)
        marked.append(entry)
    return marked


def _without_footers(entries: list[Entry], rows: dict[int, Row]) -> list[Entry]:
    """Leave out the rows below a numbered list that have no number, unless they look like its pupils' rows."""
    numbered = [entry for entry in entries if rows[entry.row][0][:1].isdigit() and not entry.left_out]
    if not numbered:
        return entries
    spellings = {capitals(entry.name) for entry in numbered}
    pupils_have_percents = any(_has_percent(rows[entry.row]) for entry in numbered)
    marked = []
    for entry in entries:
        if entry.row > numbered[-1].row and not entry.left_out:
            has_odd_percent = _has_percent(rows[entry.row]) and not pupils_have_percents
            if has_odd_percent or not _is_spelt_like_a_pupil(entry.name, spellings):
                entry = replace(entry, left_out=LeftOut.NOT_A_PUPIL)
        marked.append(entry)
    return marked


def _has_percent(row: Row) -> bool:
    return any(cell.endswith("%") for cell in row)


def _is_spelt_like_a_pupil(name: str, spellings: set[tuple[bool, ...]]) -> bool:
    spelling = capitals(name)
    return spelling in spellings or (len(spelling) > 1 and spelling[0] and spelling[-1])


def capitals(name: str) -> tuple[bool, ...]:
    """Whether each word of a name begins with a capital."""
    return tuple(word[0].isupper() for word in name.split())


def _opening(row: Row) -> str:
    return filled_cells(row)[0]


def _name_in_place_of_number(cell: str) -> str:
    """The name of a pupil who was typed in without the number that the others have."""
    if is_prose(cell):
        return ""
    return bare(cell)


def _why_left_out(name: str, opening: str, are_labelled: bool) -> LeftOut | None:
    """Why a row holds no pupil, or None if it holds one. `opening` is its first cell that is not empty."""
    if is_a("not_a_pupil", name):
        return LeftOut.NOT_A_PUPIL
    if not _ROW_NUMBER.fullmatch(opening):
        is_summary = not are_labelled and _is_summary(name, opening)
        if is_summary or is_aside(name):
            return LeftOut.NOT_A_PUPIL
    if any(map(str.isalpha, name)) or _FORMULA.match(name):
        return None
    if is_caption(opening):
        return LeftOut.HEADING
    return LeftOut.NO_NAME


def _is_summary(name: str, opening: str) -> bool:
    if name.startswith(opening):
        # A surname in a cell of its own is judged with the rest of its name.
        return bool(WORDS["summary"].match(name))
    return bool(WORDS["summary"].match(opening))


def _name_cells(row: Row, columns: list[int], header: Row, names_run_on: bool = False) -> list[str]:
    cells = [cell_at(row, column) for column in columns]
    if not header or len(columns) != 1:
        return cells
    if names_run_on or " " not in bare(cells[0]):
        cells += _rest_of_name(row, columns[0], header)
    return cells


def _rest_of_name(row: Row, name_column: int, header: Row) -> list[str]:
    """What a merged heading or an unquoted comma has left of a name in the next cells."""
    extra_cells = len(row) - len(header)
    rest = []
    for column in range(name_column + 1, len(row)):
        if cell_at(header, column) and column > name_column + extra_cells:
            break
        cell = row[column]
        if not cell[:1].isupper() or not could_be_name(cell):
            break
        rest.append(cell)
    return rest

"""Which columns of a table make up a pupil's name, by their headings."""

import re

from trainer.roster.files.sheet import Row
from trainer.roster.lists.cells import could_be_name
from trainer.roster.lists.entry import folded, name_words, several_columns
from trainer.roster.lists.grid import SAMPLE_ROWS, cell_at, column_of, filled_cells, mostly
from trainer.roster.lists.headings import is_adult_heading, is_heading, is_name_heading
from trainer.roster.lists.words import WORDS

_MAX_NAME_COLUMNS = 12
_PART_OF_A_NAME = re.compile("fore|first|given|sur|last|family|middle|name|[а-я]+")


def name_columns(header: Row, above_header: Row, body: list[Row]) -> list[list[int]]:
    """The columns that make up a name: one block of them, or several where the list goes on side by side."""
    if sum(map(is_name_heading, header)) > _MAX_NAME_COLUMNS:
        raise several_columns()
    blocks: list[list[int]] = [[]]
    for column, heading in enumerate(header):
        if not is_name_heading(heading) or _is_under_adults(column, above_header):
            continue
        if not any(cell.isalpha() or could_be_name(cell) for cell in column_of(body, column)):
            continue
        # A heading that comes again begins the next block.
        if any(folded(header[earlier]) == folded(heading) for earlier in blocks[-1]):
            blocks.append([])
        blocks[-1].append(column)
    names = []
    for block in blocks:
        if block:
            preferred = _without_legal_names(block, header, body)
            names.append(_in_spoken_order(_without_repeats(preferred, body), header))
    return names


def _in_spoken_order(columns: list[int], header: Row) -> list[int]:
    """The columns, with a middle name straight after the given name, wherever the file has it."""
    middle = [column for column in columns if WORDS["middle_name"].search(header[column])]
    others = [column for column in columns if column not in middle]
    for place, column in enumerate(others, 1):
        if WORDS["given_name"].search(header[column]):
            return others[:place] + middle + others[place:]
    return columns


def _is_under_adults(column: int, above_header: Row) -> bool:
    """Whether a column is one of several under a heading such as “Parent”."""
    # A heading above several columns stands in the first of them.
    headings_so_far = filled_cells(above_header[: column + 1])
    if len(above_header) < 2 or not headings_so_far:
        return False
    heading = headings_so_far[-1]
    return heading != above_header[0] and is_adult_heading(heading) and is_heading(heading)


def _without_repeats(columns: list[int], body: list[Row]) -> list[int]:
    """The columns, less those that only repeat part of a full name beside them."""
    kept = list(columns)
    for column in reversed(columns):
        if any(_is_part_of(body, column, other) for other in kept if other != column):
            kept.remove(column)
    return kept


def _is_part_of(body: list[Row], column: int, other: int) -> bool:
    rows = [row for row in body if cell_at(row, column)]
    if not _is_always_filled(rows, other):
        return False
    return mostly(set(name_words(row[column])) <= set(name_words(row[other])) for row in rows[:SAMPLE_ROWS])


def _without_legal_names(columns: list[int], header: Row, body: list[Row]) -> list[int]:
    """The columns, less such a one as “Legal Forename” where “Preferred Forename” stands beside it."""
    preferred = [column for column in columns if WORDS["preferred"].search(header[column])]
    if not preferred:
        return columns
    best: dict[tuple[str, ...], int] = {}
    for column in columns:
        part = tuple(_PART_OF_A_NAME.findall(folded(header[column])))
        is_better = column in preferred and _is_always_filled(body, column)
        if part not in best or is_better or not _is_always_filled(body, best[part]):
            best[part] = column
    return sorted(best.values())


def _is_always_filled(rows: list[Row], column: int) -> bool:
    return all(cell_at(row, column) for row in rows)

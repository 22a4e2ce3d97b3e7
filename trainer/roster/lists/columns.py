"""Which columns make up a pupil's name, and reading them."""

import re
from itertools import takewhile

from trainer.roster.files.sheet import Row
from trainer.roster.lists.cells import bare, could_be_name, is_aside, is_caption, is_full_name, is_prose, joined
from trainer.roster.lists.entry import Entry, LeftOut, folded, name_words, several_columns
from trainer.roster.lists.grid import SAMPLE_ROWS, cell_at, column_of, mostly
from trainer.roster.lists.headings import is_adult_heading, is_heading, is_name_heading
from trainer.roster.lists.words import WORDS, is_a

_MAX_NAME_COLUMNS = 12


def name_columns(header: Row, groups: Row, body: list[Row]) -> list[list[int]]:
    """The columns that make up a name: one set, or several where the list goes on side by side."""
    if sum(map(is_name_heading, header)) > _MAX_NAME_COLUMNS:
        raise several_columns()
    blocks: list[list[int]] = [[]]
    for column, heading in enumerate(header):
        # A heading above several columns stands in the first of them.
        group = next((cell for cell in reversed(groups[: column + 1]) if cell), "")
        adults = len(groups) > 1 and is_adult_heading(group) and is_heading(group) and group != groups[0]
        lettered = (cell.isalpha() or could_be_name(cell) for cell in column_of(body, column))
        if is_name_heading(heading) and not adults and any(lettered):
            if any(folded(header[earlier]) == folded(heading) for earlier in blocks[-1]):
                blocks.append([])
            blocks[-1].append(column)
    return [_without_repeats(_without_legal_names(block, header, body), body) for block in blocks if block]


def _without_repeats(columns: list[int], body: list[Row]) -> list[int]:
    """Beside a full name, its parts add nothing."""
    kept = list(columns)
    for column in reversed(columns):
        if any(_is_part_of(body, column, other) for other in kept if other != column):
            kept.remove(column)
    return kept


def _is_part_of(body: list[Row], column: int, other: int) -> bool:
    pairs = [(row[column], cell_at(row, other)) for row in body if cell_at(row, column)]
    return all(whole for _part, whole in pairs) and mostly(
        set(name_words(part)) <= set(name_words(whole)) for part, whole in pairs[:SAMPLE_ROWS]
    )


def _without_legal_names(columns: list[int], header: Row, body: list[Row]) -> list[int]:
    """Beside “Preferred Forename”, a pupil's “Legal Forename” adds nothing."""
    best: dict[tuple[str, ...], int] = {}
    for column in columns:
        part = tuple(re.findall("fore|first|given|sur|last|family|middle|name|[а-я]+", folded(header[column])))
        is_preferred = WORDS["preferred"].search(header[column]) and all(cell_at(row, column) for row in body)
        if part not in best or is_preferred or not all(cell_at(row, best[part]) for row in body):
            best[part] = column
    any_preferred = any(WORDS["preferred"].search(header[column]) for column in columns)
    return sorted(best.values()) if any_preferred else columns


def read_columns(rows: dict[int, Row], columns: list[int], header: Row) -> list[Entry]:
    """An entry for each row. The rows come by their places in the sheet."""
    lines = list(rows.values())
    openings = [next(filter(None, row)) for row in lines]
    labelled = mostly(map(WORDS["summary"].match, openings))
    numbered = mostly(row[0][:1].isdigit() for row in lines if len(row) > 1)
    # Where most names run on into the next cell, so does “Van der Berg, Anna”.
    split = mostly(len(_name_cells(row, columns, header)) > len(columns) for row in lines[:SAMPLE_ROWS])
    entries = []
    for (place, row), opening in zip(rows.items(), openings, strict=True):
        name = joined(_name_cells(row, columns, header, split))
        # A pupil typed in without the number that the others have.
        if numbered and not could_be_name(name) and opening == row[0] and is_full_name(opening):
            name = "" if is_prose(opening) else bare(opening)
        counted = re.fullmatch(r"\d+[.)]?", opening) is not None
        # A surname in a cell of its own is judged with the rest of its name.
        summary = not labelled and WORDS["summary"].match(name if name.startswith(opening) else opening)
        left_out = None
        if is_a("not_a_pupil", name) or (not counted and (summary or is_aside(name))):
            left_out = LeftOut.NOT_A_PUPIL
        elif not any(c.isalpha() for c in name) and not re.match(r"[=+@-]\d.*[-+*/]|=\S*\w", name):
            left_out = LeftOut.HEADING if is_caption(opening) else LeftOut.NO_NAME
        entries.append(Entry(place, name, left_out))
    return entries


def _name_cells(row: Row, columns: list[int], header: Row, split: bool = False) -> list[str]:
    cells = [cell_at(row, column) for column in columns]
    if header and len(columns) == 1 and (split or " " not in bare(cells[0])):
        # The rest of a name that a merged heading or an unquoted comma has left in the next cells.
        overflow = columns[0] + len(row) - len(header)
        spill = takewhile(
            lambda c: (not cell_at(header, c) or c <= overflow) and row[c][:1].isupper() and could_be_name(row[c]),
            range(columns[0] + 1, len(row)),
        )
        cells += [row[column] for column in spill]
    return cells

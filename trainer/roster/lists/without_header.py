"""A list with no heading over its names: plain lines, one long line, or bare columns."""

import re
from dataclasses import replace
from itertools import dropwhile

from trainer.roster.files.sheet import Row
from trainer.roster.lists.cells import (
    EMAIL,
    addresses_in,
    bare,
    could_be_name,
    is_aside,
    is_caption,
    is_full_name,
    is_prose,
)
from trainer.roster.lists.columns import read_columns
from trainer.roster.lists.entry import MAX_PUPILS, Entry, several_columns, too_many
from trainer.roster.lists.grid import MAX_TITLE_ROWS, SAMPLE_ROWS, cell_at, column_of, mostly
from trainer.roster.lists.headings import is_adult_heading, is_heading
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _
from trainer.text.typed import DASHES

_INLINE_NUMBERING = re.compile(r"(?:^| )\d{1,3}[.)] ?(?=[^\W\d])")
_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{2,4}"
_TRAILING_DETAIL = re.compile(rf" (?:[{DASHES}] )?\(?(?:{_DATE}|{EMAIL}|\+?\d[\d ()-]{{9,}}).*")


def read_lines(rows: list[Row]) -> tuple[list[int], list[Entry]]:
    """The columns of the names, if there are columns, and the entries."""
    headings = next((row for row in rows[:MAX_TITLE_ROWS] if len(row) > 1 and mostly(map(is_heading, row))), [])
    start = rows.index(headings) + 1 if headings else 0
    untitled = dropwhile(lambda line: _is_title(line[1]), enumerate(rows[start:], start))
    lines = {place: row for place, row in untitled if len(row) > 1 or not is_aside(bare(row[0]))}
    lines = _from_first_address(lines)
    columns: list[int] = []
    if len(lines) == 1 and not headings:
        entries = [entry for place, row in lines.items() for entry in _on_one_line(place, row)]
    elif headings or (mostly(sum(map(bool, row)) > 1 for row in lines.values()) and not _are_addressed(lines)):
        columns = _likely_columns(list(lines.values()), headings)
        # A line typed without separators holds the whole name.
        aligned = {
            place: [""] * min(columns, default=0) + row if len(row) == 1 else row for place, row in lines.items()
        }
        entries = read_columns(aligned, columns, []) if columns else []
    else:
        entries = [entry for place, row in lines.items() for entry in _from_line(place, row)]
    entries = [replace(one, name=_without_details(one.name), keys=addresses_in(one.name)) for one in entries]
    return columns, entries if _are_names([entry.name for entry in entries if not entry.left_out]) else []


def _from_first_address(lines: dict[int, Row]) -> dict[int, Row]:
    """Where pupils have a name in two cells and then an address, the rows above them with a gap there are titles."""
    addressed = [place for place, row in lines.items() if all(row[:2]) and "@" in "".join(row[2:])]
    if len(addressed) < 2:
        return lines
    return {place: row for place, row in lines.items() if place >= addressed[0] or all(row[:2])}


def _without_details(text: str) -> str:
    name = _TRAILING_DETAIL.sub("", text)
    # A mail program puts quotation marks round a name with a comma.
    return name.strip("\"'") if name != text and name[:1] in "\"'" else name


def _are_addressed(lines: dict[int, Row]) -> bool:
    """As in the “To” line of an e-mail, which may run over several lines."""
    return mostly(re.search(rf"\w\W? {EMAIL}$", cell) for row in lines.values() for cell in row)


def _are_names(names: list[str]) -> bool:
    prose = [name for name in names if is_prose(name)]
    if prose and 2 * len(prose) >= len(names):
        raise InputError(
            _("This reads as sentences, not as a list: “{text}”. Put one name on each line.", text=excerpt(prose[0]))
        )
    plausible = [name for name in names if could_be_name(name) and not re.search(r"^[^=<]*(\w ?=|[{}])", name)]
    return 2 * len(plausible) >= len(names)


def _is_title(row: Row) -> bool:
    return len(row) == 1 and is_caption(row[0]) and not _INLINE_NUMBERING.match(row[0])


def _on_one_line(place: int, row: Row) -> list[Entry]:
    label, colon, first = row[0].partition(": ")
    if colon and len(row) > 1 and is_caption(label):
        row = [first, *row[1:]]
    cells = [name for cell in row for name in _INLINE_NUMBERING.split(cell) if could_be_name(name)]
    if len(cells) > MAX_PUPILS:
        raise too_many()
    # “Quill, Ada” is one pupil, and so is a name with a patronymic.
    one_pupil = len(cells) == 2 or (len(cells) == 3 and re.search("(ич|вна|чна)$", cells[2]))
    if len(row) > 1 and one_pupil and not any(map(is_full_name, cells)) and not _INLINE_NUMBERING.match(row[-1]):
        return _from_line(place, cells)
    if len(cells) > 1:
        cells[-1:] = re.split(
            r"(?:^| )(?:and|и|&) ", cells[-1].removesuffix(".") if cells[-1][-2].islower() else cells[-1]
        )
    return [entry for cell in cells if cell for entry in _from_line(place, [cell])]


def _from_line(place: int, row: Row) -> list[Entry]:
    cells = [cell for cell in row if cell]
    wordy = [cell for cell in cells if could_be_name(cell)]
    names = map(_without_details, wordy)
    if len(wordy) > 1 and all(map(is_full_name, wordy)) and not any(map(is_prose, names)):
        return [entry for cell in wordy for entry in _from_line(place, [cell])]
    return read_columns({place: [" ".join(wordy or cells)]}, [0], []) if cells else []


def _likely_columns(rows: list[Row], headings: Row) -> list[int]:
    wide = [row for row in rows if sum(map(bool, row)) > 1]
    columns = [
        column
        for column in range(max(map(len, wide), default=0))
        if mostly(map(could_be_name, column_of(wide[:SAMPLE_ROWS], column)))
        and not is_heading(cell_at(headings, column))
        and not is_adult_heading(cell_at(headings, column))
    ]
    # A class, a house or a role comes again and again.
    columns = [column for column in columns if _is_varied(column_of(wide, column))] or columns
    if not columns:
        return []
    full = [column for column in columns if mostly(map(is_full_name, column_of(wide[:SAMPLE_ROWS], column)))]
    people = [column for column in full if not any(map(is_prose, column_of(wide[:SAMPLE_ROWS], column)))]
    if len(people) > 1:
        raise several_columns()
    if columns[0] in full:
        return columns[:1]
    adjacent = [column for place, column in enumerate(columns[:3]) if column == columns[0] + place]
    return [column for column in adjacent if column not in full or column in people]


def _is_varied(cells: list[str]) -> bool:
    return len(set(cells)) > min(5, len(cells) // 3) and not all(map(is_heading, cells))

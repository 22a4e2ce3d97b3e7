"""A list with no heading over its names: plain lines, one long line, or bare columns."""

import re
from dataclasses import replace
from itertools import chain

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
from trainer.roster.lists.entry import MAX_PUPILS, Entry, Names, several_columns, too_many
from trainer.roster.lists.grid import MAX_TITLE_ROWS, SAMPLE_ROWS, cell_at, column_of, filled_cells, mostly
from trainer.roster.lists.headings import is_adult_heading, is_heading
from trainer.roster.lists.names import read_columns
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _
from trainer.text.typed import DASHES

_INLINE_NUMBERING = re.compile(r"(?:^| )\d{1,3}[.)] ?(?=[^\W\d])")
_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{2,4}"
_TRAILING_DETAIL = re.compile(rf" (?:[{DASHES}] )?\(?(?:{_DATE}|{EMAIL}|\+?\d[\d ()-]{{9,}}).*")
_ADDRESSEE = re.compile(rf"\w\W? {EMAIL}$")
_PROGRAM_CODE = re.compile(r"^[^=<]*(\w ?=|[{}])")
_PATRONYMIC = re.compile("(ич|вна|чна)$")
_AND = re.compile(r"(?:^| )(?:and|и|&) ")


def read_lines(rows: list[Row]) -> Names:
    """Read the names of a sheet in which no heading says where they are."""
    headings = _other_headings(rows)
    lines = _from_first_address(_lines_of_list(rows, headings))
    columns: list[int] = []
    entries: list[Entry] = []
    if len(lines) == 1 and not headings:
        ((place, row),) = lines.items()
        entries = _on_one_line(place, row)
    elif headings or _are_in_columns(lines):
        columns = _likely_columns(list(lines.values()), headings)
        if columns:
            entries = read_columns(_aligned(lines, columns), columns, header=[])
    else:
        for place, row in lines.items():
            entries += _from_line(place, row)
    entries = [replace(entry, name=_without_details(entry.name), keys=addresses_in(entry.name)) for entry in entries]
    names = [entry.name for entry in entries if not entry.left_out]
    _refuse_prose(names)
    if not _are_names(names):
        return Names(columns, entries=[])
    return Names(columns, entries)


def _other_headings(rows: list[Row]) -> Row:
    """The row that heads the columns beside the names. It is empty if there is none."""
    for row in rows[:MAX_TITLE_ROWS]:
        if len(row) > 1 and mostly(map(is_heading, row)):
            return row
    return []


def _lines_of_list(rows: list[Row], headings: Row) -> dict[int, Row]:
    """The rows below any headings and titles, by their places, less the captions among them."""
    start = 0
    if headings:
        start = rows.index(headings) + 1
    while start < len(rows) and _is_title(rows[start]):
        start += 1
    lines = {}
    for place, row in enumerate(rows[start:], start):
        if len(row) > 1 or not is_aside(bare(row[0])):
            lines[place] = row
    return lines


def _aligned(lines: dict[int, Row], columns: list[int]) -> dict[int, Row]:
    """The lines, with each lone cell moved to the names' column: a line typed without separators is a whole name."""
    aligned = dict(lines)
    for place, row in lines.items():
        if len(row) == 1:
            aligned[place] = [""] * min(columns) + row
    return aligned


def _from_first_address(lines: dict[int, Row]) -> dict[int, Row]:
    """The lines without titles, where pupils have a name in two cells and then an address.

    A title is then a row above the first pupil that has a gap in those two cells.
    """
    addressed = [place for place, row in lines.items() if all(row[:2]) and "@" in "".join(row[2:])]
    if len(addressed) < 2:
        return lines
    return {place: row for place, row in lines.items() if place >= addressed[0] or all(row[:2])}


def _without_details(text: str) -> str:
    """A name without the date, e-mail address or telephone number that follows it."""
    name = _TRAILING_DETAIL.sub("", text)
    if name != text and name.startswith(('"', "'")):
        # A mail program puts quotation marks round a name with a comma.
        return name.strip("\"'")
    return name


def _are_in_columns(lines: dict[int, Row]) -> bool:
    """Whether most lines have several cells, and are not the “To” line of an e-mail, which may run over several."""
    if not mostly(len(filled_cells(row)) > 1 for row in lines.values()):
        return False
    cells = chain.from_iterable(lines.values())
    return not mostly(map(_ADDRESSEE.search, cells))


def _refuse_prose(names: list[str]) -> None:
    prose = [name for name in names if is_prose(name)]
    if prose and 2 * len(prose) >= len(names):
        raise InputError(
            _("This reads as sentences, not as a list: “{text}”. Put one name on each line.", text=excerpt(prose[0]))
        )


def _are_names(names: list[str]) -> bool:
    """Whether at least half of them could be people's names."""
    plausible = [name for name in names if could_be_name(name) and not _PROGRAM_CODE.search(name)]
    return 2 * len(plausible) >= len(names)


def _is_title(row: Row) -> bool:
    return len(row) == 1 and is_caption(row[0]) and not _INLINE_NUMBERING.match(row[0])


def _on_one_line(place: int, row: Row) -> list[Entry]:
    """The entries of a list that is all on one line, such as “Class 5B: Ada, Boris and Chen”."""
    label, colon, first = row[0].partition(": ")
    if colon and len(row) > 1 and is_caption(label):
        row = [first, *row[1:]]
    names = []
    for cell in row:
        names += [name for name in _INLINE_NUMBERING.split(cell) if could_be_name(name)]
    if len(names) > MAX_PUPILS:
        raise too_many()
    if _is_one_pupil(row, names):
        return _from_line(place, names)
    if len(names) > 1:
        last = names.pop()
        names += _AND.split(_without_full_stop(last))
    entries = []
    for name in names:
        entries += _from_line(place, [name])
    return entries


def _is_one_pupil(row: Row, names: list[str]) -> bool:
    """Whether a row's names are the parts of one: “Quill, Ada” is one pupil, and so is a name with a patronymic."""
    if len(row) == 1 or _INLINE_NUMBERING.match(row[-1]) or any(map(is_full_name, names)):
        return False
    if len(names) == 3:
        return bool(_PATRONYMIC.search(names[2]))
    return len(names) == 2


def _without_full_stop(name: str) -> str:
    """The last name of a sentence, less its full stop. That of an initial stays."""
    if name[-2:-1].islower():
        return name.removesuffix(".")
    return name


def _from_line(place: int, row: Row) -> list[Entry]:
    """The entries of one line: one for each cell if they are all full names, and otherwise one for them together."""
    cells = filled_cells(row)
    if not cells:
        return []
    names = [cell for cell in cells if could_be_name(cell)]
    if not _are_several_people(names):
        return read_columns({place: [" ".join(names or cells)]}, columns=[0], header=[])
    entries = []
    for name in names:
        entries += _from_line(place, [name])
    return entries


def _are_several_people(names: list[str]) -> bool:
    if len(names) < 2 or not all(map(is_full_name, names)):
        return False
    return not any(is_prose(_without_details(name)) for name in names)


def _likely_columns(rows: list[Row], headings: Row) -> list[int]:
    """The columns that make up the names, judged by what they hold."""
    wide_rows = [row for row in rows if len(filled_cells(row)) > 1]
    sample = wide_rows[:SAMPLE_ROWS]
    width = max(map(len, wide_rows), default=0)
    columns = [column for column in range(width) if _may_hold_names(column, sample, headings)]
    if not columns:
        return []
    # A class, a house or a role comes again and again.
    columns = [column for column in columns if _is_varied(column_of(wide_rows, column))] or columns
    of_several_words = [column for column in columns if mostly(map(is_full_name, column_of(sample, column)))]
    of_prose = [column for column in of_several_words if any(map(is_prose, column_of(sample, column)))]
    if len(of_several_words) - len(of_prose) > 1:
        raise several_columns()
    first = columns[0]
    if first in of_several_words:
        return [first]
    # The parts of a name stand side by side, and there are at most three.
    adjacent = [column for place, column in enumerate(columns[:3]) if column == first + place]
    return [column for column in adjacent if column not in of_prose]


def _may_hold_names(column: int, sample: list[Row], headings: Row) -> bool:
    heading = cell_at(headings, column)
    if is_heading(heading) or is_adult_heading(heading):
        return False
    return mostly(map(could_be_name, column_of(sample, column)))


def _is_varied(cells: list[str]) -> bool:
    return len(set(cells)) > min(5, len(cells) // 3) and not all(map(is_heading, cells))

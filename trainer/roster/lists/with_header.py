"""A table whose header says where the names are."""

from typing import NamedTuple

from trainer.roster.files.sheet import Row
from trainer.roster.lists.cells import is_caption, is_prose, joined
from trainer.roster.lists.columns import name_columns
from trainer.roster.lists.entry import Entry, LeftOut, Names
from trainer.roster.lists.grid import SAMPLE_ROWS, cell_at, mostly
from trainer.roster.lists.headings import is_heading, is_name_heading
from trainer.roster.lists.names import capitals, read_columns


class _Parts(NamedTuple):
    """The rows from a table's header down."""

    # Those under the header or a repeat of it, by their places in the sheet.
    body: dict[int, Row]
    # An entry for each of the rest, such as a table of lesson topics.
    left_out: list[Entry]


def read_table(rows: list[Row], header_place: int, chosen_columns: list[int]) -> Names:
    """Read the names under a header. Columns that the teacher has chosen overrule its headings."""
    header = rows[header_place]
    above = rows[:header_place]
    parts = _parts(rows, header_place)
    body = list(parts.body.values())
    if chosen_columns:
        blocks = [chosen_columns]
        header = []
    elif above:
        blocks = name_columns(header, above[-1], body)
    else:
        blocks = name_columns(header, [], body)
    all_columns = []
    entries = list(parts.left_out)
    for columns in blocks:
        below = read_columns(parts.body, columns, header)
        entries += _sorted_above(above, columns, body, below)
        entries += below
        all_columns += columns
    return Names(all_columns, entries)


def _parts(rows: list[Row], header_place: int) -> _Parts:
    header = rows[header_place]
    columns_of_names = [column for column, heading in enumerate(header) if is_name_heading(heading)]
    body: dict[int, Row] = {}
    left_out = []
    in_other_table = False
    for place, row in enumerate(rows[header_place:], header_place):
        is_header = _repeats_header(row, header, columns_of_names)
        if is_header or _heads_a_table(row):
            in_other_table = not is_header
            follows_a_lone_cell = len(body.get(place - 1, ())) == 1
            if follows_a_lone_cell and len(row) > 2 and row != header:
                # That cell was the title of this new part.
                del body[place - 1]
            left_out.append(Entry(place, "", LeftOut.HEADING))
        elif in_other_table:
            left_out.append(Entry(place, "", LeftOut.OTHER_TABLE))
        else:
            body[place] = row
    return _Parts(body, left_out)


def _repeats_header(row: Row, header: Row, columns_of_names: list[int]) -> bool:
    """Whether a row heads the names as the header does, though its other headings may differ."""
    if any(cell_at(row, column) != header[column] for column in columns_of_names):
        return False
    return row == header or sum(map(is_heading, row)) > 1


def _heads_a_table(row: Row) -> bool:
    return len(row) > 1 and is_heading(row[0]) and mostly(map(is_heading, row))


def _sorted_above(above: list[Row], columns: list[int], body: list[Row], below: list[Entry]) -> list[Entry]:
    """Pupils whom sorting has put above the header: rows shaped just like those below it."""
    shapes = {_shape(row) for row in body[:SAMPLE_ROWS]}
    spellings = {capitals(entry.name) for entry in below if not entry.left_out}
    pupils: list[Entry] = []
    for number, row in reversed(list(enumerate(above))):
        name = joined(cell_at(row, column) for column in columns)
        is_like_the_rest = _shape(row) in shapes and capitals(name) in spellings
        if not is_like_the_rest or is_caption(name) or is_prose(name):
            break
        pupils.insert(0, Entry(number, name))
    return pupils


def _shape(row: Row) -> tuple[tuple[bool, bool], ...]:
    """Whether each cell of a row begins with a letter, and whether with a digit."""
    return tuple((cell[:1].isalpha(), cell[:1].isdigit()) for cell in row)

"""A table whose header says where the names are."""

from trainer.roster.files.sheet import Row
from trainer.roster.lists.cells import is_caption, is_prose, joined
from trainer.roster.lists.columns import name_columns, read_columns
from trainer.roster.lists.entry import Entry, LeftOut
from trainer.roster.lists.grid import SAMPLE_ROWS, cell_at, mostly
from trainer.roster.lists.headings import is_heading, is_name_heading


def read_table(rows: list[Row], place: int | None, chosen: list[int]) -> tuple[list[int], list[Entry]]:
    """The columns of the names, and the entries. `place` is the header's; `chosen` columns overrule it."""
    if place is None:
        return chosen, read_columns(dict(enumerate(rows)), chosen, [])
    header, above = rows[place], rows[:place]
    body, entries = _body(rows, place)
    lines = list(body.values())
    blocks = [chosen] if chosen else name_columns(header, above[-1] if above else [], lines)
    for columns in blocks:
        found = read_columns(body, columns, [] if chosen else header)
        entries += _sorted_above(above, columns, lines, found) + found
    return [column for columns in blocks for column in columns], entries


def _body(rows: list[Row], place: int) -> tuple[dict[int, Row], list[Entry]]:
    """The rows under the header or a repeat of it, and entries for the rest, such as a table of lesson topics."""
    header, others = rows[place], []
    body: dict[int, Row] = {}
    named = [column for column, heading in enumerate(header) if is_name_heading(heading)]
    in_other_table = False
    for number, row in enumerate(rows[place:], place):
        is_header = all(cell_at(row, column) == header[column] for column in named) and (
            row == header or sum(map(is_heading, row)) > 1
        )
        if is_header or (len(row) > 1 and row[0] and mostly(map(is_heading, row)) and is_heading(row[0])):
            in_other_table = not is_header
            if len(row) > 2 and len(body.get(number - 1, ())) == 1 and row != header:
                # The title of this new part.
                del body[number - 1]
            others.append(Entry(number, "", LeftOut.HEADING))
        elif in_other_table:
            others.append(Entry(number, "", LeftOut.OTHER_TABLE))
        else:
            body[number] = row
    return body, others


def _sorted_above(above: list[Row], columns: list[int], body: list[Row], below: list[Entry]) -> list[Entry]:
    """Pupils whom sorting has put above the header: rows shaped just like those below it."""
    shapes = {_shape(row) for row in body[:SAMPLE_ROWS]}
    spellings = {_capitals(entry.name) for entry in below if not entry.left_out}
    found: list[Entry] = []
    for number, row in reversed(list(enumerate(above))):
        name = joined(cell_at(row, column) for column in columns)
        if _shape(row) not in shapes or _capitals(name) not in spellings or is_caption(name) or is_prose(name):
            break
        found.insert(0, Entry(number, name))
    return found


def _capitals(name: str) -> tuple[bool, ...]:
    return tuple(word[0].isupper() for word in name.split())


def _shape(row: Row) -> tuple[tuple[bool, bool], ...]:
    return tuple((cell[:1].isalpha(), cell[:1].isdigit()) for cell in row)

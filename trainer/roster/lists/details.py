"""What the rest of a row says about its name: a role, a class, an id, or that it has been seen before."""

from collections import Counter
from dataclasses import replace

from trainer.roster.files.sheet import Row, Sheet
from trainer.roster.lists.cells import addresses_in
from trainer.roster.lists.class_names import class_of_each
from trainer.roster.lists.entry import MAX_NAME, Entry, LeftOut, folded, name_words
from trainer.roster.lists.grid import SAMPLE_ROWS, cell_at, mostly
from trainer.roster.lists.headings import columns_headed, is_adult_heading
from trainer.roster.lists.words import is_a


def with_details(entries: list[Entry], sheet: Sheet, header: Row) -> list[Entry]:
    rows = sheet.rows
    # With two pupils on a row, there is no telling whose a cell is.
    pupils_on = Counter(entry.row for entry in entries if not entry.left_out)
    roles = columns_headed("role_column", header) or _role_columns([rows[place] for place in pupils_on])
    statuses, class_names = columns_headed("status_column", header), class_of_each(rows, header, list(pupils_on))
    ids = [column for column in columns_headed("id_column", header) if not _is_numbering(rows, pupils_on, column)]
    adults = {column for column, heading in enumerate(header) if is_adult_heading(heading)}
    detailed = []
    for entry in entries:
        row = rows[entry.row]
        if not entry.left_out:
            class_name, *others = class_names[entry.row]
            keys = _keys(row, header, ids, adults) if pupils_on[entry.row] == 1 else frozenset()
            entry = replace(entry, class_name=class_name, other_classes=tuple(others), keys=entry.keys or keys)
            if entry.row in sheet.hidden:
                entry = replace(entry, left_out=LeftOut.HIDDEN)
            elif any(is_a("adult_role", _role(row, column)) for column in roles):
                entry = replace(entry, left_out=LeftOut.ADULT)
            elif any(is_a("has_left", text) for text in (entry.name, *(cell_at(row, column) for column in statuses))):
                entry = replace(entry, left_out=LeftOut.HAS_LEFT)
        detailed.append(entry)
    return _without_repeats(detailed, rows, header)


def _role(row: Row, column: int) -> str:
    return cell_at(row, column)[:MAX_NAME].replace("_", " ")


def _role_columns(rows: list[Row]) -> list[int]:
    """Whatever its heading, a column that mostly says “Student” holds roles."""
    sample = rows[:SAMPLE_ROWS]
    width = max(map(len, sample), default=0)
    return [column for column in range(width) if mostly(is_a("pupil_role", _role(row, column)) for row in sample)]


def _is_numbering(rows: list[Row], pupils: Counter[int], column: int) -> bool:
    """1, 2, 3… under “ID” names other pupils in the next export."""
    return all(cell_at(rows[place], column) == str(number) for number, place in enumerate(pupils, 1))


def _keys(row: Row, header: Row, ids: list[int], adults: set[int]) -> frozenset[str]:
    own = (cell for column, cell in enumerate(row) if column not in adults and "@" in cell)
    addresses = {address for cell in own for address in addresses_in(cell)}
    return frozenset(addresses | {folded(f"{header[column]}:{row[column]}") for column in ids if cell_at(row, column)})


def _without_repeats(entries: list[Entry], rows: list[Row], header: Row) -> list[Entry]:
    """Two rows with one name are namesakes, unless they share an id, or the file has several rows for everyone."""
    taken = [entry for entry in entries if not entry.left_out]
    counts = Counter((name_words(entry.name), entry.class_name) for entry in taken)
    is_table = mostly(len(rows[entry.row]) > 1 for entry in taken)
    repeated = [count > 1 for count in counts.values()]
    many_rows_each = columns_headed("repeating_column", header) or (is_table and sum(repeated) > 1 and mostly(repeated))
    # An adult may come again in a part of the file that has no roles.
    adults = (entry for entry in entries if entry.left_out is LeftOut.ADULT)
    seen = {(name_words(adult.name), adult.class_name, key) for adult in adults for key in adult.keys}
    kept = []
    for entry in entries:
        if not entry.left_out:
            keys = entry.keys or ({""} if many_rows_each else set())
            marks = {(name_words(entry.name), entry.class_name, key) for key in keys}
            entry = replace(entry, left_out=LeftOut.REPEAT) if marks & seen else entry
            seen |= marks
        kept.append(entry)
    return kept

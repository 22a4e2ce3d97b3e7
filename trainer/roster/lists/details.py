"""What the rest of a row says about its name: a role, a class, an id, or that it has been seen before."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace

from trainer.roster.files.sheet import Row, Sheet
from trainer.roster.lists.cells import addresses_in
from trainer.roster.lists.class_names import class_of_each
from trainer.roster.lists.entry import MAX_NAME, Entry, LeftOut, folded, name_words
from trainer.roster.lists.grid import SAMPLE_ROWS, cell_at, column_of, mostly
from trainer.roster.lists.headings import columns_headed, is_adult_heading
from trainer.roster.lists.words import is_a

# That of a large class, of which a list may hold only a part.
_HIGHEST_ROW_NUMBER = 45


@dataclass(frozen=True)
class _DetailColumns:
    """The columns of a table that say something about a name."""

    roles: list[int]
    statuses: list[int]
    ids: list[int]
    about_adults: set[int]


def with_details(entries: list[Entry], sheet: Sheet, header: Row) -> list[Entry]:
    """The entries with their classes and ids. Those that their rows show to be no pupils are marked as left out."""
    rows = sheet.rows
    pupils_on_row = Counter(entry.row for entry in entries if not entry.left_out)
    pupil_rows = list(pupils_on_row)
    columns = _detail_columns(header, [rows[place] for place in pupil_rows], len(rows))
    classes_on_row = class_of_each(rows, header, pupil_rows)
    detailed = []
    for entry in entries:
        if entry.left_out:
            detailed.append(entry)
            continue
        class_name, *other_classes = classes_on_row[entry.row]
        keys = entry.keys
        # With two pupils on a row, there is no telling whose a cell is.
        if not keys and pupils_on_row[entry.row] == 1:
            keys = _keys(rows[entry.row], header, columns)
        detailed.append(
            replace(
                entry,
                left_out=_why_left_out(entry, sheet, columns),
                class_name=class_name,
                other_classes=tuple(other_classes),
                keys=keys,
            )
        )
    return _with_repeats_left_out(detailed, rows, header)


def _detail_columns(header: Row, pupil_rows: list[Row], row_count: int) -> _DetailColumns:
    return _DetailColumns(
        roles=columns_headed("role_column", header) or _role_columns(pupil_rows),
        statuses=columns_headed("status_column", header),
        ids=[
            column for column in columns_headed("id_column", header) if not _is_numbering(pupil_rows, column, row_count)
        ],
        about_adults={column for column, heading in enumerate(header) if is_adult_heading(heading)},
    )


def _why_left_out(entry: Entry, sheet: Sheet, columns: _DetailColumns) -> LeftOut | None:
    if entry.row in sheet.hidden:
        return LeftOut.HIDDEN
    row = sheet.rows[entry.row]
    if any(is_a("adult_role", _role(row, column)) for column in columns.roles):
        return LeftOut.ADULT
    statuses = [cell_at(row, column) for column in columns.statuses]
    if any(is_a("has_left", text) for text in (entry.name, *statuses)):
        return LeftOut.HAS_LEFT
    return None


def _role(row: Row, column: int) -> str:
    return cell_at(row, column)[:MAX_NAME].replace("_", " ")


def _role_columns(rows: list[Row]) -> list[int]:
    """The columns that mostly say “Student”, and so hold roles whatever their headings."""
    sample = rows[:SAMPLE_ROWS]
    width = max(map(len, sample), default=0)
    columns = []
    for column in range(width):
        if mostly(is_a("pupil_role", _role(row, column)) for row in sample):
            columns.append(column)
    return columns


def _is_numbering(pupil_rows: list[Row], column: int, row_count: int) -> bool:
    """Whether a column only counts the rows. Even under “ID”, that names other pupils in the next export.

    The count may have gaps, begin again for each class, or have been sorted out of order.
    """
    numbers = [cell.rstrip(".)") for cell in column_of(pupil_rows, column)]
    highest = max(_HIGHEST_ROW_NUMBER, row_count)
    return all(number.isdecimal() and len(number) < 5 and int(number) <= highest for number in numbers)


def _keys(row: Row, header: Row, columns: _DetailColumns) -> frozenset[str]:
    """The pupil's own e-mail addresses and ids. An id is kept with its heading."""
    keys: set[str] = set()
    for column, cell in enumerate(row):
        if "@" in cell and column not in columns.about_adults:
            keys |= addresses_in(cell)
        if cell and column in columns.ids:
            keys.add(folded(f"{header[column]}:{cell}"))
    return frozenset(keys)


def _with_repeats_left_out(entries: list[Entry], rows: list[Row], header: Row) -> list[Entry]:
    """The entries, with each that repeats a person marked as left out.

    Two rows with one name are namesakes, unless they share an id, or the file has several rows for everyone.
    """
    name_is_enough = _has_several_rows_each(entries, rows, header)
    seen: set[Hashable] = set()
    for entry in entries:
        # An adult may come again in a part of the file that has no roles.
        if entry.left_out is LeftOut.ADULT:
            seen |= _identities(entry, name_is_enough=False)
    marked = []
    for entry in entries:
        if not entry.left_out:
            identities = _identities(entry, name_is_enough)
            if identities & seen:
                entry = replace(entry, left_out=LeftOut.REPEAT)
            seen |= identities
        marked.append(entry)
    return marked


def _identities(entry: Entry, name_is_enough: bool) -> set[Hashable]:
    """The values by which a person is known again. Two entries that share one are the same person."""
    words = name_words(entry.name)
    if name_is_enough and not entry.keys:
        return {(words, entry.class_name)}
    return {(words, entry.class_name, key) for key in entry.keys}


def _has_several_rows_each(entries: list[Entry], rows: list[Row], header: Row) -> bool:
    """Whether a table gives each pupil several rows, such as one for each subject."""
    if columns_headed("repeating_column", header):
        return True
    pupils = [entry for entry in entries if not entry.left_out]
    is_table = mostly(len(rows[pupil.row]) > 1 for pupil in pupils)
    counts = Counter((name_words(pupil.name), pupil.class_name) for pupil in pupils)
    is_repeated = [count > 1 for count in counts.values()]
    return is_table and sum(is_repeated) > 1 and mostly(is_repeated)

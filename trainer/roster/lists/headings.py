"""Finding the header of a table, and the columns that it says hold names."""

import re

from trainer.roster.files.sheet import Row
from trainer.roster.lists.entry import MAX_NAME, folded
from trainer.roster.lists.grid import MAX_TITLE_ROWS, cell_at
from trainer.roster.lists.words import WORDS, is_a


def _heading_words(cell: str) -> list[str]:
    if len(cell) >= MAX_NAME:
        return []
    # “Ф.И.О.” and “уч-ся” are one word each.
    text = re.sub(r"\bф\.? ?и\b\.?(?: ?о\b)?", "фио ", folded(cell)).replace("уч-ся", "учся")
    return [word for word in re.findall(r"[^\W_]+|№", text) if not is_a("filler", word)]


def is_name_heading(cell: str) -> bool:
    words = _heading_words(cell)
    return bool(words) and all(is_a("name", word) for word in words)


def is_adult_heading(cell: str) -> bool:
    return any(map(WORDS["adult"].fullmatch, _heading_words(cell)))


def is_heading(cell: str) -> bool:
    words = _heading_words(cell)
    known = [any(kind.fullmatch(word) for kind in (WORDS["name"], WORDS["other"], WORDS["adult"])) for word in words]
    return (len(cell) > 2 and bool(words) and all(known)) or cell.upper() in ("№", "#", "ID") or is_name_heading(cell)


def columns_headed(kind: str, header: Row) -> list[int]:
    spaced = (" ".join(re.findall(r"[^\W_]+", folded(heading[:MAX_NAME]))) for heading in header)
    return [column for column, heading in enumerate(spaced) if is_a(kind, heading)]


def header_place(rows: list[Row]) -> int | None:
    """The row with the most headings, among those that head a column of names."""
    scores = {}
    for place, row in enumerate(rows[:MAX_TITLE_ROWS]):
        # “Student” all down a column is a role, not a heading.
        if any(is_name_heading(cell) and not _is_repeated(rows, place, column) for column, cell in enumerate(row)):
            scores[place] = sum(map(is_heading, row)) + sum(map(is_name_heading, row))
    return max(scores, key=scores.__getitem__, default=None)


def _is_repeated(rows: list[Row], place: int, column: int) -> bool:
    neighbours = rows[max(place - 1, 0) : place] + rows[place + 1 : place + 2]
    return any(row != rows[place] and cell_at(row, column) == rows[place][column] for row in neighbours)

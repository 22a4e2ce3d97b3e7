"""Finding the header of a table, and the columns that it says hold names."""

import re

from trainer.roster.files.sheet import Row
from trainer.roster.lists.entry import MAX_NAME, folded
from trainer.roster.lists.grid import MAX_TITLE_ROWS, cell_at
from trainer.roster.lists.words import WORDS, is_a


def _heading_words(cell: str) -> list[str]:
    """The words of a cell that could tell what it heads. A long cell is no heading, and has none."""
    if len(cell) >= MAX_NAME:
        return []
    # “Ф.И.О.” and “уч-ся” are one word each.
    text = re.sub(r"\bф\.? ?и\b\.?(?: ?о\b)?", "фио ", folded(cell)).replace("уч-ся", "учся")
    return [word for word in re.findall(r"[^\W_]+|№", text) if not is_a("filler", word)]


def is_name_heading(cell: str) -> bool:
    """Whether a cell heads pupils' names, or a part of them."""
    words = _heading_words(cell)
    return bool(words) and all(is_a("name", word) for word in words)


def is_adult_heading(cell: str) -> bool:
    """Whether a cell heads something about a parent or a teacher."""
    return any(map(WORDS["adult"].fullmatch, _heading_words(cell)))


def is_heading(cell: str) -> bool:
    """Whether a cell heads a column of any known kind."""
    if cell.upper() in ("№", "#", "ID") or is_name_heading(cell):
        return True
    words = _heading_words(cell)
    if len(cell) <= 2 or not words:
        return False
    return all(map(_is_heading_word, words))


def _is_heading_word(word: str) -> bool:
    return is_a("name", word) or is_a("other", word) or is_a("adult", word)


def columns_headed(kind: str, header: Row) -> list[int]:
    """The columns whose headings are of a kind in words.toml, such as `role_column`."""
    columns = []
    for column, heading in enumerate(header):
        words = re.findall(r"[^\W_]+", folded(heading[:MAX_NAME]))
        if is_a(kind, " ".join(words)):
            columns.append(column)
    return columns


def header_place(rows: list[Row]) -> int | None:
    """The row with the most headings, among those that head a column of names."""
    scores = {}
    for place, row in enumerate(rows[:MAX_TITLE_ROWS]):
        if _heads_names(rows, place):
            scores[place] = sum(map(is_heading, row)) + sum(map(is_name_heading, row))
    return max(scores, key=lambda place: scores[place], default=None)


def _heads_names(rows: list[Row], place: int) -> bool:
    for column, cell in enumerate(rows[place]):
        # “Student” all down a column is a role, not a heading.
        if is_name_heading(cell) and not _is_repeated(rows, place, column):
            return True
    return False


def _is_repeated(rows: list[Row], place: int, column: int) -> bool:
    """Whether a different row just above or below has the same cell in this column."""
    row = rows[place]
    nearby = rows[max(place - 1, 0) : place + 2]
    return any(other != row and cell_at(other, column) == row[column] for other in nearby)

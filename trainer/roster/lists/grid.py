"""Looking at the rows and columns of a sheet."""

from collections.abc import Iterable

from trainer.roster.files.sheet import Row

MAX_TITLE_ROWS = 30
# Enough rows to tell what a column holds.
SAMPLE_ROWS = 50


def mostly(answers: Iterable[object]) -> bool:
    """Whether more than half of the answers are true."""
    votes = [bool(answer) for answer in answers]
    return 2 * sum(votes) > len(votes)


def cell_at(row: Row, column: int) -> str:
    """A row's cell, which is empty beyond the row's end."""
    if column < len(row):
        return row[column]
    return ""


def filled_cells(row: Row) -> list[str]:
    """The cells of a row that hold something."""
    return [cell for cell in row if cell]


def column_of(rows: list[Row], column: int) -> list[str]:
    """The cells of a column that hold something."""
    return [row[column] for row in rows if cell_at(row, column)]

"""Looking at the rows and columns of a sheet."""

from collections.abc import Iterable

from trainer.roster.files.sheet import Row

MAX_TITLE_ROWS = 30
# Enough rows to tell what a column holds.
SAMPLE_ROWS = 50


def mostly(answers: Iterable[object]) -> bool:
    votes = [bool(answer) for answer in answers]
    return 2 * sum(votes) > len(votes)


def cell_at(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def column_of(rows: list[Row], column: int) -> list[str]:
    return [row[column] for row in rows if cell_at(row, column)]

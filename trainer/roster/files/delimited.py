"""Text with a separator between its cells: CSV, or what is pasted from a spreadsheet."""

import csv
import re

from trainer.roster.files.sheet import MAX_ROWS, Row

# When two fit equally well the first wins: a comma is the likeliest to stand inside a cell.
_SEPARATORS = "\t;|,"
_SEP_LINE = re.compile(r'\s*"?sep=(.)"?[ \t;,]*\n', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')


def split_rows(text: str) -> list[Row]:
    separator = ""
    if declared := _SEP_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    # A quotation mark cannot both enclose cells and part them.
    if separator in ("", '"'):
        separator = _separator(text)
    lines = [line for line in text.splitlines(keepends=True) if not line.isspace()]
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        # An unclosed quote must not swallow the lines below it.
        return [_split_line(line.rstrip(), separator) for line in lines]


def _split_line(line: str, separator: str) -> Row:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return [cell.strip(' "') if cell.count('"') == 1 else cell for cell in line.split(separator)]


def _separator(text: str) -> str:
    lines = [line for line in _QUOTED.sub("x", text).splitlines() if line.strip()][:MAX_ROWS]
    counts = {mark: sum(mark in line.strip() for line in lines) for mark in _SEPARATORS}
    most = max(counts.values())
    return next(mark for mark in _SEPARATORS if counts[mark] >= 0.7 * most)

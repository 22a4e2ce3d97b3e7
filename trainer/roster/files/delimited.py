"""Text with a separator between its cells: CSV, or what is pasted from a spreadsheet."""

import csv
import re

from trainer.roster.files.sheet import MAX_ROWS, Row

# When two fit equally well the first wins: a comma is the likeliest to stand inside a cell.
_SEPARATORS = "\t;|,"
_SEP_LINE = re.compile(r'\s*"?sep=(.)"?[ \t;,]*\n', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')


def split_rows(text: str) -> list[Row]:
    """The rows of a text, split at the separator that it declares or, failing that, the likeliest."""
    separator = ""
    if declared := _SEP_LINE.match(text):
        separator = declared[1]
        text = text[declared.end() :]
    # A quotation mark cannot both enclose cells and part them.
    if separator in ("", '"'):
        separator = _likeliest_separator(text)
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
        return [_without_lone_quote(cell) for cell in line.split(separator)]


def _without_lone_quote(cell: str) -> str:
    if cell.count('"') == 1:
        return cell.strip(' "')
    return cell


def _likeliest_separator(text: str) -> str:
    """The first separator that stands in nearly as many lines as any does, outside quotation marks."""
    unquoted = _QUOTED.sub("x", text)
    lines = [line.strip() for line in unquoted.splitlines() if line.strip()]
    lines_with = {}
    for separator in _SEPARATORS:
        lines_with[separator] = sum(separator in line for line in lines[:MAX_ROWS])
    most = max(lines_with.values())
    return next(separator for separator in _SEPARATORS if lines_with[separator] >= 0.7 * most)

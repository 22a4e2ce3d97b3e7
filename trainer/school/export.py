"""Tables as xlsx and CSV files in which text stays text."""

import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import Any

from trainer.text.typed import plain

Cell = str | float | date | None
Table = list[list[Cell]]

_MIN_WIDTH = 6
_MAX_WIDTH = 50
_MAX_TITLE = 31
_ILLEGAL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Excel reads _x0041_ as the letter A unless its first underscore is itself escaped.
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_ILLEGAL_IN_TITLE = re.compile(r"[\\/?*\[\]:\s]+")
_FORMULA_STARTS = ("=", "+", "-", "−", "@")
_ERROR_VALUE = re.compile(r"#[\w/]+[!?]?")
_CONSTANTS = ("true", "false", "истина", "ложь")
# The only letters that a spreadsheet accepts in a number, a sum of money, a date or a time.
_NUMBER_WORD = re.compile(
    r"""\b(
        jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?
        |dec(ember)?|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?
        |(янв(ар)?|фев(р|рал)?|март?|апр(ел)?|ма|июн|июл|авг(уст)?|сен(т|тябр)?|окт(ябр)?|ноя(б|бр)?|дек(абр)?)[аьяй]?
        |[ap]\.?m|руб|utc
    )\b""",
    re.VERBOSE,
)
_NUMBER_LETTER = re.compile(r"(?<=[\d.])[et](?=[-+]?\d)|(?<=\d )[apрг]\b|(?<=\d)[рг]\.|(?<=:\d\d)[apz]$")


def to_xlsx(sheets: Mapping[str, Sequence[Sequence[Cell]]]) -> bytes:
    """Make a workbook with a sheet for each table, whose first row is its header."""
    # openpyxl is slow to import, and few requests need it.
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    if not sheets:
        sheets = {"": []}
    for title, rows in sheets.items():
        _fill_sheet(book.create_sheet(_sheet_title(title, book.sheetnames)), rows)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def to_csv(rows: Iterable[Sequence[Cell]], delimiter: str = ",") -> bytes:
    """Make a CSV file in UTF-8, with the byte-order mark that Excel needs to show Cyrillic."""
    lines = []
    for row in rows:
        lines.append(delimiter.join(_field(value, delimiter) for value in row) + "\r\n")
    return "".join(lines).encode("utf-8-sig")


def _fill_sheet(sheet: Any, rows: Sequence[Sequence[Cell]]) -> None:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    bold = Font(name="Calibri", size=11, bold=True)
    sheet.freeze_panes = "A2"
    widths: dict[int, int] = {}
    for row_number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value is None:
                continue
            cell = sheet.cell(row_number, column)
            _fill_cell(cell, value)
            if row_number == 1:
                cell.font = bold
            widths[column] = max(widths.get(column, _MIN_WIDTH), len(str(value)) + 2)
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width, _MAX_WIDTH)


def _fill_cell(cell: Any, value: Cell) -> None:
    if isinstance(value, str):
        cell.value = _LOOKS_ESCAPED.sub("_x005F_", _legal(value))
        cell.data_type = "s"
        # The text format keeps it text after the teacher edits the cell, too.
        cell.number_format = "@"
        return
    cell.value = value
    if isinstance(value, datetime):
        cell.number_format = "yyyy-mm-dd hh:mm"
    elif isinstance(value, date):
        cell.number_format = "yyyy-mm-dd"


def _legal(text: str) -> str:
    return _ILLEGAL.sub("\ufffd", text)


def _sheet_title(wanted: str, taken: list[str]) -> str:
    """Turn a title into one that Excel accepts, and that no other sheet has."""
    cleaned = _ILLEGAL_IN_TITLE.sub(" ", _legal(wanted)).strip(" '")
    stem = cleaned[:_MAX_TITLE].rstrip(" '") or "Sheet"
    taken = [title.lower() for title in taken]
    title = stem
    copy = 1
    while title.lower() in taken:
        copy += 1
        suffix = f" ({copy})"
        title = stem[: _MAX_TITLE - len(suffix)] + suffix
    return title


def _field(value: Cell, delimiter: str) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and delimiter == ";":
        # Where fields end in semicolons, the decimal sign is a comma.
        return str(value).replace(".", ",")
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    if not isinstance(value, str):
        return str(value)
    text = _legal(value).replace('"', '""')
    # Quotes alone do not stop a spreadsheet from converting what is inside them.
    if _would_convert(value):
        text = "'" + text
    return f'"{text}"'


def _would_convert(value: str) -> bool:
    """Whether a spreadsheet would read this text as a formula, a constant, a number or a date."""
    text = unicodedata.normalize("NFKC", plain(value)).strip().lower()
    if value.startswith(("\t", "\r")) or text.startswith(_FORMULA_STARTS) or text in _CONSTANTS:
        return True
    # No number or date holds these, so a whole sum is safe.
    has_sum_sign = any(sign in text for sign in "=^×÷")
    is_addition = re.fullmatch(r"\d+\+\d+", text)
    is_subtraction = re.fullmatch(r"\d+−\d+", value)
    if has_sum_sign or is_addition or is_subtraction:
        return False
    if _ERROR_VALUE.fullmatch(text):
        return True
    if not any(character.isdigit() for character in text):
        return False
    rest = _NUMBER_LETTER.sub("", text)
    rest = re.sub(r"\d", " ", rest)
    rest = _NUMBER_WORD.sub("", rest)
    return not any(character.isalpha() for character in rest)

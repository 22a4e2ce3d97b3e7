"""Tables as xlsx and CSV files in which text stays text."""

import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime

from trainer.text.typed import plain

Cell = str | int | date | None

_MIN_WIDTH, _MAX_WIDTH = 6, 50
_MAX_TITLE = 31
_ILLEGAL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Excel reads _x0041_ as the letter A unless its first underscore is itself escaped.
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_ILLEGAL_IN_TITLE = re.compile(r"[\\/?*\[\]:\s]+")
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
    """A workbook with a sheet for each table, whose first row is its header."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    bold = Font(name="Calibri", size=11, bold=True)
    for title, rows in (sheets or {"": []}).items():
        sheet = book.create_sheet(_sheet_title(title, book.sheetnames))
        sheet.freeze_panes = "A2"
        widths: dict[int, int] = {}
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                if value is None:
                    continue
                cell = sheet.cell(number, column)
                if isinstance(value, str):
                    cell.value = _LOOKS_ESCAPED.sub("_x005F_", _legal(value))
                    cell.data_type = "s"
                    # The text format keeps it text after the teacher edits the cell, too.
                    cell.number_format = "@"
                else:
                    cell.value = value
                    if isinstance(value, date):
                        cell.number_format = "yyyy-mm-dd hh:mm" if isinstance(value, datetime) else "yyyy-mm-dd"
                if number == 1:
                    cell.font = bold
                widths[column] = max(widths.get(column, _MIN_WIDTH), len(str(value)) + 2)
        for column, width in widths.items():
            sheet.column_dimensions[get_column_letter(column)].width = min(width, _MAX_WIDTH)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def to_csv(rows: Iterable[Sequence[Cell]], delimiter: str = ",") -> bytes:
    """UTF-8 with the byte-order mark that Excel needs to show Cyrillic."""
    return "".join(delimiter.join(map(_field, row)) + "\r\n" for row in rows).encode("utf-8-sig")


def _legal(text: str) -> str:
    return _ILLEGAL.sub("\ufffd", text)


def _sheet_title(wanted: str, taken: list[str]) -> str:
    stem = _ILLEGAL_IN_TITLE.sub(" ", _legal(wanted)).strip(" '")[:_MAX_TITLE].rstrip(" '") or "Sheet"
    title, copy = stem, 1
    while title.lower() in map(str.lower, taken):
        copy += 1
        suffix = f" ({copy})"
        title = stem[: _MAX_TITLE - len(suffix)] + suffix
    return title


def _field(value: Cell) -> str:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    if not isinstance(value, str):
        return "" if value is None else str(value)
    # Quotes alone do not stop a spreadsheet from converting what is inside them.
    text = "'" * _would_convert(value) + _legal(value)
    return '"' + text.replace('"', '""') + '"'


def _would_convert(value: str) -> bool:
    text = unicodedata.normalize("NFKC", plain(value)).strip().lower()
    if value.startswith(("\t", "\r")) or text.startswith(("=", "+", "-", "−", "@")) or text in _CONSTANTS:
        return True
    # No number or date holds these, so a whole sum is safe.
    if "=" in text or "^" in text:
        return False
    if re.fullmatch(r"#[\w/]+[!?]?", text):
        return True
    rest = _NUMBER_WORD.sub("", re.sub(r"\d", " ", _NUMBER_LETTER.sub("", text)))
    return any(map(str.isdigit, text)) and not any(map(str.isalpha, rest))

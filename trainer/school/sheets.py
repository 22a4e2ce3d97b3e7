"""A teacher's file, be it text, CSV or xlsx, as rows of cell text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from trainer.engine.board import Board
from trainer.text.decoding import decode
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.text.typed import tidy_name

_MB = 1024 * 1024
MAX_FILE_BYTES = 1 * _MB
MAX_UNPACKED_BYTES = 20 * _MB
MAX_SHEETS = 50
# Rows and columns count only where they hold something: spreadsheets format empty cells to the very edge.
MAX_ROWS = 5_000
MAX_COLUMNS = 256
# Time and memory follow these more closely than they follow bytes.
MAX_PARTS = 1_000
MAX_XML_TAGS = 300_000
MAX_SCANNED_CELLS = 3_000_000

# When two fit equally well the first wins: a comma is the likeliest to stand inside a cell.
_SEPARATORS = "\t;|,"
_SEP_LINE = re.compile(r'\s*"?sep=(.)"?[ \t;,]*\n', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_SHEET_TAG = re.compile(rb"[<:]sheet\s")
_FORMULA_TAG = re.compile(rb"[<:]f[\s>]")
# Spreadsheets mark a formula that came to nothing as a string, so that it is not mistaken for one with no value.
_EMPTY_RESULT = re.compile(rb'(t="str"[^<>]{0,99}><f[^<>]{0,99}>(?:[^<]{0,9999}</f>)?)(?:<v ?/>|<v></v>)')
_ESCAPED_SPACE = re.compile("_x000[9AD]_")
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|.{4}ftyp(hei|mif|avi)", re.S
)
_MARKUP = re.compile(r"\s*<(!doctype|!--|\?xml|(html|head|body|meta|table|div|ul|ol|svg)\b)", re.IGNORECASE)
_JSON = re.compile(r"""\s*(\{\s*["'}]|\[\s*(["'{\[]|\]\s*$|[0-9]+\s*,))""")

Row = list[str]


@dataclass(frozen=True, slots=True)
class Sheet:
    """Rows of tidied cells, without empty rows or empty cells at a row's end. Text is one sheet with no title."""

    title: str
    rows: list[Row]


def read_sheets(source: bytes | str) -> list[Sheet]:
    """The visible sheets that hold anything, at least one, of an uploaded file (bytes) or pasted text (str)."""
    content = _content(source)
    if isinstance(content, str):
        _refuse_code(content)
        content = [Sheet("", _tidy_rows(_split(content)))]
    sheets = [sheet for sheet in content if sheet.rows]
    if not sheets:
        raise InputError(_empty())
    return sheets


def read_board(data: bytes) -> Board:
    """The board in a text, CSV or xlsx file."""
    content = _content(data)
    if isinstance(content, str):
        grids = [content]
    else:
        grids = ["\n".join(" ".join(row) for row in sheet.rows) for sheet in content]
    boards: set[Board] = set()
    faults: list[InputError] = []
    # The fault worth telling is that of the sheet most like a grid, not of the notes beside it.
    for grid in sorted(filter(str.strip, grids), key=lambda text: -sum(map(str.isdigit, text))):
        try:
            boards.add(Board.parse(grid))
        except InputError as fault:
            faults.append(fault)
    if len(boards) > 1:
        raise InputError(_("This workbook has different boards on several sheets. Keep only the one you want."))
    if not boards:
        raise faults[0] if faults else InputError(_empty())
    return boards.pop()


def _content(source: bytes | str) -> str | list[Sheet]:
    if len(source) > MAX_FILE_BYTES:
        raise InputError(_("This is over {limit} MB. Keep only the part you need.", limit=MAX_FILE_BYTES // _MB))
    if isinstance(source, str):
        return source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if source.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _workbook(source)
    if cause := _foreign_format(source):
        raise InputError(cause)
    return decode(source)


def _empty() -> Phrase:
    return _("There is nothing here to read: the file or text is empty.")


def _too_big() -> Phrase:
    return _("This workbook holds too much to read. Copy the part you need into a new file.")


def _document() -> Phrase:
    return _("This is a word-processor document. Copy the text from it and paste it instead.")


def _foreign_format(data: bytes) -> Phrase | None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        # Old Office files and encrypted new ones share this container, and differ in the names of its streams.
        if "EncryptedPackage".encode("utf-16-le") in data:
            return _("This file is protected by a password. Save a copy without one and try again.")
        if "WordDocument".encode("utf-16-le") in data:
            return _document()
        return _("This is an old Excel file (.xls). Save it as .xlsx or CSV and try again.")
    if data.startswith(b"{\\rtf"):
        return _document()
    if data.startswith(b"%PDF"):
        return _("This is a PDF file. Copy the text from it and paste it instead.")
    if _PICTURE.match(data):
        return _("This is a picture, and its text cannot be read. Type or paste the text instead.")
    return None


def _refuse_code(text: str) -> None:
    if _MARKUP.match(text):
        raise InputError(_("This is a web page (HTML or XML). Open it, then copy and paste the list itself."))
    if _JSON.match(text):
        raise InputError(_("This is JSON data, not a list. Use a spreadsheet, or plain text with one name a line."))


def _split(text: str) -> list[Row]:
    if declared := _SEP_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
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


def _tidy_rows(rows: Iterable[Row]) -> list[Row]:
    kept = []
    for raw in rows:
        row = [cell and tidy_name(cell) for cell in raw]
        while row and not row[-1]:
            row.pop()
        if len(row) > MAX_COLUMNS:
            raise InputError(_("This has over {limit} columns. Keep only the ones you need.", limit=MAX_COLUMNS))
        if row:
            kept.append(row)
        if len(kept) > MAX_ROWS:
            raise InputError(_("This has over {limit} rows. Keep only the ones you need.", limit=MAX_ROWS))
    return kept


def _workbook(data: bytes) -> list[Sheet]:
    try:
        return _sheets(_unpack(data))
    except InputError:
        raise
    except Exception as error:  # zipfile and openpyxl meet damage with errors of every kind
        raise InputError(_("This workbook is damaged. Open it, save it again as .xlsx or CSV, and retry.")) from error


def _unpack(data: bytes) -> dict[str, bytes]:
    """The workbook's parts, once they are known to be within the limits."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if cause := _foreign_archive(archive.namelist(), data):
            raise InputError(cause)
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise InputError(
                _(
                    "This workbook unpacks to over {limit} MB. Keep only the part you need.",
                    limit=MAX_UNPACKED_BYTES // _MB,
                )
            )
        if len(members) > MAX_PARTS:
            raise InputError(_too_big())
        parts = {}
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("not a compression that xlsx allows")
            # Styles hold no text, and are what openpyxl is slowest at and most often refuses.
            if member.filename != "xl/styles.xml":
                with archive.open(member) as part:
                    # Without a size, read() inflates everything first, whatever size was claimed.
                    parts[member.filename] = part.read(member.file_size)
    if sum(part.count(b"<") for part in parts.values()) > MAX_XML_TAGS:
        raise InputError(_too_big())
    if sum(len(_SHEET_TAG.findall(part)) for part in parts.values()) > MAX_SHEETS:
        raise InputError(_("This workbook has over {limit} sheets. Keep only the one you need.", limit=MAX_SHEETS))
    return parts


def _foreign_archive(names: list[str], data: bytes) -> Phrase | None:
    if "xl/workbook.bin" in names:
        return _("This is a binary Excel file (.xlsb). Save it as .xlsx or CSV and try again.")
    if any(name.startswith("xl/") for name in names):
        return None
    if any(name.startswith("word/") for name in names) or b"opendocument.text" in data[:200]:
        return _document()
    if "content.xml" in names or "mimetype" in names:
        return _("This is an OpenDocument file (.ods). Save it as .xlsx or CSV and try again.")
    return _("This is an archive or another program's file. Upload an .xlsx, CSV or text file instead.")


def _sheets(parts: dict[str, bytes]) -> list[Sheet]:
    from openpyxl import load_workbook

    checked = io.BytesIO()
    with zipfile.ZipFile(checked, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _EMPTY_RESULT.sub(rb"\1<v> </v>", part))
    # A formula that no spreadsheet has yet worked out has no value, and is then read as it was typed.
    views = (True, False) if any(map(_FORMULA_TAG.search, parts.values())) else (True,)
    books = [load_workbook(checked, read_only=True, data_only=view, keep_links=False) for view in views]
    scanner = _Scanner()
    return [
        Sheet(tidy_name(twins[0].title), _tidy_rows(scanner.rows(twins)))
        for twins in zip(*(book.worksheets for book in books), strict=True)
        if twins[0].sheet_state == "visible"
    ]


class _Scanner:
    """Reads cells against one allowance for the whole workbook."""

    def __init__(self) -> None:
        self._cells = 0
        self._characters = 0

    def rows(self, views: tuple[Any, ...]) -> Iterator[Row]:
        for view in views:
            # The size that a sheet claims may be far too large, or too small.
            view.reset_dimensions()
        for row in zip(*(view.values for view in views), strict=True):
            values, typed = row[0], row[-1]
            self._cells += len(values) + 1
            if self._cells > MAX_SCANNED_CELLS:
                raise InputError(_too_big())
            if typed.count(None) < len(typed):
                cells = [_text(other if value is None else value) for value, other in zip(values, typed, strict=True)]
                # One long shared string can stand in any number of cells.
                self._characters += sum(map(len, cells))
                if self._characters > MAX_FILE_BYTES:
                    raise InputError(_too_big())
                yield cells


def _text(value: object) -> str:
    if isinstance(value, str):
        return _ESCAPED_SPACE.sub(" ", value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value) if isinstance(value, int | float) else ""

"""Telling what kind of file this is by its content, since its name often misleads, and reading it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from trainer.engine.board import Board
from trainer.roster.files.archive import unpack
from trainer.roster.files.delimited import split_rows
from trainer.roster.files.excel import read_xls, read_xlsx
from trainer.roster.files.html_tables import read_html
from trainer.roster.files.sheet import MAX_FILE_BYTES, MB, Collector, Sheet
from trainer.roster.files.xml_tables import read_docx, read_ods, read_xml_workbook
from trainer.text.decoding import decode
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|.{4}ftyp(hei|mif|avi)", re.S
)
_MARKUP = re.compile(r"\s*<(!doctype|!--|\?xml|(html|head|body|meta|table|div|ul|ol|svg)\b)", re.IGNORECASE)
_JSON = re.compile(r"""\s*(\{\s*["'}]|\[\s*(["'{\[]|\]\s*$|[0-9]+\s*,))""")


def is_text(source: bytes | str) -> bool:
    return isinstance(source, str) or not source.startswith((*_ZIP, _OLD_OFFICE))


def read_sheets(source: bytes | str, encoding: str | None = None) -> list[Sheet]:
    """The visible sheets that hold anything, at least one, of an uploaded file (bytes) or pasted text (str)."""
    content = _content(source, encoding)
    if isinstance(content, str):
        if _JSON.match(content):
            raise InputError(_("This is JSON data, not a list. Use a spreadsheet, or plain text with one name a line."))
        collector = Collector()
        collector.add("", ((row, False) for row in split_rows(content)))
        content = collector.sheets
    if not content:
        raise InputError(_empty())
    return content


def read_board(data: bytes) -> Board:
    """The board in a file."""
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


def _content(source: bytes | str, encoding: str | None = None) -> str | list[Sheet]:
    if len(source) > MAX_FILE_BYTES:
        raise InputError(_("This is over {limit} MB. Keep only the part you need.", limit=MAX_FILE_BYTES // MB))
    if isinstance(source, str):
        text = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    elif cause := _foreign_format(source):
        raise InputError(cause)
    elif is_text(source):
        text = decode(source, encoding)
    else:
        with _damage_in_words():
            return _read_archive(unpack(source)) if source.startswith(_ZIP) else read_xls(source)
    return _read_markup(text) if _MARKUP.match(text) else text


@contextmanager
def _damage_in_words() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # The libraries meet damage with errors of every kind.
        raise InputError(_("This workbook is damaged. Open it, save it again as .xlsx or CSV, and retry.")) from error


def _read_archive(parts: dict[str, bytes]) -> list[Sheet]:
    if "xl/workbook.bin" in parts:
        raise InputError(_("This is a binary Excel file (.xlsb). Save it as .xlsx or CSV and try again."))
    if any(name.startswith("xl/") for name in parts):
        return read_xlsx(parts)
    if "word/document.xml" in parts:
        return read_docx(parts["word/document.xml"])
    if b"opendocument.text" in parts.get("mimetype", b""):
        raise InputError(_document())
    if "content.xml" in parts:
        return read_ods(parts["content.xml"])
    raise InputError(_("This is an archive or another program's file. Upload an .xlsx, CSV or text file instead."))


def _read_markup(text: str) -> list[Sheet]:
    """Many school systems save a web page or XML under the name .xls."""
    with _damage_in_words():
        is_workbook = re.search(r"<(\w+:)?Workbook\s", text) and "office:spreadsheet" in text
        sheets = read_xml_workbook(text.lstrip()) if is_workbook else read_html(text)
    if not sheets:
        raise InputError(_("This is a web page (HTML or XML). Open it, then copy and paste the list itself."))
    return sheets


def _empty() -> Phrase:
    return _("There is nothing here to read: the file or text is empty.")


def _document() -> Phrase:
    return _("This is a word-processor document. Copy the text from it and paste it instead.")


def _foreign_format(data: bytes) -> Phrase | None:
    if data.startswith(_OLD_OFFICE):
        # Old Office files and encrypted new ones share this container, and differ in the names of its streams.
        if "EncryptedPackage".encode("utf-16-le") in data:
            return _("This file is protected by a password. Save a copy without one and try again.")
        if "WordDocument".encode("utf-16-le") in data:
            return _document()
    if data.startswith(b"{\\rtf"):
        return _document()
    if data.startswith(b"%PDF"):
        return _("This is a PDF file. Copy the text from it and paste it instead.")
    if _PICTURE.match(data):
        return _("This is a picture, and its text cannot be read. Type or paste the text instead.")
    return None

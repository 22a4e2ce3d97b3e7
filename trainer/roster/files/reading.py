"""Telling what kind of file this is by its content, since its name often misleads, and reading it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from trainer.engine.board import Board
from trainer.roster.files.archive import unpack
from trainer.roster.files.delimited import split_rows
from trainer.roster.files.excel import read_xls, read_xlsx
from trainer.roster.files.html_tables import read_html
from trainer.roster.files.sheet import MAX_FILE_BYTES, MB, RawRow, Sheet, single_sheet
from trainer.roster.files.xml_tables import read_docx, read_ods, read_xml_workbook
from trainer.text.decoding import decode, with_plain_line_ends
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
    """Whether a source is to be read as text, which anything is that is not a zip or an old Office file."""
    return isinstance(source, str) or not source.startswith((*_ZIP, _OLD_OFFICE))


def read_sheets(source: bytes | str, encoding: str | None = None) -> list[Sheet]:
    """The visible sheets that hold anything, at least one, of an uploaded file (bytes) or pasted text (str)."""
    content = _content(source, encoding)
    if isinstance(content, str):
        if _JSON.match(content):
            raise InputError(_("This is JSON data, not a list. Use a spreadsheet, or plain text with one name a line."))
        content = single_sheet(RawRow(row) for row in split_rows(content))
    if not content:
        raise InputError(_empty())
    return content


def read_board(data: bytes) -> Board:
    """The board in a file of any format. A workbook may have other sheets too, but no other board."""
    grids = [text for text in _texts(data) if text.strip()]
    if not grids:
        raise InputError(_empty())
    # The fault worth telling is that of the sheet most like a grid, not of the notes beside it.
    grids.sort(key=_count_digits, reverse=True)
    boards: set[Board] = set()
    faults: list[InputError] = []
    for grid in grids:
        try:
            boards.add(Board.parse(grid))
        except InputError as fault:
            faults.append(fault)
    if len(boards) > 1:
        raise InputError(_("This workbook has different boards on several sheets. Keep only the one you want."))
    if not boards:
        raise faults[0]
    return boards.pop()


def _texts(data: bytes) -> list[str]:
    """The text of a file, or of each of its sheets."""
    content = _content(data)
    if isinstance(content, str):
        return [content]
    texts = []
    for sheet in content:
        texts.append("\n".join(" ".join(row) for row in sheet.rows))
    return texts


def _count_digits(text: str) -> int:
    return sum(map(str.isdigit, text))


def _content(source: bytes | str, encoding: str | None = None) -> str | list[Sheet]:
    """The sheets of a source whose format has tables, and otherwise its text."""
    if len(source) > MAX_FILE_BYTES:
        raise InputError(_("This is over {limit} MB. Keep only the part you need.", limit=MAX_FILE_BYTES // MB))
    if isinstance(source, str):
        text = with_plain_line_ends(source.removeprefix("\ufeff"))
    elif refusal := _foreign_format(source):
        raise InputError(refusal)
    elif is_text(source):
        text = decode(source, encoding)
    else:
        return _read_binary(source)
    if _MARKUP.match(text):
        return _read_markup(text)
    return text


def _read_binary(data: bytes) -> list[Sheet]:
    with _damage_in_words():
        if data.startswith(_ZIP):
            return _read_archive(unpack(data))
        return read_xls(data)


@contextmanager
def _damage_in_words() -> Iterator[None]:
    """Turn whatever a library raises over a damaged file into an InputError."""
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
    """Read a web page or XML, which many school systems save under the name .xls."""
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
    """What to say about a file in a known format that cannot be read, or None for any other."""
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

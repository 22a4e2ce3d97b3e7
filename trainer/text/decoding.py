"""The text of a file, in whatever encoding it was saved."""

import codecs
import re

from trainer.text.code_pages import likely_code_pages
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.text.typed import COLOUR_CODE

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_PADDING = re.compile(r'(?<!\x00)\x00+(?=[\s,;|"]|$)')


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, with `\\n` line endings. With no `encoding` given, the likeliest is taken."""
    try:
        text = data.decode(encoding or likely_encodings(data)[0])
    except UnicodeDecodeError:
        raise _not_text() from None
    text = COLOUR_CODE.sub("", text)
    # Fixed-width exports pad with NUL; in a binary file, other control characters come with it.
    if 2 * text.count("\0") < len(text):
        text = _PADDING.sub("", text)
    if _CONTROL.search(text):
        raise _not_text()
    # Ctrl-Z ends files from old Windows programs.
    return with_plain_line_ends(text).rstrip("\x1a")


def with_plain_line_ends(text: str) -> str:
    """Text in which every line ends with `\\n`, whichever system saved it."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _not_text() -> InputError:
    return InputError(_("This is not a text file. Save it as plain text and try again."))


def likely_encodings(data: bytes) -> list[str]:
    """The encodings that a file may be in, the likeliest first. Only an old code page leaves a doubt."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return [encoding]
    # In UTF-16 without a mark, every other byte of Latin or Cyrillic text is 0 or 4.
    for encoding, high_bytes in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if high_bytes and high_bytes.count(0) + high_bytes.count(4) > 0.7 * len(high_bytes):
            return [encoding]
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        _refuse_damaged_utf8(data)
        return likely_code_pages(data)
    return ["utf-8"]


def _refuse_damaged_utf8(data: bytes) -> None:
    """Refuse UTF-8 that has a few bad bytes. Read as a code page, it would turn to nonsense throughout."""
    salvaged = data.decode("utf-8", "replace")
    beyond_ascii = sum(not character.isascii() for character in salvaged)
    damaged = salvaged.count("\ufffd")
    if beyond_ascii > 4 * damaged and not _CONTROL.search(salvaged):
        raise InputError(_("Some letters in this file are damaged. Save it again as UTF-8 text."))

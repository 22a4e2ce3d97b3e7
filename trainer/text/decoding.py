"""The text of a file, in whatever encoding it was saved."""

import codecs
import re

from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.text.typed import COLOUR_CODE

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_PADDING = re.compile(r'(?<!\x00)\x00+(?=[\s,;|"]|$)')
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{2,}")
_RUSSIAN_WORD = re.compile(r"[А-ЯЁ]?[а-яё]+|[А-ЯЁ]+")
_OLDER_RUSSIAN = ("cp866", "koi8-r", "mac-cyrillic")
_WESTERN_SIGN = re.compile(rb"\d ?[\xd7\xf7] ?\d")


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32, Windows-1252 or a Russian code page, with `\\n` line endings."""
    try:
        text = COLOUR_CODE.sub("", data.decode(_encoding(data)))
    except UnicodeDecodeError:
        text = None
    # Fixed-width exports pad with NUL; in a binary file, other control characters come with it.
    if text and 2 * text.count("\0") < len(text):
        text = _PADDING.sub("", text)
    if text is None or _CONTROL.search(text):
        raise InputError(_("This is not a text file. Save it as plain text and try again."))
    # Ctrl-Z ends files from old Windows programs.
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16 without a mark, every other byte of Latin or Cyrillic text is 0 or 4.
    for encoding, high in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if high and high.count(0) + high.count(4) > 0.7 * len(high):
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return _code_page(data)
    return "utf-8"


def _code_page(data: bytes) -> str:
    # Read as a code page, UTF-8 with a few bad bytes would turn to nonsense throughout.
    salvaged = data.decode("utf-8", "replace")
    bad = salvaged.count("\ufffd")
    if sum(not c.isascii() for c in salvaged) > 4 * bad and not _CONTROL.search(salvaged):
        raise InputError(_("Some letters in this file are damaged. Save it again as UTF-8 text."))
    words = _WORD.findall(data)[:2000]
    # Russian words are high bytes throughout; Western ones have an accent or two among ASCII letters.
    high = [(word, sum(byte > 127 for byte in word)) for word in words]
    russian = [word for word, count in high if count * 3 > len(word) * 2]
    western = sum(count > 0 for _word, count in high) - len(russian)
    if western + len(_WESTERN_SIGN.findall(data)) > len(russian):
        return "cp1252"
    # Windows-1251 is by far the likeliest, so another has to read much better.
    rival = max(_OLDER_RUSSIAN, key=lambda encoding: _fluency(russian, encoding))
    return rival if _fluency(russian, rival) > 2 * _fluency(russian, "cp1251") + 3 else "cp1251"


def _fluency(words: list[bytes], encoding: str) -> int:
    """How many of the commonest Russian letters stand in well-formed words."""
    decoded = (word.decode(encoding, "replace") for word in words)
    return sum(c in "оеаинтсрвл" for word in decoded if _RUSSIAN_WORD.fullmatch(word) for c in word.lower())

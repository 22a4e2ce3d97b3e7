"""Text as people really type and save it."""

import codecs
import re
import unicodedata

from trainer.words import InputError, _

DASHES = "-−–—‐‑‒―﹣"
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
# Not NFKC, which would turn 3² into 32.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(map(ord, _INVISIBLE))
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_WORD = re.compile(rb"[A-Za-z\xa8\xb8\xc0-\xff]+")
_WESTERN_SIGN = re.compile(rb"\d ?[\xd7\xf7] ?\d")


def plain(text: str) -> str:
    """Text without invisible characters, and with full-width ones made ordinary."""
    return text.translate(_PLAIN)


def tidy_name(text: str) -> str:
    """A name in NFC, with single spaces and nothing unprintable."""
    kept = "".join(c for c in text if c.isspace() or c.isprintable())
    return unicodedata.normalize("NFC", " ".join(kept.split()))


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32, Windows-1251 or Windows-1252, with `\\n` line endings."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = None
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
        return _windows_encoding(data)
    return "utf-8"


def _windows_encoding(data: bytes) -> str:
    """Russian words are high bytes throughout; Western ones have an accent or two among ASCII letters."""
    signs = len(_WESTERN_SIGN.findall(data))
    western, russian = signs, -signs
    for word in _WORD.findall(data):
        high = sum(byte > 127 for byte in word)
        if high * 3 > len(word) * 2:
            russian += 1
        elif high:
            western += 1
    return "cp1252" if western > russian else "cp1251"

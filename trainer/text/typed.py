"""Text as people really type it."""

import re
import unicodedata

from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

DASHES = "-−–—‐‑‒―﹣"
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
# Not NFKC, which would turn 3² into 32.
_FULL_WIDTH_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = _FULL_WIDTH_TO_ASCII | dict.fromkeys(map(ord, _INVISIBLE))
_JOINERS = "\u200c\u200d"
# Arabic, Persian and the scripts of India spell with joiners. After any other letter, one is stray.
_STRAY_JOINER = re.compile(f"(?<![\u0600-\u0dff])[{_JOINERS}]")
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def plain(text: str) -> str:
    """Text without invisible characters, and with full-width ones made ordinary."""
    return text.translate(_PLAIN)


def printable_line(text: str, keep: str = "") -> str:
    """Text on one line, with single spaces and nothing unprintable but the characters in `keep`."""
    kept = "".join(letter for letter in text if letter.isprintable() or letter.isspace() or letter in keep)
    return " ".join(kept.split())


def tidy_name(text: str) -> str:
    """A name in NFC, with single spaces and nothing unprintable, except a joiner that is part of its spelling."""
    text = _STRAY_JOINER.sub("", COLOUR_CODE.sub("", text))
    return unicodedata.normalize("NFC", printable_line(text, keep=_JOINERS))


def without_joiners(name: str) -> str:
    """A name for comparing, since people type its joiners or leave them out."""
    return re.sub(f"[{_JOINERS}]", "", name)


def whole_number(text: str, most_digits: int = 12) -> int:
    """Read a typed number that is 0 or more. Anything else is an InputError."""
    digits = plain(text).strip()
    if not (digits.isascii() and digits.isdigit() and len(digits) <= most_digits):
        raise InputError(_("“{text}” is not a whole number.", text=excerpt(text)))
    return int(digits)


def alphabetical(name: str) -> str:
    """A key that sorts É with E, and ё with е."""
    # Й is a letter of its own, which comes after every word that has и in its place.
    letters = unicodedata.normalize("NFD", name.casefold().replace("й", "и\uffff"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

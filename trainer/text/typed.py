"""Text as people really type it."""

import re
import unicodedata

from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

DASHES = "-−–—‐‑‒―﹣"
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
# Not NFKC, which would turn 3² into 32.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(map(ord, _INVISIBLE))
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def plain(text: str) -> str:
    """Text without invisible characters, and with full-width ones made ordinary."""
    return text.translate(_PLAIN)


def tidy_name(text: str) -> str:
    """A name in NFC, with single spaces and nothing unprintable."""
    kept = "".join(c for c in COLOUR_CODE.sub("", text) if c.isspace() or c.isprintable())
    return unicodedata.normalize("NFC", " ".join(kept.split()))


def whole_number(text: str, most_digits: int = 12) -> int:
    digits = plain(text).strip()
    if not (digits.isascii() and digits.isdigit() and len(digits) <= most_digits):
        raise InputError(_("“{text}” is not a whole number.", text=excerpt(text)))
    return int(digits)


def alphabetical(name: str) -> str:
    """A key that sorts É with E, and ё with е."""
    letters = unicodedata.normalize("NFD", name.casefold().replace("й", "и\uffff"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

"""Telling a name from a title, a total, a sentence or a detail."""

import re
from collections.abc import Iterable

from trainer.roster.lists.headings import is_heading
from trainer.roster.lists.words import WORDS, is_a
from trainer.text.typed import DASHES

_MAX_NAME_WORDS = 7
_NUMBERING = re.compile(
    rf"^(?:[№#] ?)?[(\[]?\d{{1,4}}(?: ?[.)\]:]+ ?| [{DASHES}] | )(?=\D)|^[{DASHES}*] |^[•·▪◦●\uf0b7] ?"
)
EMAIL = r"<?[\w.+-]{1,64}@[\w-]+\.[\w.]+>?"
_TRAILING_CLASS = re.compile(r"(?<=\w) \W{0,2}(?:(?:class|year|grade|form) \d|\d\d? ?\W?\w?\W? класс).*", re.IGNORECASE)


def bare(cell: str) -> str:
    """A cell without its number or bullet, and the punctuation that ends an item of a list."""
    return _NUMBERING.sub("", cell).rstrip(",; ")


def joined(cells: Iterable[str]) -> str:
    # A dash stands for “none” in a column such as Отчество.
    return bare(" ".join(cell for cell in cells if cell.strip(DASHES)))


def could_be_name(cell: str) -> bool:
    text = bare(cell)
    lettered = sum(map(str.isalpha, text)) > 1 or any(c.isalpha() and ord(c) > 0x2E80 for c in text)
    return text.startswith("=") or (lettered and not is_a("detail", text) and not re.fullmatch(EMAIL, text))


def is_full_name(cell: str) -> bool:
    return " " in bare(cell) and could_be_name(cell)


def is_prose(text: str) -> bool:
    words = text.split()
    small = [word for word in words if word.islower()]
    if len(words) > _MAX_NAME_WORDS:
        return True
    if not small or len(words) < 2:
        return False
    sentence_case = len(words) > 2 and len(small) == len(words) - 1 and words[0].istitle()
    return sentence_case or small[-1][-1] in ".!?" or any(map(WORDS["small"].fullmatch, [words[0], *small]))


def is_caption(text: str) -> bool:
    """Whether a line is a title, a total or a signature. “Ada Quill, class 5B” is none of them."""
    # “school” in an address does not make a title.
    if "@" in text:
        text = re.sub(EMAIL, "", text).strip() or text
    start = _TRAILING_CLASS.sub("", text)
    if " " in start and start.istitle():
        text = start
    return bool(WORDS["summary"].match(text) or WORDS["title"].search(text)) or is_heading(text)


def is_aside(text: str) -> bool:
    """A caption among the pupils, where “Tom Register” gets the benefit of the doubt."""
    if text.istitle() and " " in text and text.replace(" ", "").isalpha():
        return bool(WORDS["summary"].match(text)) or is_heading(text)
    return is_caption(text)


def class_in_title(text: str) -> str:
    """“5А” for “Список 5 «А» класса”. Empty if it names no class."""
    found = WORDS["class_title"].search(text) if is_caption(text) else None
    return re.sub(r"\W", "", found[found.lastindex or 0]).upper() if found else ""


def addresses_in(text: str) -> frozenset[str]:
    return frozenset(address.strip("<>").casefold() for address in re.findall(EMAIL, text))

"""Telling a name from a title, a total, a sentence or a detail."""

import re
from collections.abc import Iterable

from trainer.roster.lists.headings import is_heading
from trainer.roster.lists.words import WORDS, is_a
from trainer.text.typed import DASHES

_MAX_NAME_WORDS = 7
# Chinese, Japanese and Korean come after this character. In them, one letter can be a name.
_BEFORE_IDEOGRAPHS = "\u2e80"
_NUMBERING = re.compile(
    rf"^(?:[№#] ?)?[(\[]?\d{{1,4}}(?: ?[.)\]:]+ ?| [{DASHES}] | )(?=\D)|^[{DASHES}*] |^[•·▪◦●\uf0b7] ?"
)
EMAIL = r"<?[\w.+-]{1,64}@[\w-]+\.[\w.]+>?"
_TRAILING_CLASS = re.compile(r"(?<=\w) \W{0,2}(?:(?:class|year|grade|form) \d|\d\d? ?\W?\w?\W? класс).*", re.IGNORECASE)


def bare(cell: str) -> str:
    """A cell without its number or bullet, and the punctuation that ends an item of a list."""
    return _NUMBERING.sub("", cell).rstrip(",; ")


def joined(cells: Iterable[str]) -> str:
    """The name that some cells make together."""
    # A dash stands for “none” in a column such as Отчество.
    return bare(" ".join(cell for cell in cells if cell.strip(DASHES)))


def could_be_name(cell: str) -> bool:
    """Whether a cell has the letters for a name, and is no detail or address. A formula is kept as it was typed."""
    text = bare(cell)
    if text.startswith("="):
        return True
    letters = [character for character in text if character.isalpha()]
    if not letters:
        return False
    if len(letters) == 1 and letters[0] <= _BEFORE_IDEOGRAPHS:
        return False
    return not is_a("detail", text) and not re.fullmatch(EMAIL, text)


def is_full_name(cell: str) -> bool:
    """Whether a cell could be a name of several words."""
    return " " in bare(cell) and could_be_name(cell)


def is_prose(text: str) -> bool:
    """Whether a text reads as a sentence, by its length, its capitals, its ending or its small words."""
    words = text.split()
    if len(words) > _MAX_NAME_WORDS:
        return True
    lower_case = [word for word in words if word.islower()]
    if not lower_case or len(words) < 2:
        return False
    is_sentence_case = len(words) > 2 and len(lower_case) == len(words) - 1 and words[0].istitle()
    if is_sentence_case or lower_case[-1].endswith((".", "!", "?")):
        return True
    return any(is_a("small", word) for word in (words[0], *lower_case))


def is_caption(text: str) -> bool:
    """Whether a line is a title, a total or a signature. “Ada Quill, class 5B” is none of them."""
    # “school” in an address does not make a title.
    if "@" in text:
        text = re.sub(EMAIL, "", text).strip() or text
    without_class = _TRAILING_CLASS.sub("", text)
    if " " in without_class and without_class.istitle():
        text = without_class
    return bool(WORDS["summary"].match(text) or WORDS["title"].search(text)) or is_heading(text)


def is_aside(text: str) -> bool:
    """Whether a line among the pupils is a caption. There, “Tom Register” gets the benefit of the doubt."""
    if text.istitle() and " " in text and text.replace(" ", "").isalpha():
        return bool(WORDS["summary"].match(text)) or is_heading(text)
    return is_caption(text)


def class_in_title(text: str) -> str:
    """The class that a title names, such as “5А” for “Список 5 «А» класса”. Empty if it names none."""
    if not is_caption(text):
        return ""
    match = WORDS["class_title"].search(text)
    if not match:
        return ""
    # Each alternative of the pattern has its own group for the name.
    name = match[match.lastindex or 0]
    return re.sub(r"\W", "", name).upper()


def addresses_in(text: str) -> frozenset[str]:
    """The e-mail addresses in a text, in a form for comparing."""
    return frozenset(address.strip("<>").casefold() for address in re.findall(EMAIL, text))

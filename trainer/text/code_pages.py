"""Which old code page a file is in, judged by how well its words read in each."""

import re
from itertools import islice

# In each list the likeliest comes first, and wins a tie.
_LATIN = ("cp1252", "cp1250", "mac-roman", "cp850")
_RUSSIAN = ("cp1251", "cp866", "koi8-r", "mac-cyrillic")
# The letters that each language adds. A word that mixes those of two is misread.
_ALPHABETS = {
    "French": "àâæçéèêëîïôœùûüÿ",
    "German": "äöüß",
    "Spanish": "áéíñóúü",
    "Portuguese": "áâãàçéêíóôõú",
    "Italian": "àèéìòù",
    "Nordic": "åäæöøé",
    "Icelandic": "áðéíóúýþæö",
    "Polish": "ąćęłńóśźż",
    "Czech and Slovak": "áäčďéěíľňóôřšťúůýž",
    "Hungarian": "áéíóöőúüű",
    "Romanian": "ăâîşţ",
    "Croatian": "čćđšž",
}
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{2,}")
_RUSSIAN_WORD = re.compile(r"[А-ЯЁ]?[а-яё]+|[А-ЯЁ]+")
_WESTERN_SIGN = re.compile(rb"\d ?[\xd7\xf7] ?\d")
# Quotation marks and dashes around a word, and what parts it within, as in O’Dell.
_AROUND = "“”«»„–—…’\xa0"
_WITHIN = re.compile("[’–—\xa0]")


def likely_code_pages(data: bytes) -> list[str]:
    """The likeliest, and then any that read otherwise and nearly as well."""
    words = [word for word in _WORD.findall(data) if not word.isascii()][:2000]
    # Russian words are high bytes throughout; Latin ones have an accent or two among ASCII letters.
    russian = [word for word in words if 3 * sum(byte > 127 for byte in word) > 2 * len(word)]
    if len(words) - len(russian) + len(_WESTERN_SIGN.findall(data)) > len(russian):
        scores = {page: sum(_latin_fluency(word.decode(page, "replace")) for word in words) for page in _LATIN}
    else:
        scores = {page: sum(_russian_fluency(word.decode(page, "replace")) for word in russian) for page in _RUSSIAN}
        # Windows-1251 is by far the likeliest, so another has to read much better.
        scores["cp1251"] = 2 * scores["cp1251"] + 3
    readings: dict[str, str] = {}
    ranked = sorted(scores, key=lambda page: -scores[page])
    for page in ranked:
        text = data.decode(page, "replace")
        if "\ufffd" not in text and (not readings or 0 < scores[page] >= 0.6 * scores[ranked[0]]):
            readings.setdefault(text, page)
    return list(readings.values()) or ranked[:1]


def _latin_fluency(word: str) -> int:
    pieces = _WITHIN.split(word.strip(_AROUND))
    if not all(piece.isalpha() and (piece[1:].islower() or piece.isupper() or len(piece) == 1) for piece in pieces):
        return 0
    accented = {letter for letter in "".join(pieces).lower() if not letter.isascii()}
    fits = any(accented <= set(alphabet) for alphabet in _ALPHABETS.values())
    # Names begin with a capital, and seldom have a sign at either end.
    return 1 + 2 * fits + word[0].isupper() + word[-1].isalpha()


def _russian_fluency(word: str) -> int:
    """How many of the commonest Russian letters it has, if it is well formed."""
    return sum(letter in "оеаинтсрвл" for letter in word.lower()) if _RUSSIAN_WORD.fullmatch(word) else 0


def samples_of(data: bytes, pages: list[str]) -> dict[str, str]:
    """A few words as each code page reads them, for a person to choose between. Nothing if there is only one."""
    if len(pages) < 2:
        return {}
    words = dict.fromkeys(word[:30] for word in _WORD.findall(data) if not word.isascii())
    telling = list(islice((word for word in words if len({word.decode(page) for page in pages}) > 1), 4))
    return {page: b", ".join(telling).decode(page) for page in pages}

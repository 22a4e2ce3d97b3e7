"""Which old code page a file is in, judged by how well its words read in each."""

import re
from collections.abc import Callable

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
_COMMONEST_RUSSIAN_LETTERS = "оеаинтсрвл"
_MOST_WORDS_JUDGED = 2000
# The share of the best score that another code page needs, to be offered beside it.
_NEARLY_AS_GOOD = 0.6
_SAMPLE_WORDS = 4
_SAMPLE_WORD_BYTES = 30


def likely_code_pages(data: bytes) -> list[str]:
    """The likeliest code page of a file, and then any that read otherwise and nearly as well."""
    scores = _scores(data)
    ranked = sorted(scores, key=lambda page: -scores[page])
    best_score = scores[ranked[0]]
    page_by_text: dict[str, str] = {}
    for page in ranked:
        text = data.decode(page, "replace")
        if "\ufffd" in text:
            continue
        is_nearly_as_good = scores[page] > 0 and scores[page] >= _NEARLY_AS_GOOD * best_score
        if not page_by_text or is_nearly_as_good:
            page_by_text.setdefault(text, page)
    return list(page_by_text.values()) or ranked[:1]


def _scores(data: bytes) -> dict[str, int]:
    """How well the file reads in each code page of its alphabet, which is Latin or Russian."""
    words = _words_beyond_ascii(data)[:_MOST_WORDS_JUDGED]
    russian_words = [word for word in words if _looks_russian(word)]
    signs_of_latin = len(words) - len(russian_words) + len(_WESTERN_SIGN.findall(data))
    if signs_of_latin > len(russian_words):
        return {page: _score(words, page, _latin_fluency) for page in _LATIN}
    scores = {page: _score(russian_words, page, _russian_fluency) for page in _RUSSIAN}
    # Windows-1251 is by far the likeliest, so another has to read much better.
    scores["cp1251"] = 2 * scores["cp1251"] + 3
    return scores


def _score(words: list[bytes], page: str, fluency: Callable[[str], int]) -> int:
    return sum(fluency(word.decode(page, "replace")) for word in words)


def _words_beyond_ascii(data: bytes) -> list[bytes]:
    return [word for word in _WORD.findall(data) if not word.isascii()]


def _looks_russian(word: bytes) -> bool:
    """Russian words are high bytes throughout; Latin ones have an accent or two among ASCII letters."""
    high_bytes = sum(byte > 127 for byte in word)
    return 3 * high_bytes > 2 * len(word)


def _latin_fluency(word: str) -> int:
    """How much a word looks like a name in one language, from 0 to 5."""
    pieces = _WITHIN.split(word.strip(_AROUND))
    if not all(map(_is_well_formed, pieces)):
        return 0
    score = 1
    accented = {letter for letter in "".join(pieces).lower() if not letter.isascii()}
    if any(accented <= set(alphabet) for alphabet in _ALPHABETS.values()):
        score += 2
    # Names begin with a capital, and seldom have a sign at either end.
    if word[0].isupper():
        score += 1
    if word[-1].isalpha():
        score += 1
    return score


def _is_well_formed(piece: str) -> bool:
    """Whether part of a word is all letters, with no stray capital inside it."""
    if not piece.isalpha():
        return False
    return len(piece) == 1 or piece[1:].islower() or piece.isupper()


def _russian_fluency(word: str) -> int:
    """How many of the commonest Russian letters a word has, if it is well formed."""
    if not _RUSSIAN_WORD.fullmatch(word):
        return 0
    return sum(letter in _COMMONEST_RUSSIAN_LETTERS for letter in word.lower())


def samples_of(data: bytes, pages: list[str]) -> dict[str, str]:
    """A few words as each code page reads them, for a person to choose between. Nothing if there is only one."""
    if len(pages) < 2:
        return {}
    words = dict.fromkeys(word[:_SAMPLE_WORD_BYTES] for word in _words_beyond_ascii(data))
    samples = []
    for word in words:
        readings = {word.decode(page) for page in pages}
        if len(readings) > 1:
            samples.append(word)
        if len(samples) == _SAMPLE_WORDS:
            break
    return {page: b", ".join(samples).decode(page) for page in pages}

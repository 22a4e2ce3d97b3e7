"""Numbers written as words, in English and Russian."""

import re

_ENGLISH_SMALL = """zero|nought|naught one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_ENGLISH_TENS = "twenty thirty forty|fourty fifty sixty seventy eighty ninety"
_ENGLISH_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
# With the cases that follow «от», «из» and «к».
_RUSSIAN_SMALL = """ноль|нуль|ноля|нуля|нолю|нулю один|одна|одного|одному|единица|единицу два|две|двух|двум
    три|трех|трем четыре|четырех|четырем пять|пяти шесть|шести семь|семи восемь|восьми девять|девяти десять|десяти
    одиннадцать|одиннадцати двенадцать|двенадцати тринадцать|тринадцати четырнадцать|четырнадцати
    пятнадцать|пятнадцати шестнадцать|шестнадцати семнадцать|семнадцати восемнадцать|восемнадцати
    девятнадцать|девятнадцати"""
_RUSSIAN_TENS = """двадцать|двадцати тридцать|тридцати сорок|сорока пятьдесят|пятидесяти шестьдесят|шестидесяти
    семьдесят|семидесяти восемьдесят|восьмидесяти девяносто|девяноста"""
_RUSSIAN_ORDINALS = """нулевой первой второй третьей четвертой пятой шестой седьмой восьмой девятой десятой одиннадцатой
    двенадцатой тринадцатой четырнадцатой пятнадцатой шестнадцатой семнадцатой восемнадцатой девятнадцатой двадцатой"""


def _values(listed: str, first: int = 0, step: int = 1) -> dict[str, int]:
    """The value of each word in a list that counts up. The forms of one number are joined by `|`."""
    values = {}
    for place, forms in enumerate(listed.split()):
        for word in forms.split("|"):
            values[word] = first + step * place
    return values


_SMALL = _values(_ENGLISH_SMALL) | _values(_RUSSIAN_SMALL)
_TENS = _values(_ENGLISH_TENS, 20, 10) | _values(_RUSSIAN_TENS, 20, 10)
ORDINALS = _values(_ENGLISH_ORDINALS) | _values(_RUSSIAN_ORDINALS)
_UNITS = "|".join(word for word, value in _SMALL.items() if 0 < value < 10)
_BELOW_100 = rf"(?:{'|'.join(_TENS)})(?:[ -]?(?:{_UNITS}))?|{'|'.join(_SMALL)}"
_HUNDRED = r"(?:(?:one|a) )?hundred|сто|ста"
# No letter stands on either side; a digit may.
WORD_START = r"(?<![^\W\d])"
WORD_END = r"(?![^\W\d])"
NUMBER_IN_WORDS = re.compile(
    rf"{WORD_START}(?:(?P<hundred>{_HUNDRED})(?: (?:and )?(?P<rest>{_BELOW_100}))?|(?P<alone>{_BELOW_100})){WORD_END}"
)


def value_of(match: re.Match[str]) -> int:
    """The number that a match of `NUMBER_IN_WORDS` spells."""
    below_100 = match["rest"] or match["alone"] or ""
    tens = max((word for word in _TENS if below_100.startswith(word)), key=len, default="")
    units = below_100.removeprefix(tens).strip(" -")
    value = _TENS.get(tens, 0) + _SMALL.get(units, 0)
    if match["hundred"]:
        value += 100
    return value

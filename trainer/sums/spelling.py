"""From the many ways in which children type or dictate a sum, to one spelling for each sign."""

import re
import unicodedata

from trainer.engine.table import SUPERSCRIPTS
from trainer.sums.number_words import NUMBER_IN_WORDS, ORDINALS, WORD_END, WORD_START, value_of
from trainer.text.typed import DASHES, plain

# Stands for "ends in".
ENDS_IN = "⇒"
# Around a number that was a word, so that it cannot run into its neighbour as `1 024` does.
WORD_MARK = "‖"

_SIGNS = str.maketrans(
    dict.fromkeys(DASHES + "˗⁃➖", "-")
    | dict.fromkeys("×·∙⋅•∗✕✖⨯", "*")
    | dict.fromkeys("/\\÷∶∕⁄➗", ":")
    | dict.fromkeys("ˆ˄∧↑", "^")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | dict.fromkeys("\ufe0f\u20e3")
    | {"➕": "+", "🟰": "=", "。": ".", "ё": "е", "🔟": "10"}
)
_LOWERED = str.maketrans(SUPERSCRIPTS + "⁻", "0123456789-")
_LETTERS_AS_DIGITS = str.maketrans("оoз", "003")
_NUMBER = rf"{WORD_MARK}?[0-9]+{WORD_MARK}?"
_ORDINAL = "|".join(ORDINALS)
_LEAD_IN = re.compile(
    r"""^\W*?(?:(?:
        (?:my\ |the\ )?(?:answer|sum|solution)(?:\ is)? | because | since | so | i\ think | it['’]?s | it\ is
        | well | ok
        | (?:мой\ )?ответ | решение | пример | обоснование | потому\ что | так\ как | т\.\ ?к
        | (?:я\ )?думаю(?:,?\ что)? | это | ну | если | if
    )(?![^\W\d])[\s:,.=]*(?:-\s)?)+""",
    re.VERBOSE,
)
_PHRASES = [
    (re.compile(f"{WORD_START}(?:{pattern}){WORD_END}"), sign)
    for pattern, sign in (
        (rf"(?:take|subtract)(?: away)? ?({_NUMBER}) ?(?:away )?from ?({_NUMBER})", r"\2-\1"),
        (rf"(?:отнять|вычесть) ?({_NUMBER}) ?(?:от|из) ?({_NUMBER})", r"\2-\1"),
        (rf"^(?:от|из)(?= ?{_NUMBER} ?(?:отн|выч))|^к(?= ?{_NUMBER} ?[пд])|^add(?= ?{_NUMBER} ?(?:and|to) )", ""),
        (rf"(?:multiply|умножить) ?({_NUMBER}) ?(?:by|на)", r"\1*"),
        (rf"(?:divide|(?:раз|по)делить) ?({_NUMBER}) ?(?:by|на)", r"\1:"),
        (r"(?:raised ?)?to ?(?:the ?)?power(?: ?of)?|power(?: of)?(?= ?‖?[0-9])|(?:возвести )?в ?степен[иь]", "^"),
        (rf"(?:raised ?)?to ?the ?({_NUMBER}) ?(?:st|nd|rd|th)?(?: ?power)?", r"^\1"),
        (rf"во? ?({_NUMBER}) ?(?:-?(?:ой|ей|й))? ?степени", r"^\1"),
        (r"squared|(?:возвести )?в ?квадрате?", "^2"),
        (r"cubed|(?:возвести )?в ?кубе?", "^3"),
        (r"(?:(?:and|so|which|that|it) )*(?:ends|ending) (?:in|with|on)(?: an?)?", ENDS_IN),
        (r"(?:(?:and|so|the|its|whose) )*last digit(?: is)?", ENDS_IN),
        (r"(?:(?:и|а|что|оно|это) )*(?:(?:о|за)канчивается|кончается)(?: на(?: цифру)?| цифрой)?", ENDS_IN),
        (r"(?:(?:и|а|значит) )*(?:последняя цифра|на конце|в конце)", ENDS_IN),
        (r"plus|add(?:ed to)?|and|плюс|прибав(?:ить|им|ь)|добавить|сложить с", "+"),
        (r"minus|take ?away|take|subtract|less|минус|отн(?:ять|имем|ими)|выч(?:есть|тем|ти)", "-"),
        (r"times(?: by)?|multipl(?:y|ied)(?: ?by)?|lots of|(?:у|по)множ(?:ить|им|ь|енное)(?: ?на)?|[xх]", "*"),
        (r"divided?(?: ?by)?|over|(?:раз|по)?дел(?:ить|им|и|енное)(?: ?на)?", ":"),
        (r"(?:is )?equals?(?: to)?|is|are|makes?|gives(?: us)?|leaves", "="),
        (r"(?:то )?(?:(?:будет )?равн[оа]|равен|равняется|будет|получ(?:ится|ается|им|аем)|останется|это)", "="),
    )
]
_SYMBOLS = [
    (re.compile(pattern), sign)
    for pattern, sign in (
        (r"\* ?\*", "^"),
        (r"\.{2,}|\. \. \.|⋯", "…"),
        # An arrow after the result points to its last digit.
        (r"(= ?[0-9]+) ?(?:[→⟶➡➔]|-{1,2}>|=>)(?= ?[0-9])", rf"\1{ENDS_IN}"),
        (r"(?:, ?)?=(?: ?=)*", "="),
        (rf"[,;. -]*(\( ?)?{ENDS_IN}[ :=-]*", ENDS_IN),
    )
]
_RAISED_DIGITS = re.compile(rf"(?:\^ ?)?(?P<exponent>[⁻{SUPERSCRIPTS}]+)(?P<next_digit>[0-9]?)")
# О and З that are no part of a word are digits. An x beside them is a sign.
_LETTERS_FOR_DIGITS = re.compile(r"(?<![^\W\dxх])[оoз]+(?![^\W\dxх])")
_ORDINAL_EXPONENT = re.compile(rf"(?:(?<=to the )|(?<=в )|(?<=во ))({_ORDINAL}){WORD_END}")
_CLOSING_STOPS = re.compile(r"[.…!]+(?=[ )]*$)")
_SMILEY_AT_END = re.compile(r"(?:[:;=]-?[()]+|[:;=]-?[dpр]|[xх]d|\^_*\^|<3)$")
_SMILEY_AT_START = re.compile(r"^(?:[:;=]-?\)+|\^_*\^)")


def tidy(typed: str) -> str:
    """The text with one spelling for each sign and number, and without what stood around the sum."""
    # The two marks are this module's own, so they cannot be typed.
    text = plain(typed).lower().replace(ENDS_IN, "→").replace(WORD_MARK, "")
    # The digits of every script become 0 to 9.
    text = "".join(str(unicodedata.decimal(character, character)) for character in text)
    text = unicodedata.normalize("NFC", text).translate(_SIGNS)
    text = " ".join(text.split())
    text = _RAISED_DIGITS.sub(_lowered, text)
    if any(map(str.isalpha, text)):
        text = _trimmed(_LEAD_IN.sub("", text))
        text = _without_words(text)
    for pattern, sign in _SYMBOLS:
        text = pattern.sub(sign, text)
    return _trimmed(text)


def _lowered(raised: re.Match[str]) -> str:
    """Raised digits as `^` and ordinary ones."""
    power = "^" + raised["exponent"].translate(_LOWERED)
    if raised["next_digit"]:
        # An ordinary digit right after a raised one must not join the exponent.
        return power + "_" + raised["next_digit"]
    return power


def _without_words(text: str) -> str:
    """The text with digits and signs in place of the words for them."""
    text = _LETTERS_FOR_DIGITS.sub(lambda letters: letters[0].translate(_LETTERS_AS_DIGITS), text)
    text = _ORDINAL_EXPONENT.sub(lambda ordinal: str(ORDINALS[ordinal[0]]), text)
    text = NUMBER_IN_WORDS.sub(lambda number: f"{WORD_MARK}{value_of(number)}{WORD_MARK}", text)
    for pattern, sign in _PHRASES:
        text = pattern.sub(sign, text)
    return " ".join(text.split())


def _is_decoration(character: str) -> bool:
    is_emoji = unicodedata.category(character) in ("So", "Sk") and character != "^"
    return is_emoji or character in " !?,;\"'`«»„“”‘’‹›=_~¡¿"


def _trimmed(text: str) -> str:
    """The text without punctuation, quotes, smileys or stray brackets at either end."""
    while True:
        before = text
        text = _SMILEY_AT_END.sub("", text)
        text = _SMILEY_AT_START.sub("", text)
        text = _CLOSING_STOPS.sub("", text)
        if text and _has_stray_end(text):
            text = text[:-1]
        elif text and _has_stray_start(text):
            text = text[1:]
        if text == before:
            return text


def _has_stray_end(text: str) -> bool:
    if text[-1] == ")":
        return text.count(")") > text.count("(")
    return text[-1] == "(" or _is_decoration(text[-1])


def _has_stray_start(text: str) -> bool:
    if text[0] == "(":
        return text.count("(") > text.count(")")
    # A comma before a digit begins a fraction.
    return _is_decoration(text[0]) and not re.match(",[0-9]", text)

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
        (r"(?:, ?)?=(?: ?=)*", "="),
        (rf"[,;. -]*(\( ?)?{ENDS_IN}[ :=-]*", ENDS_IN),
    )
]
_SMILEY_AT_END = re.compile(r"(?:[:;=]-?[()]+|[:;=]-?[dpр]|[xх]d|\^_*\^|<3)$")
_SMILEY_AT_START = re.compile(r"^(?:[:;=]-?\)+|\^_*\^)")


def tidy(typed: str) -> str:
    """The text with one spelling for each sign and number, and without what stood around the sum."""
    text = "".join(str(unicodedata.decimal(c, c)) for c in plain(typed).lower() if c not in (ENDS_IN, WORD_MARK))
    text = " ".join(unicodedata.normalize("NFC", text).translate(_SIGNS).split())
    text = re.sub(rf"(?:\^ ?)?([⁻{SUPERSCRIPTS}]+)([0-9]?)", _lowered, text)
    if any(map(str.isalpha, text)):
        text = _without_words(_trimmed(_LEAD_IN.sub("", text)))
    for pattern, sign in _SYMBOLS:
        text = pattern.sub(sign, text)
    return _trimmed(text)


def _lowered(power: re.Match[str]) -> str:
    # An ordinary digit right after a raised one must not join the exponent.
    return "^" + power[1].translate(_LOWERED) + (power[2] and "_" + power[2])


def _without_words(text: str) -> str:
    # О and З that are no part of a word are digits. An x beside them is a sign.
    text = re.sub(r"(?<![^\W\dxх])[оoз]+(?![^\W\dxх])", lambda found: found[0].translate(_LETTERS_AS_DIGITS), text)
    text = re.sub(
        rf"(?:(?<=to the )|(?<=в )|(?<=во ))({_ORDINAL}){WORD_END}", lambda found: str(ORDINALS[found[0]]), text
    )
    text = NUMBER_IN_WORDS.sub(lambda found: f"{WORD_MARK}{value_of(found)}{WORD_MARK}", text)
    for pattern, sign in _PHRASES:
        text = pattern.sub(sign, text)
    return " ".join(text.split())


def _is_decoration(character: str) -> bool:
    is_emoji = unicodedata.category(character) in ("So", "Sk") and character != "^"
    return is_emoji or character in " !?,;\"'`«»„“”‘’‹›=_~¡¿"


def _trimmed(text: str) -> str:
    """Without punctuation, quotes, smileys or stray brackets at either end."""
    while True:
        before = text
        text = _SMILEY_AT_START.sub("", _SMILEY_AT_END.sub("", text))
        text = re.sub(r"[.…!]+(?=[ )]*$)", "", text)
        opened, closed = text.count("("), text.count(")")
        if text and (_is_decoration(text[-1]) or text[-1] == "(" or (text[-1] == ")" and closed > opened)):
            text = text[:-1]
        # A comma before a digit begins a fraction.
        elif text and (
            (_is_decoration(text[0]) and not re.match(",[0-9]", text)) or (text[0] == "(" and opened > closed)
        ):
            text = text[1:]
        if text == before:
            return text

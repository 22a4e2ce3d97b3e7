"""The pieces of a game record, as people type them.

Every repeat is bounded or cannot overlap its neighbour, so reading takes time in step with the text.
"""

import re

from trainer.text.typed import DASHES

DASH = f"[{DASHES}]"

# A move, with its sum and its marks.
SQUARE = r"[^\W\d_] ?[0-9]"
FROM_TO = rf"(?P<ring>{SQUARE}) ?(?:{DASH}{{1,3}}>?|→)? ?(?P<target>{SQUARE})"
SUM = r"[(\[](?P<sum>(?:[^()\[\]]|\([^()]{0,40}\)){0,300})[)\]]"
CHECK = r"\+{1,2}|(?:шах|check)\b"
MATE = r"#|[xх×](?! ?[0-9] ?\D? ?[^\W\d_])(?![^\W\d])|(?:шах и мат|мат|checkmate|mate)\b"
DASH_BEFORE_A_WORD = rf" ?{DASH} ?(?=шах|мат|check|mate)"
MARK = rf"(?:(?:{DASH_BEFORE_A_WORD}|,? ?)\(?(?:{MATE}|{CHECK})\)?)?[!?]{{0,2}}"
MOVE = re.compile(rf"{FROM_TO}(?P<early_mark>{MARK}(?= ?[(\[]))?(?: ?{SUM})?(?P<mark>{MARK})", re.I)

# A result in words.
SIDE = r"(?:blue|red|синие|синий|красные|красный)"
RESIGNS = re.compile(rf"(?:(?P<side>{SIDE}) )?(?:resign(?:s|ed)?|сдал(?:ись|ся|ась)|сда[юеё]тся)\b", re.I)
WINNER_IS = rf"(?:победа|победили|выиграли|победитель|winner) ?(?::|{DASH})? ?"
WINS = re.compile(
    rf"(?P<side>{SIDE}) (?:wins?|won|выиграли?|победили?)\b|{WINNER_IS}(?P<whose>син|красн|blue|red)\w*", re.I
)
DRAW = re.compile(r"(?:draw|ничья)\b", re.I)

# The other pieces, and what may stand between two pieces.
PASS = re.compile(rf"(?:{DASH} ?{DASH}|[–—]|pass\b|пас\b){MARK}", re.I)
WORD_MOVE = r"(?:(?:ход|move) ?№? ?)?"
ORDINAL_MOVE = r"(?:-?[ыо]?й)? ?(?:ход|move) ?[:.]?"
NUMBER = re.compile(rf"{WORD_MOVE}([0-9]{{1,4}})(?:{ORDINAL_MOVE}| ?(?:\.{{1,4}}|[):…])|(?=[ ,;]))", re.I)
RESULT = re.compile(rf"(?:1 ?(?:{DASH}|:) ?0|0 ?(?:{DASH}|:) ?1|(?:½|1/2) ?{DASH} ?(?:½|1/2)|\*)(?![0-9])")
ENDINGS = (RESULT, RESIGNS, WINS, DRAW)
# What may lead up to a result, and what after one says that a clock ran out.
RESULT_LABEL = r"(?:результат|итог|result)(?: игры| партии)? ?:?"
BEFORE_RESULT = re.compile(rf"(?:(?:{DASH}{{1,2}}|[(\[]|{RESULT_LABEL}) ?){{1,3}}", re.I)
ON_TIME = re.compile(r",? ?\(?(?:on time|по времени)", re.I)
PIECES = (*ENDINGS, NUMBER, MOVE, PASS)
BETWEEN = re.compile(r"(?:[ ,;.!|\"…]|\{[^{}]*\})*")

# Where the title ends and the moves begin.
ONE = rf"{WORD_MOVE}1(?:{ORDINAL_MOVE}| ?[.):])[. …]{{0,5}}"
# A first move with a mistyped square is still the first move, and not part of a title.
MISTYPED = rf"\w{{1,3}} ?{DASH}{{1,3}} ?\w{{1,3}} ?[(\[][^()]{{0,200}}="
NUMBERED_ONE = rf"{ONE}(?:{SQUARE}(?![0-9])|{DASH} ?{DASH}|{MISTYPED})"
ANY_WITH_A_SUM = rf"(?:[0-9]{{1,4}}[.) ]{{1,3}})?(?:{FROM_TO}{MARK} ?[(\[][^()]{{0,200}}=|{MISTYPED})"
FIRST_MOVE = re.compile(rf"(?<![\w.])(?:{NUMBERED_ONE}|{ANY_WITH_A_SUM})", re.I)
MOVE_ONE = re.compile(rf"(?<![\w.]){ONE}{FROM_TO}", re.I)
MOVE_OR_PASS = re.compile(rf"{FROM_TO}|{DASH} ?{DASH}|{MISTYPED}", re.I)

# Headings.
START = re.compile(r"\b(?:position|позиция) ?: {0,9}(start\b|[^/\n]{0,60}/[^/\n]{0,60}/ ?[^\W\d_]{1,4})", re.I)
SIGNS = re.compile(r"^[ \t]*(?:signs|знаки) ?:(.*)$", re.I | re.M)
# A heading that was meant as a position is refused, not skipped as a title.
BAD_START = re.compile(r"^[ \t]*(?:position|позиция) ?:(.*)$", re.I | re.M)

from itertools import product
from random import Random

import pytest

from tests.engine.samples import cases
from tests.plain_rules import sums
from trainer.engine.table import all_entries
from trainer.sums.judge import SumVerdict, check_sum, judge
from trainer.sums.slips import Slip
from trainer.text.errors import InputError

SIGNS = {
    "+": ["+"],
    "-": list("-−–—"),
    "*": list("*xX×·∙⋅хХ"),
    ":": list(":/÷"),
    "^": ["^", "ˆ", "**", " в степени ", " to the power of "],
}
FULL_WIDTH = {code: code + 0xFEE0 for code in map(ord, "0123456789+-*/:^=()")}
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def typed_somehow(rng, a, sign, b, result):
    """A true sum, with any mix of the habits that people have."""

    def number(n):
        return rng.choice([str(n), str(n), f"0{n}", f"{n:,}", f"{n:,}".replace(",", " ")])

    def gap():
        return rng.choice(["", "", " ", "  ", "\u00a0", "\u200b"])

    left, right = f"{number(a)}{gap()}{rng.choice(SIGNS[sign])}{gap()}{number(b)}", number(result)
    if sign == "^" and rng.random() < 0.3:
        left = number(a) + str(b).translate(RAISED)
    if sign == "^" and (result > 10**40 or rng.random() < 0.5):
        right = rng.choice(["", "…", "..."]) + str(result)[-rng.randint(1, 6) :]
    text = f"{gap()}={gap()}".join(rng.sample([left, right], 2))
    text = rng.choice(["{}", "{}", "({})", "{}.", "({})."]).format(text)
    return gap() + (text.translate(FULL_WIDTH) if rng.random() < 0.2 else text) + gap()


@pytest.mark.parametrize("file", ["sums.tsv", "sums-in-words.tsv"])
def test_the_shared_cases(file):
    for first, second, target, typed, verdict in cases(file):
        assert check_sum(int(first), int(second), int(target), typed).verdict == verdict, typed


def test_no_right_sum_is_refused_however_it_is_typed():
    rng = Random(1)
    for first, second in product(range(10), repeat=2):
        for a, sign, b, result in rng.sample(list(sums(first, second, below=130)), 100):
            typed = typed_somehow(rng, a, sign, b, result)
            assert judge(first, second, result % 10, typed).verdict is SumVerdict.CORRECT, typed


def test_every_sum_that_the_trainer_shows_is_accepted_when_copied():
    for entry in all_entries():
        for typed in (str(entry.simplest), str(entry.simplest.shown())):
            assert judge(*entry, typed).verdict is SumVerdict.CORRECT, typed


def test_verdicts_agree_with_plain_arithmetic():
    rng, met = Random(2), set()
    for _case in range(4000):
        a, sign, b, value = rng.choice(list(sums(rng.randrange(10), rng.randrange(10), below=20)))
        result = rng.choice([value, value, value % 10, value % 100, value + 10, rng.randrange(100)])
        first, second, target = (n % 10 if rng.random() < 0.8 else rng.randrange(10) for n in (a, b, result))
        expected = "correct"
        if not (str(value).endswith(str(result)) if sign == "^" else value == result):
            expected = "false"
        elif sorted([a % 10, b % 10]) != sorted([first, second]):
            expected = "wrong-digits"
        elif result % 10 != target:
            expected = "wrong-target"
        assert judge(first, second, target, f"{a}{sign}{b}={result}").verdict == expected, (a, sign, b, result)
        met.add(expected)
    assert len(met) == 4


def test_any_text_gets_a_verdict_and_a_sentence():
    rng, met = Random(3), set()
    pieces = [*"0123456789+-*:^=()[]{}….,_ ²⁰⁻½٣①\x00\n\ud800İ%\\", "в степени", "to the", "9" * 60, "0" * 40]
    for _case in range(8000):
        text = list(rng.choice(["", "12-3=9", "3^2=9", "2+3=5", "12:3=4", "4+5=9"]))
        for _change in range(rng.randint(0, 4)):
            at = rng.randint(0, len(text))
            text[at : at + rng.randint(0, 1)] = (
                rng.choice(pieces) if rng.random() < 0.9 else chr(rng.randrange(0x30000))
            )
        judged = check_sum(2, 3, 9, "".join(text))
        # Right-to-left text is quoted between these two invisible marks.
        shown = (judged.read_as + judged.message).replace("\u2068", "").replace("\u2069", "")
        assert judged.message.endswith(".") and shown.isprintable(), text
        met.add(judged.verdict)
    assert met == set(SumVerdict)


@pytest.mark.parametrize(("result", "verdict"), [("8", "correct"), ("4", "false"), ("8" * 90, "false")])
def test_a_huge_power_is_never_worked_out(result, verdict):
    assert check_sum(2, 7, 8, f"2^{'9' * 88}27={result}").verdict == verdict


def test_a_tail_may_begin_with_zeros():
    assert {check_sum(2, 0, 4, f"2^10={tail}").verdict for tail in ("024", "…024", "24")} == {"correct"}


@pytest.mark.parametrize(
    ("typed", "words", "slip"),
    [
        ("12-3=8", "12 − 3 is not 8", Slip.SUBTRACTION),
        ("3-12=9", "3 − 12 is below zero: swap the numbers", Slip.WRONG_WAY_ROUND),
        ("3^2=6", "That is 3 × 2", Slip.TIMES_FOR_POWER),
        ("3^2=19", "its last digit is right", Slip.POWER_CYCLE),
        ("3^12=9", "does not end in 9", Slip.POWER_CYCLE),
        ("3^0=0", "power 0 is 1", Slip.POWER_CYCLE),
        ("12*3=6", "write its whole result", Slip.LAST_DIGIT_ONLY),
        ("2+3=9", "2 + 3 is not 9", Slip.ADD_OR_MULTIPLY),
        ("3:0=9", "cannot divide by 0", Slip.DIVISION),
        ("3:2=9", "use the ^ sign", Slip.COLON_FOR_POWER),
        ("3:12=4", "wrong way round", Slip.DIVISION),
        ("13:2=6", "remainder", Slip.DIVISION),
        ("2+7=9", "one number must end in 3", Slip.OTHER_DIGITS),
        ("4+5=9", "end in 2 and the other in 3", Slip.OTHER_DIGITS),
        ("2+3=5", "ends in 5. You need 9", None),
        ("12-3", "add = and the result", None),
    ],
)
def test_a_mistake_is_named(typed, words, slip):
    ruling = judge(2, 3, 9, typed)
    assert words in str(ruling.message)
    assert ruling.slip is slip


def test_the_sum_is_shown_as_it_was_read():
    assert [check_sum(2, 3, 9, typed).read_as for typed in ("9=012—3", "3**2=9")] == ["12 − 3 = 9", "3² = 9"]


def test_only_a_real_mistake_costs_a_try():
    assert [verdict for verdict in SumVerdict if verdict.costs_a_try] == ["false", "wrong-digits", "wrong-target"]


def test_a_digit_out_of_range_is_refused():
    with pytest.raises(InputError, match="not a digit"):
        check_sum(2, 13, 9, "22-13=9")


@pytest.mark.parametrize(("typed", "right"), [("2^10=…004", False), ("2^10=…024", True), ("2^10=…24", True)])
def test_every_digit_of_a_tail_counts(typed, right):
    assert (check_sum(2, 0, 4, typed).verdict == "correct") is right


def test_a_power_is_never_printed_as_equal_to_its_last_digit():
    assert "3⁵ = …3" in str(check_sum(3, 5, 3, "3^5=3").read_as)

import pytest

from trainer.sums.reading import NotAllowed, Unreadable, read_sum

MINUS = ["-", "−", "–", "—", "－", " minus ", " минус "]
TIMES = ["*", "x", "X", "×", "·", "∙", "⋅", "х", "Х", "＊", "ｘ", " times ", " умножить на "]
DIVIDED = [":", "/", "÷", "：", "／", " divided by ", " разделить на "]
RAISED = ["^", "ˆ", "**", "＾", "＊＊", " в степени ", " В СТЕПЕНИ ", " to the power of ", " To The Power "]


@pytest.mark.parametrize(
    ("pattern", "signs", "read"),
    [
        ("12{}3=9", MINUS, "12-3=9"),
        ("12{}3=36", TIMES, "12*3=36"),
        ("12{}3=4", DIVIDED, "12:3=4"),
        ("3{}2=9", RAISED, "3^2=9"),
        ("2{}3=5", ["+", "＋", " plus ", " плюс "], "2+3=5"),
        ("2+3{}5", ["=", "＝", " equals ", " равно "], "2+3=5"),
        ("2^7={}8", ["…", "...", "..", "… ", ". . .", "．．．"], "2^7=...8"),
        ("{0}12{0}-{0}3{0}={0}9{0}", [" ", "   ", "\t", "\n", "\u00a0", "\u202f", "\u3000", "\u200b"], "12-3=9"),
        ("1{}2-3=9", ["\u200b", "\u200d", "\u2060", "\ufeff", "\u00ad"], "12-3=9"),
        ("2^20=1{0}048{0}576", [" ", ",", "\u00a0", "\u202f", "\u2009"], "2^20=1048576"),
    ],
)
def test_every_spelling_of_a_sign(pattern, signs, read):
    assert {sign: str(read_sum(pattern.format(sign))) for sign in signs} == dict.fromkeys(signs, read)


@pytest.mark.parametrize(
    ("read", "ways"),
    [
        ("3^2=9", ["3²=9", "3 ² = 9", "3^²=9", "9=3²", "3^(2)=9", "3 squared = 9", "3 во 2-й степени = 9"]),
        ("12^13=...2", ["12¹³=2", "12 to the 13th power = 2"]),
        ("12-3=9", ["(12-3=9)", "((12-3=9))", "[12-3=9]", "(12-3)=9", "(12-3=9).", "(12-3=9.)", "12-3=9 ."]),
        ("12-3=9", ["9=12-3", "(9 = 12 − 3).", "012-003=09", "１２－３＝９", "（１２－３＝９）", "(12)-(3)=(9)"]),
        ("2^7=...8", ["…8=2^7", "2⁷=...8.", "(2^7=…8)"]),
        ("1024:2=512", ["1 024:2=512", "1,024 / 2 = 512", "512=1 024÷2"]),
    ],
)
def test_every_way_to_lay_a_sum_out(read, ways):
    assert {typed: str(read_sum(typed)) for typed in ways} == dict.fromkeys(ways, read)


@pytest.mark.parametrize(
    "typed",
    ["", " ", "=", "²", "²=²", "3²2=9", "1 2-3=9", "12-3=1 9", "2^10=10 24", "12 3=9", "12-=9"],
)
def test_nothing_is_guessed(typed):
    with pytest.raises(Unreadable):
        read_sum(typed)


@pytest.mark.parametrize(
    "typed",
    ["3-12=-9", "3+(-2)=1", "2^-1=5", "2⁻¹=5", "3:2=1½", "2.5*2=5", "00^0=1", "0⁰=1", "2+3=1+4", "…2+3=5", "12-3=…9"],
)
def test_sums_outside_the_game(typed):
    with pytest.raises(NotAllowed):
        read_sum(typed)


def test_the_limit_is_200_characters():
    assert str(read_sum("2+3=5".rjust(200))) == "2+3=5"
    with pytest.raises(Unreadable, match="too long"):
        read_sum("2+3=5".rjust(201))

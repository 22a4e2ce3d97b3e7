from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.samples import positions
from trainer.engine.pairs import read_pair, square_verdicts
from trainer.engine.position import PASS, Move, Position, Side, perft
from trainer.text.errors import InputError


def test_a_position_is_read_back_from_its_text():
    for position in positions(1, 50):
        assert Position.parse(str(position)) == position


@pytest.mark.parametrize("text", ["g3,f2/d7/b", " F2, G3 / D7 / B ", "f2 g3/d7/blue", "ｆ２,ｇ３/ｄ７/ｂ"])
def test_spellings_of_a_position(text):
    assert str(Position.parse(text)) == "f2,g3/d7/b"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a position"),
        ("f2,g3/d7", "not a position"),
        ("f2,g3/d7/w", "b or r"),
        ("f2,i3/d7/b", "“i3” is not a square"),
        ("f2,g10/d7/b", "“g10” is not a square"),
        ("f2,g3/f2/b", "Two rings stand on f2"),
        ("f2,f2//b", "Two rings stand on f2"),
        ("a0,a1,a2,a3,a4,a5,a6,a7,a8,a9,b0//b", "at most ten"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Position.parse(text)


@pytest.mark.parametrize("text", ["c1-b9", "c1 – b9", "C1B9", "c 1 b 9", "c1→b9", "с1 — В9", "c1 to b9"])
def test_spellings_of_a_move(text):
    assert Move.parse(text) == Move("c1", "b9")


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.text("abfmrx0129²,/ -+ксİ\0", max_size=14))
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        position = Position.parse(text)
        assert Position.parse(str(position)) == position
    with suppress(InputError):
        move = Move.parse(text)
        assert Move.parse(str(move)) == move


def test_play_takes_only_legal_moves():
    position = Position.parse("f2,g3/d7/b")
    assert str(position.play("f2-b9")) == "b9,g3/d7/r"
    for move in ("f2-c1", "d7-d2", PASS):
        with pytest.raises(InputError, match="not a legal move"):
            position.play(move)


def test_a_side_with_no_move_passes():
    assert str(Position.parse("f2/d7/b").play("--")) == "f2/d7/r"


def test_nothing_follows_a_landing():
    landed = Position.parse("f2,g3/d7,k3,k5/b").play("f2-m4")
    assert (landed.status, landed.winner, landed.legal_moves()) == ("landed", Side.BLUE, [])
    assert (square_verdicts(landed, "k3+k5"), perft(landed, 1)) == ({}, 0)


@pytest.mark.parametrize(("pair", "cause"), [("f2", "not a pair"), ("f2+f2", "not a pair"), ("f2+d7", "no ring on d7")])
def test_a_pair_is_two_rings_of_the_side_to_move(pair, cause):
    with pytest.raises(InputError, match=cause):
        read_pair(Position.parse("f2,g3/d7/b"), pair)

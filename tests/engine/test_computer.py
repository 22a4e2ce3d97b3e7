from itertools import count
from random import Random

import pytest

from tests.engine.samples import BOARDS, positions, won_in
from tests.plain_rules import Plain
from trainer.engine.computer import LEVELS, choose_move
from trainer.engine.pairs import landings
from trainer.engine.position import PASS, Position, Status, after
from trainer.puzzles.powers import only_by_power
from trainer.text.errors import InputError


def choose(position, level, looks=1000, seed=0, **more):
    """The move after a think of so many looks at the clock, so that the machine's speed plays no part."""
    return choose_move(position, level, Random(seed), seconds=looks, clock=count().__next__, **more)


def in_play(position):
    return not position.winner


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("looks", [0, 60])
def test_every_level_moves_legally_however_short_its_think(level, looks):
    for board in BOARDS[:2]:
        for position in positions(1, 15, board, where=in_play):
            assert str(choose(position, level, looks)) in Plain.of(position).choices()


@pytest.mark.parametrize("level", LEVELS[1:])
def test_above_level_1_a_win_in_one_is_never_missed(level):
    for position in positions(2, 8, where=won_in(1)) + positions(3, 8, where=landings):
        assert Plain.of(position).wins(str(choose(position, level, looks=0)), 1)


def test_level_1_sometimes_misses_a_landing():
    position = Position.parse("f2,g3/d7/b")
    assert 50 < sum(choose(position, 1, seed=seed).target == "m4" for seed in range(100)) < 95


@pytest.mark.parametrize(("level", "danger"), [(2, Plain.landings), (3, lambda plain: plain.can_win(1))])
def test_a_danger_is_avoided_where_it_can_be(level, danger):
    tempted = 0
    for position in positions(4, 30, fewest=2, most=4, where=lambda p: p.status is Status.PLAY and not landings(p)):
        plain = Plain.of(position)
        safe = [move for move in plain.moves() if not danger(plain.after(move))]
        if 0 < len(safe) < len(plain.moves()):
            tempted += 1
            assert str(choose(position, level)) in safe
    assert tempted


@pytest.mark.parametrize("level", [4, 5])
def test_the_top_levels_find_a_win_in_two(level):
    for position in positions(5, 4, fewest=2, most=4, where=won_in(2)):
        assert Plain.of(position).wins(str(choose(position, level)), 2)


def test_the_think_ends_at_its_deadline():
    clock = count()
    choose_move(Position.start(), 5, Random(0), seconds=200, clock=clock.__next__)
    assert 100 < next(clock) < 210


def test_a_position_already_seen_is_avoided():
    start = Position.start()
    *old, new = start.legal_moves()
    assert choose(start, 2, seen={after(start, move) for move in old}) == new


def test_it_passes_when_it_must():
    assert choose(Position.parse("f2/d7/b"), 5) == PASS


@pytest.mark.parametrize(("text", "level", "cause"), [("start", 6, "from 1 to 5"), ("m4/d7/r", 1, "game is over")])
def test_refusals(text, level, cause):
    with pytest.raises(InputError, match=cause):
        choose(Position.parse(text), level)


@pytest.mark.parametrize("level", [1, 2])
def test_the_first_levels_do_without_powers_where_they_can(level):
    start = Position.start()
    assert not any(only_by_power(start, choose_move(start, level, Random(seed))) for seed in range(60))

from dataclasses import replace

import pytest

from tests.engine.samples import positions
from tests.games.samples import game_of, random_game
from trainer.engine.board import Board
from trainer.engine.pairs import landings
from trainer.engine.position import Side, after
from trainer.engine.search import Search, winning_moves
from trainer.games.record import read_record
from trainer.games.turning_point import all_at_once, turning_point

LOSSES = [
    "1. a1-c5 (6-1=5) m1-b2 (11-9=2) 2. a9-g1 (10-9=1) m9-c1 (9+2=11) 3. a7-a9 (27:3=9) m3-b6 (3*2=6)"
    " 4. a8-a1 (8^0=1) b6-b5 (6-1=5)",
    "1. a3-c6 (9-3=6) m1-b2 (11-9=2) 2. a5-f5 (5^6=15625) m9-b3 (12-9=3) 3. f5-g5 (5^8=...5) m0-b7 (10-3=7)"
    " 4. a8-h7 (15-8=7) m3-c4 (12:3=4) 5. a0-f0 (5*0=0) m8-k8 (64:8=8) 6. h7-h8 (56:7=8) m7-m3 (7-4=3)"
    " 7. a7-g7 (7^5=16807) b3-b6 (13-7=6)",
]


def found_in(game):
    return all_at_once(turning_point(game, deep_nodes=2000))


@pytest.mark.parametrize(("record", "plies", "loses_in"), [(LOSSES[0], [2], 3), (LOSSES[1], [6, 8], None)])
def test_the_last_move_that_could_have_held(record, plies, loses_in):
    game = read_record(record, Board.standard()).game
    found = found_in(game)
    assert found.ply in plies and loses_in in (None, found.loses_in)
    assert not winning_moves(after(game.positions[found.ply], found.better.move), 3)


def test_every_claim_is_true_and_all_later_moves_lose():
    games = [random_game(n, str(start), plies=12) for n, start in enumerate(positions(5, 40, fewest=3, most=4))]
    with_a_point = [(game, found) for game in games if (found := found_in(game))]
    assert len(with_a_point) > 10
    for game, (ply, loses_in, better) in with_a_point:
        search, then = Search(game.start.board), after(game.positions[ply], better.move)
        assert search.a_win(game.positions[ply + 1], loses_in)
        assert then.winner or not search.a_win(then, min(4, better.depth))
        assert not any(landings(later) for later in game.positions[ply + 2 : -1 : 2])


def test_nobody_lost_by_force():
    opening = game_of("start", "a1-b3")
    for game in (opening, replace(opening, resigned=Side.RED), game_of("f2/d7/b", *["--"] * 4)):
        assert found_in(game) is None

"""The engine against the plain rules, on seeded positions and on several boards."""

from random import Random

import pytest

from tests.engine.samples import BOARDS, positions, texts
from tests.plain_rules import Plain
from trainer.engine.movegen import finder
from trainer.engine.pairs import SquareVerdict, gives_check, justification, landings, partners, threats, verdict
from trainer.engine.position import Move, Position, Status, half_turn, masks, named_moves, perft

on_every_board = pytest.mark.parametrize("board", BOARDS, ids=["standard", "shuffled", "columns"])


@on_every_board
def test_status_moves_and_landings(board):
    met = set()
    for position in positions(1, 200, board):
        plain = Plain.of(position)
        assert position.status == plain.status(), position
        assert texts(position.legal_moves()) == plain.moves(), position
        assert texts(landings(position)) == plain.landings(), position
        met.add(position.status)
    assert met == {"play", "check", "mate", "pass"}


def is_away(position, rings):
    return all(ring[0] != position.turn.home_row for ring in rings)


def home_is_just_full(position):
    return sum(ring[0] == position.turn.home_row for ring in position.rings()) == 6


@on_every_board
def test_square_verdicts(board):
    rng, met = Random(2), set()
    for position in positions(2, 30, board, fewest=3) + positions(2, 20, board, fewest=8, where=home_is_just_full):
        plain = Plain.of(position)
        for pair in rng.sample(plain.pairs(), 3) + [pair for pair in plain.pairs() if is_away(position, pair)][:6]:
            for square in [*plain.common_squares(pair), *pair, rng.choice(board.names)]:
                found = verdict(position, pair, square)
                assert found == plain.verdict(pair, square), (position, pair, square)
                met.add(found)
    assert met == set(SquareVerdict)


@on_every_board
def test_partners_and_their_sums(board):
    for position in positions(3, 12, board, fewest=3):
        plain = Plain.of(position)
        for move in position.legal_moves():
            assert sorted(partners(position, move)) == plain.partners(str(move))
            partner, stated = justification(position, move)
            assert sorted((stated.left % 10, stated.right % 10)) == sorted((int(move.ring[1]), int(partner[1])))
            assert stated.result % 10 == int(move.target[1])


@on_every_board
def test_checks_and_counter_checks(board):
    counter_checks = 0
    for position in positions(4, 120, board, fewest=2, most=7, where=lambda position: not landings(position)):
        plain, moves = Plain.of(position), finder(board)
        expected = [move for move in plain.moves() if plain.after(move).in_check()]
        found = moves.checks(*masks(position), moves.legal(*masks(position)))
        assert texts(named_moves(board, found)) == expected, position
        assert texts(move for move in position.legal_moves() if gives_check(position, move)) == expected
        counter_checks += len(expected) * plain.in_check()
    assert counter_checks


@pytest.mark.parametrize("powers", [True, False])
def test_threats(powers):
    for position in positions(5, 150):
        ways = Plain.of(position, powers).ways(position.turn.other.home_row)
        expected = sorted((ring, partner, square) for ring, partner, square in ways if ring < partner)
        assert sorted((*sorted(t.pair), t.target) for t in threats(position, position.turn, powers)) == expected


@on_every_board
def test_perft_counts_passes_and_stops_at_the_end_of_a_game(board):
    for position in positions(6, 25, board, most=3):
        depth = 3 if len(position.rings()) < 5 else 2
        assert perft(position, depth) == Plain.of(position).perft(depth), position


@on_every_board
def test_whole_games(board):
    rng, position = Random(7), Position.start(board)
    plain = Plain.of(position)
    while choices := plain.choices():
        move = rng.choice(choices)
        mover, position, plain = position.turn, position.play(move), plain.after(move)
        assert (str(position), position.status) == (str(plain), plain.status())
    assert position.winner is mover
    assert position.legal_moves() == []


def test_a_half_turn_changes_nothing_on_the_standard_board():
    for position in positions(8, 40):
        twin = half_turn(position)
        assert (twin.turn, half_turn(twin)) == (position.turn.other, position)
        assert (twin.status, perft(twin, 1)) == (position.status, perft(position, 1))


@pytest.mark.parametrize(("at_home", "may_return"), [("a9,a7,a8,a1,a2", True), ("a9,a7,a8,a1,a2,a3", False)])
def test_a_ring_returns_only_while_five_or_fewer_are_at_home(at_home, may_return):
    assert (Move("b7", "a4") in Position.parse(f"{at_home},b7,c3//b").legal_moves()) == may_return


def test_moving_along_a_full_home_row_is_not_returning():
    assert Move("a3", "a4") in Position.parse("a9,a7,a8,a1,a2,a3,b7//b").legal_moves()


def test_out_of_check_a_move_may_open_a_landing():
    position = Position.parse("a4,e6/f0,m0/r")
    assert position.status is Status.PLAY
    assert landings(position.play("m0-f9"))

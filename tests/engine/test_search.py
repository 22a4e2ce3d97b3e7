import pytest

from tests.engine.samples import BOARDS, positions, texts, won_in
from tests.plain_rules import Plain
from trainer.engine.position import PASS, Move, Position, Status, after
from trainer.engine.search import Search, Unproved, choices, winning_moves
from trainer.text.errors import InputError

STANDARD = BOARDS[0]


@pytest.mark.parametrize("board", BOARDS, ids=["standard", "shuffled", "columns"])
def test_wins_in_one_and_two(board):
    for position in positions(1, 40, board):
        assert texts(winning_moves(position, 1)) == Plain.of(position).winning_moves(1), position
    for position in positions(2, 12, board, most=3) + positions(3, 3, board, most=4, where=won_in(2)):
        assert texts(winning_moves(position, 2)) == Plain.of(position).winning_moves(2), position


def test_wins_in_two_out_of_check():
    found = positions(4, 5, fewest=3, most=5, where=lambda p: p.status is Status.CHECK and won_in(2)(p))
    for position in found:
        assert texts(winning_moves(position, 2)) == Plain.of(position).winning_moves(2), position


def test_wins_in_three():
    for position in positions(5, 3, most=2, where=won_in(3)) + positions(6, 4, most=2):
        assert texts(winning_moves(position, 3)) == Plain.of(position).winning_moves(3), position


def test_a_defender_who_must_pass():
    position = Position.parse("a1,a2/k3/b")
    assert after(position, position.legal_moves()[0]).status is Status.PASS
    assert texts(winning_moves(position, 2)) == Plain.of(position).winning_moves(2) != []


@pytest.mark.parametrize("text", ["m4,f2/d7/r", "m4,f2,g3/d7/b", "f2,g3//r"])
def test_a_finished_game_has_no_winning_move(text):
    assert winning_moves(Position.parse(text), 2) == []


def test_an_escape_escapes_and_none_means_that_there_is_none():
    lost = 0
    for position in positions(7, 50, fewest=1, most=4, where=lambda position: not position.winner):
        plain, escape = Plain.of(position), Search(STANDARD).an_escape(position, 1)
        escapes = [move for move in plain.choices() if plain.lands(move) or not plain.after(move).can_win(1)]
        assert str(escape) in escapes if escapes else escape is None, position
        lost += not escapes
    assert 0 < lost < 50


def test_the_stubborn_defence_leaves_the_fewest_mates_and_no_landing():
    for position in positions(8, 6, fewest=2, most=4, where=won_in(2)):
        then = after(position, winning_moves(position, 2)[0])
        left = {reply: Plain.of(then).after(str(reply)) for reply in choices(then)}
        ways = {reply: 1000 if plain.landings() else len(plain.winning_moves(1)) for reply, plain in left.items()}
        assert ways[Search(STANDARD).stubborn_defence(then, 1)] == min(ways.values())


def test_the_stubborn_defence_lasts_longest():
    for position in positions(9, 3, fewest=2, most=3, where=won_in(3)):
        then = after(position, winning_moves(position, 3)[0])
        assert not Plain.of(after(then, Search(STANDARD).stubborn_defence(then, 2))).can_win(1)


@pytest.mark.parametrize("limit", [{"nodes": 5}, {"stop": lambda: True}])
def test_a_stopped_search_claims_nothing(limit):
    with pytest.raises(Unproved):
        Search(STANDARD, **limit).a_win(Position.start(), 3)


def test_a_search_of_checks_alone_finds_only_true_wins():
    found = 0
    for position in positions(10, 8, fewest=2, most=4, where=won_in(2)):
        if move := Search(STANDARD, checks_only=True).a_win(position, 2):
            assert Plain.of(position).wins(str(move), 2)
            assert after(position, move).status is Status.CHECK
            found += 1
    assert found


def test_choices_hold_the_pass_only_where_it_is_due():
    assert choices(Position.parse("f2/d7/b")) == [PASS]
    assert choices(Position.parse("f2,g3//r")) == []
    assert Move("f2", "b9") in choices(Position.parse("f2,g3/d7/b"))


@pytest.mark.parametrize("n", [0, -1, 6])
def test_a_depth_out_of_range_is_refused(n):
    with pytest.raises(InputError, match="from 1 to 5"):
        winning_moves(Position.start(), n)

from dataclasses import replace

import pytest

from tests.games.samples import MATE_IN_ONE, game_of, random_game
from tests.plain_rules import Plain
from tests.puzzles.samples import words
from trainer.engine.position import Move, Side
from trainer.games.game import Ending, Turn, result
from trainer.sums.judge import check_sum


@pytest.mark.parametrize(
    ("game", "ending", "winner", "told"),
    [
        (game_of("f2,g3/d7/b", "f2-m4"), Ending.LANDED, Side.BLUE, "Blue wins: a ring has landed"),
        (game_of(MATE_IN_ONE, "c2-g7"), Ending.MATE, Side.BLUE, "Blue wins by mate"),
        (game_of("f2/d7/b", *["--"] * 4), Ending.DRAW, None, "A draw"),
        (replace(game_of("start"), resigned=Side.BLUE), Ending.RESIGNED, Side.RED, "Blue resigned. Red wins"),
    ],
)
def test_endings(game, ending, winner, told):
    assert (game.ending, game.winner) == (ending, winner)
    assert str(result(ending, winner)).startswith(told)


def test_the_third_occurrence_draws_and_the_second_does_not():
    there_and_back = ["a1-a3", "--", "a3-a1", "--"]
    twice, thrice = (game_of("a1,a2/m5/b", *there_and_back * n) for n in (1, 2))
    assert (twice.occurrences, twice.ending) == (2, None)
    assert (thrice.occurrences, thrice.ending) == (3, Ending.DRAW)


@pytest.mark.parametrize("seed", range(4))
def test_each_turn_has_a_real_partner_and_a_right_sum(seed):
    game = random_game(seed)
    for position, turn in zip(game.positions[:-1], game.turns, strict=True):
        move, partner, stated = turn.move, turn.partner, turn.sum
        assert partner in Plain.of(position).partners(str(move))
        assert check_sum(int(move.ring[1]), int(partner[1]), int(move.target[1]), stated).verdict == "correct"


def test_a_turn_is_told_with_the_players_own_sum():
    game = game_of("f2,g3/d7/b").then(Turn.stated(Move("f2", "b9"), "g3", "9 = 3²"))
    assert game.turns[0].sum == "3^2=9"
    assert words(game.told(0)).startswith("Blue plays f2-b9 with partner g3: 3² = 9.")
    assert words(game_of("f2/d7/r", "--").told(0)) == "Red has no move and passes."


def test_a_sum_too_long_to_read_again_is_replaced():
    assert Turn.stated(Move("f2", "g8"), "g3", f"2^{'1' * 193}23=…8").sum == "2^3=8"

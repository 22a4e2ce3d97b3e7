from tests.engine.samples import positions
from tests.games.samples import MATE_IN_ONE, game_of, random_game
from tests.plain_rules import Plain
from tests.puzzles.samples import posed
from trainer.engine.position import Move, after
from trainer.engine.search import Search
from trainer.games.review import Moment, first_short_win, moments_at

GAMES = [random_game(n, str(start), plies=6) for n, start in enumerate(positions(1, 40, fewest=2, most=4))]


def fastest(position):
    win = Search(position.board).fastest_win(position, 2)
    return win[0] if win else 3


def test_every_fault_is_marked_and_nothing_else():
    met = set()
    for game in GAMES:
        for ply, turn in enumerate(game.turns):
            position, then = game.positions[ply : ply + 2]
            expected, win = set(), fastest(position)
            if not then.winner and not (game.ending == "draw" and ply == len(game.turns) - 1):
                if win < 3 and position.legal_moves() and not Plain.of(position).wins(str(turn.move), win):
                    expected.add(("missed-win", win))
                others = (after(position, move) for move in position.legal_moves())
                if (loss := fastest(then)) < 3 and any(other.winner or fastest(other) > 2 for other in others):
                    expected.add(("allowed-loss", loss))
            assert {(moment.fault, moment.n) for moment in moments_at(game, ply)} == expected, (position, turn)
            met |= expected
    assert len(met) == 4


def test_the_better_move_is_better_and_the_moment_makes_a_sound_puzzle():
    for game in GAMES:
        for moment in (one for ply in range(len(game.turns)) for one in moments_at(game, ply)):
            position = game.positions[moment.ply]
            then = position.play(moment.better)
            assert Move.parse(moment.better) != game.turns[moment.ply].move
            assert then.winner is position.turn or fastest(then) > moment.n
            kind, question = first_short_win(game, moment.ply + (moment.fault == "allowed-loss"))
            solutions = posed(kind, str(question)).solutions
            assert moment.better in solutions if moment.fault == "missed-win" else solutions


def test_a_winning_move_is_not_marked():
    assert moments_at(game_of(MATE_IN_ONE, "c2-g7"), 0) == []


def test_a_moment_names_the_side_that_had_the_win():
    game = game_of(MATE_IN_ONE)
    assert str(Moment(0, "missed-win", 1, "c2-g7").told(game)) == "Blue missed a win in 1 move: c2-g7."
    assert str(Moment(0, "allowed-loss", 2, "c2-g7", 3).told(game)) == "This let Red win in 2 moves. c2-g7 was better."
    assert "better" not in str(Moment(0, "allowed-loss", 4, "c2-g7", 3).told(game))

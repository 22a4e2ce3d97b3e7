"""Short games, and seeded long ones."""

from functools import cache
from random import Random

from trainer.engine.position import PASS, Move, Position
from trainer.games.game import Game, Turn

MATE_IN_ONE = "c2,c4,c6/d1,d4,h2/b"


def game_of(start, *moves):
    game = Game(Position.parse(start))
    for move in map(Move.parse, moves):
        game.position.play(move)
        game = game.then(Turn.simplest(game.position, move))
    return game


@cache
def random_game(seed, start="start", board=None, plies=60):
    rng, game = Random(seed), Game(Position.parse(start, board))
    while not game.ending and len(game.turns) < plies:
        game = game.then(Turn.simplest(game.position, rng.choice(game.position.legal_moves() or [PASS])))
    return game

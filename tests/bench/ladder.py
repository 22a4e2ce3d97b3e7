"""Each opponent of the ladder against the one below: `python -m tests.bench.ladder [NAME ...]`.

100 games from the start, half with each colour. Thinking is timed in CPU seconds, so a busy machine changes nothing.
"""

import sys
import time
from itertools import pairwise
from random import Random

from trainer.engine.computer import THINKING_SECONDS
from trainer.engine.position import Position, Side
from trainer.games.game import Game
from trainer.games.ladder import LADDER

GAMES = 100


def wins(stronger, weaker, seed):
    rng, game, own = Random(seed), Game(Position.start()), (Side.BLUE, Side.RED)[seed % 2]
    while not game.ending and len(game.turns) < 300:
        player = stronger if game.position.turn is own else weaker
        game = game.then(player.choose(game.position, rng, THINKING_SECONDS, game.positions, time.process_time))
    return game.winner is own


if __name__ == "__main__":
    for below, name in pairwise(LADDER):
        if name in sys.argv[1:] or not sys.argv[1:]:
            won = sum(wins(LADDER[name], LADDER[below], seed) for seed in range(GAMES))
            print(f"{name} beats {below} in {won} of {GAMES} (target: 60 to 85)", flush=True)

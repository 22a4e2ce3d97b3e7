"""The computer's levels against each other and the baseline.

`python -m tests.bench.matches [SHARE OF GAMES] [PROCESSES]`
"""

import multiprocessing
import sys
import time
from collections import Counter
from random import Random

from trainer.engine.computer import choose_move
from trainer.engine.pairs import landings
from trainer.engine.position import PASS, Position, Side, after
from trainer.engine.search import Search

BASELINE = 0
MATCHES = [(1, BASELINE, 200), (2, 1, 100), (3, 2, 100), (4, 3, 100), (5, BASELINE, 200), (5, 4, 100)]


def baseline(position, rng):
    """Wins in 1 when it can, and otherwise picks at random among the moves that allow no landing."""
    moves = position.legal_moves()
    safe = [move for move in moves if not landings(after(position, move))]
    return Search(position.board).a_win(position, 1) or rng.choice(safe or moves or [PASS])


def play(job):
    """One game's score for `level`, and its longest think. Each opening is played once with each colour."""
    level, rival, number = job
    opening, rng = Random(number // 2), Random(f"{level}/{rival}/{number}")
    position = Position.start()
    for _ in range(2):
        position = position.play(baseline(position, opening))
    mine, seen, longest = (Side.BLUE, Side.RED)[number % 2], Counter([position]), 0
    while not position.winner and seen[position] < 3 and seen.total() < 400:
        player, started = level if position.turn is mine else rival, time.perf_counter()
        move = choose_move(position, player, rng, seen=seen) if player else baseline(position, rng)
        if position.turn is mine:
            longest = max(longest, time.perf_counter() - started)
        position = position.play(move)
        seen[position] += 1
    return {mine: 1, mine.other: 0, None: 0.5}[position.winner], longest


if __name__ == "__main__":
    share = float(sys.argv[1]) if len(sys.argv) > 1 else 1
    with multiprocessing.Pool(int(sys.argv[2]) if len(sys.argv) > 2 else None) as pool:
        for level, rival, games in MATCHES:
            scores, thinks = zip(
                *pool.map(play, [(level, rival, n) for n in range(int(games * share))], 1), strict=True
            )
            print(
                f"level {level} v {f'level {rival}' if rival else 'baseline'}: {scores.count(1)} won,"
                f" {scores.count(0.5)} drawn, {scores.count(0)} lost; score {sum(scores) / len(scores):.0%};"
                f" longest think {max(thinks):.2f} s",
                flush=True,
            )

"""Listing all wins in 3 against release 27fac25, in CPU time: `python -m tests.bench.solver`.

The positions are every third one of six games between levels 2 and 3. The two versions take turns, each in a process
of its own, through `trainer solve -`.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import psutil

from tests.bench.measuring import check_out_release
from trainer.engine.computer import choose_move
from trainer.engine.position import Position

GAMES = 6


def positions_from_games():
    for seed in range(GAMES):
        rng, seen = Random(seed), [Position.start()]
        while not seen[-1].winner and len(seen) < 40:
            seen.append(seen[-1].play(choose_move(seen[-1], 2 + (len(seen) + seed) % 2, rng, seen=seen)))
        yield from seen[2:-1:3]


class Solver:
    def __init__(self, checkout):
        command = [sys.executable, "-m", "trainer", "solve", "-", "--json"]
        self.process = psutil.Popen(command, cwd=checkout, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.seconds = self.megabytes = 0
        self.wins("start", 1)
        self.seconds = 0

    def wins(self, position, n):
        before = self.process.cpu_times().user
        print(position, n, sep="\t", file=self.process.stdin, flush=True)
        moves = json.loads(self.process.stdout.readline())["moves"]
        self.seconds += self.process.cpu_times().user - before
        self.megabytes = max(self.megabytes, self.process.memory_info().rss / 1e6)
        return moves


def main():
    positions = list(positions_from_games())
    with tempfile.TemporaryDirectory() as folder:
        old, new = Solver(check_out_release(folder)), Solver(Path(__file__).parents[2])
        for position in positions:
            assert new.wins(position, 3) == old.wins(position, 3), position
        for solver in (old, new):
            solver.process.communicate()
    print(f"{len(positions)} positions, the same answers: {new.seconds:.1f} s against {old.seconds:.1f} s")
    print(f"{new.seconds / old.seconds:.2f} of the release's time (target: 0.5), in {new.megabytes:.0f} MB (100)")


if __name__ == "__main__":
    main()

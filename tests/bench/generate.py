"""The CPU time that one puzzle takes to generate: `python -m tests.bench.generate [PUZZLES OF EACH KIND]`."""

import sys
import time
from random import Random
from statistics import median, quantiles

from tests.engine.samples import shuffled_board
from trainer.engine.board import Board
from trainer.engine.table import all_entries
from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.kinds import KINDS
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import ANYTHING, LEVELS, Focus


def report(label, kind, packs, count, focus_for):
    rng, millis = Random(0), []
    for number in range(count):
        focus, started = focus_for(rng), time.process_time()
        try:
            kind.generate(rng, packs, LEVELS[number % len(LEVELS)], focus)
        except NoPuzzle:
            label = label.removesuffix(" *") + " *"
        millis.append(1000 * (time.process_time() - started))
    worst = quantiles(millis, n=100, method="inclusive")[98]
    print(f"{label:34}{median(millis):8.2f}{worst:8.1f}{max(millis):8.1f}", flush=True)


def main(count):
    packs, other = PuzzlePacks(Board.standard()), PuzzlePacks(shuffled_board(1))
    print(f"{'ms; target: 99% under 20':34}{'median':>8}{'99%':>8}{'longest':>8}")
    for name, kind in KINDS.items():
        report(name, kind, packs, count, lambda rng: ANYTHING)
        report(f"{name}, no powers", kind, packs, count, lambda rng: Focus(powers=False))
        if kind.drills_entries:
            report(f"{name}, one fact", kind, packs, count, lambda rng: Focus((rng.choice(all_entries()),)))
    for name in ("land", "defend", "mate-1"):
        report(f"{name}, a board with no pack", KINDS[name], other, count // 10, lambda rng: ANYTHING)
    print("* some requests were refused, as no puzzle fits them; their time is counted")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)

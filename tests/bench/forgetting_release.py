"""Run inside release fd136da by `forgetting.py`. It prints the sums that its practice deals, for each strength.

The learner has met + − × and the first kinds of puzzle. She misses a sum more often the larger it is, and the release
brings missed entries back by its own rules.
"""

import json
import sys
from random import Random

from trainer.engine.board import Board
from trainer.learning.choosing import Profile, next_puzzle
from trainer.learning.mastery import Mastery
from trainer.learning.path_progress import KNOWN_AT_TIER
from trainer.learning.rating import Rating
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.making.packs import PuzzlePacks

SUMS = 600
# The product above which a learner misses more often than not.
REACH = {"weak": 20, "middling": 40, "strong": 60}


def sums_dealt(strength, rng):
    packs = PuzzlePacks(Board.standard())
    mastery = {}
    sums = []
    rated = 0
    while len(sums) < SUMS:
        under_review = {entry: record for entry, record in mastery.items() if record.due is not None}
        profile = Profile(Rating(rated=rated), under_review, known=KNOWN_AT_TIER[2])
        puzzle = next_puzzle(rng, packs, profile, {}, lambda _puzzle: 0)
        rated += 1
        for entry in kind_of(puzzle).facts(puzzle):
            stated = entry.sum_with("+-*")
            right = rng.random() < REACH[strength] / (REACH[strength] + stated.result)
            mastery[entry] = mastery.get(entry, Mastery()).after(right, False, None, rated)
            sums.append(f"{stated.left}{stated.operation}{stated.right}")
    return sums


if __name__ == "__main__":
    print(json.dumps({strength: sums_dealt(strength, Random(sys.argv[1])) for strength in sys.argv[2:]}))

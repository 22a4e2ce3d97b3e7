"""The tactics rush: as many tactics as three minutes allow, each a little harder than the last."""

from random import Random

from trainer.learning.progress import AttemptLimits
from trainer.puzzles.kinds import KINDS
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Focus, Puzzle

RUSH_SECONDS = 180
# A slip in a sum can be mended. There are no hints.
RUSH_LIMITS = AttemptLimits(tries=2, hints=0)
_OPENING = ("land", "land", "land", "defend", "land", "defend")
_THEN = ("mate-1", "land", "defend")


def rush_puzzle(seed: str, number: int, packs: PuzzlePacks, signs: str) -> Puzzle:
    """`number` counts from 1."""
    kind = _OPENING[number - 1] if number <= len(_OPENING) else _THEN[(number - len(_OPENING) - 1) % len(_THEN)]
    # A pack's puzzles come at once, so it is used if only powers are still to be learnt.
    packs = packs if ":" in signs else packs.limited_to(signs)
    level = min(5, 1 + (number - 1) // 5)
    return KINDS[kind].generate(Random(f"{seed}/{number}"), packs, level, Focus(powers="^" in signs))

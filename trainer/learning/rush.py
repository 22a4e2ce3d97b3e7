"""The tactics rush: as many tactics as three minutes allow, each a little harder than the last."""

from random import Random

from trainer.learning.progress import AttemptLimits
from trainer.puzzles.kinds import ALL_KINDS
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import LEVELS, Focus, Puzzle

RUSH_SECONDS = 180
# A slip in a sum can be mended. There are no hints.
RUSH_LIMITS = AttemptLimits(tries=2, hints=0)
_OPENING = ("land", "land", "land", "defend", "land", "defend")
_THEN_IN_TURN = ("mate-1", "land", "defend")
_PUZZLES_A_LEVEL = 5


def rush_puzzle(seed: str, number: int, packs: PuzzlePacks, signs: str, unmet: tuple[str, ...] = ()) -> Puzzle:
    """Make one puzzle of the rush that has this seed, counted from 1. A landing stands in for a kind that is unmet."""
    # A pack's puzzles come at once, so it is used if only powers are still to be learnt.
    if ":" not in signs:
        packs = packs.limited_to(signs)
    earlier = number - 1
    level = min(max(LEVELS), 1 + earlier // _PUZZLES_A_LEVEL)
    kind = ALL_KINDS[_kind_after(earlier)]
    if kind.name in unmet:
        kind = ALL_KINDS["land"]
    if kind.name in unmet:
        # Before square names, a landing is a race of one hop.
        kind = ALL_KINDS["race"]
        level = 1
    return kind.generate(Random(f"{seed}/{number}"), packs, level, Focus(powers="^" in signs))


def _kind_after(earlier: int) -> str:
    """The kind of the puzzle that comes after so many others."""
    if earlier < len(_OPENING):
        return _OPENING[earlier]
    since_opening = earlier - len(_OPENING)
    return _THEN_IN_TURN[since_opening % len(_THEN_IN_TURN)]

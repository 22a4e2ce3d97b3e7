"""A step of the path that is a round: sums to recall, and hops on the board that use the same facts."""

from collections.abc import Mapping, Sequence
from itertools import islice
from random import Random

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.topics import covering
from trainer.learning.marks import PuzzleMark
from trainer.learning.path import PathStep
from trainer.puzzles.kinds import KINDS
from trainer.puzzles.making.on_facts import puzzle_or_recall
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Puzzle

ROUND_LENGTH = 11
_HOPS_AT = (5, ROUND_LENGTH)
_ASKED_AGAIN_AFTER = 4
# A hop uses the fact from so many sums before it.
_HOP_LOOKS_BACK = 2


def part_key(step: PathStep, part: int) -> str:
    """Return the name under which a part of a round is stored. The last has the step's own, as it finishes the step."""
    if part == ROUND_LENGTH:
        return step.key
    return f"{step.key}#{part}"


def part_puzzle(
    keys: Sequence[str], seed: str, part: int, marks: Mapping[int, PuzzleMark], packs: PuzzlePacks, scene: str
) -> Puzzle:
    """Make one part of a round, counted from 1. `marks` are those of the parts before it."""
    kind = KINDS["recall"]
    if part in _HOPS_AT:
        kind = KINDS["stars"]
    return puzzle_or_recall(_fact_at(keys, seed, part, marks), kind, Random(scene), packs, level=1)


def _fact_at(keys: Sequence[str], seed: str, part: int, marks: Mapping[int, PuzzleMark]) -> Fact:
    if part in _HOPS_AT:
        return _fact_at(keys, seed, part - _HOP_LOOKS_BACK, marks)
    earlier = part - _ASKED_AGAIN_AFTER
    if marks.get(earlier, PuzzleMark.FIRST_TRY) is not PuzzleMark.FIRST_TRY:
        return _fact_at(keys, seed, earlier, marks)
    sums_before = part - 1 - sum(hop < part for hop in _HOPS_AT)
    return next(islice(covering(keys, Random(seed)), sums_before, None))

"""Runs of varied puzzles."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from trainer.puzzles.kind import Kind, NoPuzzle
from trainer.puzzles.kinds.tactic import Tactic, turned
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import ANYTHING, LEVELS, Focus, Puzzle
from trainer.text.translation import _

_TRIES_FOR_A_NEW_ONE = 8
# Repeats are looked for among this many recent puzzles, so that a long run's memory stays flat.
_REMEMBERED = 50_000


def fresh(kind: Kind, rng: Random, packs: PuzzlePacks, level: int, focus: Focus, seen: set[str]) -> Puzzle:
    """A puzzle whose position is not in `seen`, if a few tries find one."""
    for _try in range(_TRIES_FOR_A_NEW_ONE):
        puzzle = kind.generate(rng, packs, level, focus)
        if str(puzzle.position) not in seen:
            break
    return puzzle


def endless(kind: Kind, rng: Random, packs: PuzzlePacks, level: int | None = None) -> Iterator[Puzzle]:
    """Puzzles of one kind, at one level or at all."""
    if isinstance(kind, Tactic) and (pack := packs.pack(kind.name)):
        entries = [entry for entry in pack.values() if level in (None, entry.level)]
        if not entries:
            raise NoPuzzle(_("No puzzle fits these choices. Try another level, or fewer conditions."))
        while True:
            rng.shuffle(entries)
            twins = (turned(kind.from_entry(entry, packs)) for entry in entries if packs.board.symmetric)
            yield from chain((kind.from_entry(entry, packs) for entry in entries), twins)
    seen: set[str] = set()
    while True:
        puzzle = fresh(kind, rng, packs, level or rng.choice(LEVELS), ANYTHING, seen)
        if len(seen) > _REMEMBERED:
            seen.clear()
        seen.add(str(puzzle.position))
        yield puzzle

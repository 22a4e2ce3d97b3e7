"""Runs of varied puzzles."""

from collections.abc import Iterator
from random import Random

from trainer.puzzles.kind import NOTHING_FITS, Kind, NoPuzzle
from trainer.puzzles.kinds.tactic import Tactic, turned
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import ANYTHING, LEVELS, Focus, Puzzle

_TRIES_FOR_A_NEW_ONE = 8
# Repeats are looked for among this many recent puzzles, so that a long run's memory stays flat.
_REMEMBERED = 50_000


def fresh(kind: Kind, rng: Random, packs: PuzzlePacks, level: int, focus: Focus, seen: set[str]) -> Puzzle:
    """Make a puzzle whose position is not in `seen`. If a few tries find none, it is a repeat."""
    for _try in range(_TRIES_FOR_A_NEW_ONE):
        puzzle = kind.generate(rng, packs, level, focus)
        if str(puzzle.position) not in seen:
            break
    return puzzle


def endless(kind: Kind, rng: Random, packs: PuzzlePacks, level: int | None = None) -> Iterator[Puzzle]:
    """Yield puzzles of one kind for ever, at one level or at all, with as few repeats as can be."""
    if isinstance(kind, Tactic) and packs.pack(kind.name):
        yield from _through_the_pack(kind, rng, packs, level)
    else:
        yield from _newly_made(kind, rng, packs, level)


def _through_the_pack(kind: Tactic, rng: Random, packs: PuzzlePacks, level: int | None) -> Iterator[Puzzle]:
    """The whole pack in a random order, then its half-turn twins, and so on again."""
    entries = list(packs.pack(kind.name).values())
    if level is not None:
        entries = [entry for entry in entries if entry.level == level]
    if not entries:
        raise NoPuzzle(NOTHING_FITS)
    while True:
        rng.shuffle(entries)
        for entry in entries:
            yield kind.from_entry(entry, packs)
        if packs.board.symmetric:
            for entry in entries:
                yield turned(kind.from_entry(entry, packs))


def _newly_made(kind: Kind, rng: Random, packs: PuzzlePacks, level: int | None) -> Iterator[Puzzle]:
    seen: set[str] = set()
    while True:
        puzzle = fresh(kind, rng, packs, level or rng.choice(LEVELS), ANYTHING, seen)
        if len(seen) > _REMEMBERED:
            seen.clear()
        seen.add(str(puzzle.position))
        yield puzzle

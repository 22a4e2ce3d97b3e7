"""Puzzles on the facts of a topic."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.patterns import PATTERNS
from trainer.arithmetic.topics import covering
from trainer.engine.table import read_signs
from trainer.puzzles.kind import NOTHING_FITS, Kind, NoPuzzle
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.kinds.recall import Recall, recall_puzzle
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import comes_up
from trainer.puzzles.puzzle import LEVELS, Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import _

_MOST_FACTS_PASSED_OVER = 50


def puzzle_on(fact: Fact, kind: Kind, rng: Random, packs: PuzzlePacks, level: int, keys: Sequence[str] = ()) -> Puzzle:
    """Make a puzzle whose rings show a fact's numbers. It also lists the others among `keys` that solve it.

    Raises `NoPuzzle` if the board cannot pose that fact in this kind.
    """
    if isinstance(kind, Recall):
        return replace(recall_puzzle(fact, packs.board, rng), level=level)
    packs = packs.limited_to(read_signs(packs.board.signs + fact.operation))
    if not comes_up(packs.board, fact.entry):
        raise NoPuzzle(NOTHING_FITS)
    puzzle = kind.generate(rng, packs, level, Focus(entries=(fact.entry,), powers=fact.is_power))
    entries = kind.entries(puzzle)
    listed = [Fact.parse(key) for key in keys if key not in PATTERNS and key != fact.key]
    others = [other for other in listed if other.entry in entries]
    return kind.solve(replace(puzzle, facts=(fact, *others)), packs)


def puzzle_or_recall(
    fact: Fact, kind: Kind, rng: Random, packs: PuzzlePacks, level: int, keys: Sequence[str] = ()
) -> Puzzle:
    """Make a puzzle on a fact. If that kind cannot pose it, it is asked by recall, so that no fact is left out."""
    try:
        return puzzle_on(fact, kind, rng, packs, level, keys)
    except NoPuzzle:
        return recall_puzzle(fact, packs.board, rng)


def puzzle_like(model: Puzzle, rng: Random, packs: PuzzlePacks) -> Puzzle:
    """Make a puzzle of the same kind on the same fact, in a new scene."""
    packs = packs.limited_to(model.position.board.signs)
    return puzzle_or_recall(model.facts[0], kind_of(model), rng, packs, model.level)


def endless_on(keys: Sequence[str], kind: Kind, rng: Random, packs: PuzzlePacks, level: int | None) -> Iterator[Puzzle]:
    """Yield puzzles of one kind for ever, going through all those facts that the kind can pose."""
    passed_over = 0
    for fact in covering(keys, rng):
        passed_over += 1
        with suppress(NoPuzzle):
            yield puzzle_on(fact, kind, rng, packs, level or rng.choice(LEVELS), keys)
            passed_over = 0
        if passed_over > _MOST_FACTS_PASSED_OVER:
            raise NoPuzzle(NOTHING_FITS)


def check_takes_topics(kind: Kind) -> None:
    """Refuse a kind of puzzle that cannot be made on a topic."""
    if not kind.takes_topics:
        raise InputError(_("“{kind}” cannot be made on a topic. Choose another kind, or no topic.", kind=kind.title))

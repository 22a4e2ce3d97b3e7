"""What this learner needs next."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from random import Random
from statistics import mean

from trainer.engine.board import Board
from trainer.engine.table import TableEntry
from trainer.learning.mastery import Mastery
from trainer.learning.path_progress import EVERYTHING, Known
from trainer.learning.rating import AIM, Rating
from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.kinds import ALL_KINDS, kind_of
from trainer.puzzles.kinds.bare_sum import BareSum
from trainer.puzzles.kinds.vote import Vote
from trainer.puzzles.making.generator import fresh
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import comes_up
from trainer.puzzles.puzzle import ANYTHING, LEVELS, Focus, Puzzle

ROUND_SIZE = 8
_MOST_OF_A_KIND = 3
_CROWDED_FROM = 3
_REVIEW_SHARE = 0.75
_SHARE_WITHOUT_A_BOARD = 0.15
_FACTS_IN_TURN = 2
_CANDIDATES = 2
# The kinds in which a fact has to be stated, not just recognised.
_REVIEW_KINDS = ("justify", "find-moves")
_SPREAD = 0.35
_SAME_KIND_AGAIN = 0.4
# A weak fact can come back only once it has been found, and it is these kinds that find it.
_ASKS_FOR_FACTS = 0.55


@dataclass(frozen=True)
class Profile:
    rating: Rating = field(default_factory=Rating)
    # The facts that are waiting to come back.
    under_review: Mapping[TableEntry, Mastery] = field(default_factory=dict)
    powers: bool = False
    # The latest puzzles' kinds and positions, newest first.
    recent: tuple[tuple[str, str], ...] = ()
    known: Known = EVERYTHING


@cache
def typical_difficulties() -> dict[tuple[str, int], float]:
    rng, packs = Random(0), PuzzlePacks(Board.standard())
    return {
        (name, level): mean(kind.difficulty(kind.generate(rng, packs, level, ANYTHING)) for _sample in range(8))
        for name, kind in ALL_KINDS.items()
        if name not in (BareSum.name, Vote.name)
        for level in LEVELS
    }


def next_puzzle(
    rng: Random,
    packs: PuzzlePacks,
    profile: Profile,
    level_adjustments: Mapping[tuple[str, int], float],
    own_adjustment: Callable[[Puzzle], float],
) -> Puzzle:
    """A puzzle that the learner should solve at the first try three times in four, often about a weak fact."""
    # Reviews and a limited range of puzzles pull success off the aim; leaning against recent form pulls it back.
    aim = min(0.95, max(0.4, AIM + 2.5 * (AIM - profile.rating.form)))
    wanted = profile.rating.skill - math.log(aim / (1 - aim))
    last_kinds = [kind for kind, _position in profile.recent[:2]]

    def unfitness(group: tuple[str, int]) -> float:
        gap = typical_difficulties()[group] + level_adjustments.get(group, 0) - wanted
        taste = _SAME_KIND_AGAIN * last_kinds.count(group[0]) - _ASKS_FOR_FACTS * (group[0] in _REVIEW_KINDS)
        return abs(gap) + taste + rng.gauss(0, _SPREAD)

    def gap(puzzle: Puzzle) -> float:
        adjusted = level_adjustments.get((puzzle.kind, puzzle.level), 0) + own_adjustment(puzzle)
        return abs(kind_of(puzzle).difficulty(puzzle) + adjusted - wanted)

    kinds = _kinds_in_turn(profile)
    groups = sorted(
        (group for group in typical_difficulties() if group[0] in kinds and not _too_crowded(group, profile)),
        key=unfitness,
    )
    # Before dividing, every other sign is left out for both sides. After it, only powers may be unknown.
    if ":" not in profile.known.signs:
        packs = packs.limited_to(profile.known.signs)
    seen = {position for _kind, position in profile.recent}

    def candidates(choices: list[tuple[str, int]], focus: Focus) -> list[Puzzle]:
        found: list[Puzzle] = []
        for kind, level in choices:
            with suppress(NoPuzzle):
                found.append(fresh(ALL_KINDS[kind], rng, packs, level, focus, seen))
            if len(found) == _CANDIDATES:
                break
        return found

    found = []
    due = _due_facts(profile, packs.board)
    facts = tuple(islice((fact for fact in due if comes_up(packs.board, fact)), _FACTS_IN_TURN))
    never_posed = next((fact for fact in due if not comes_up(packs.board, fact)), None)
    if never_posed and rng.random() < _SHARE_WITHOUT_A_BOARD:
        return ALL_KINDS[BareSum.name].generate(rng, packs, 1, Focus((never_posed,)))
    if facts and rng.random() < _REVIEW_SHARE:
        found = candidates(
            [group for group in groups if group[0] in _REVIEW_KINDS], Focus(facts, powers=profile.powers)
        )
    return min(found or candidates(groups, Focus(powers=profile.powers)), key=gap)


def _too_crowded(group: tuple[str, int], profile: Profile) -> bool:
    """A beginner's sum is not hidden among a whole game's rings."""
    kind, level = group
    return kind == "justify" and level >= _CROWDED_FROM and ":" not in profile.known.signs


def _kinds_in_turn(profile: Profile) -> frozenset[str]:
    """Until every kind is known, none comes over three times in a round, and a ring moves in every other puzzle."""
    if profile.known == EVERYTHING:
        return profile.known.kinds
    latest = [kind for kind, _position in profile.recent[: ROUND_SIZE - 1]]
    kinds = frozenset(kind for kind in profile.known.kinds if latest.count(kind) < _MOST_OF_A_KIND)
    must_move = not latest or not ALL_KINDS[latest[0]].moves_rings
    return frozenset(kind for kind in kinds if ALL_KINDS[kind].moves_rings or not must_move) or kinds


def _due_facts(profile: Profile, board: Board) -> tuple[TableEntry, ...]:
    """Those that have been missed most often come first."""
    due = [
        (mastery.hits - 2 * mastery.misses, mastery.due, fact)
        for fact, mastery in profile.under_review.items()
        if mastery.due is not None and mastery.due <= profile.rating.rated and (profile.powers or not fact.needs_power)
    ]
    return tuple(fact for *_order, fact in sorted(due) if fact.simplest_with(board.signs))

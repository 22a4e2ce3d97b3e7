"""Choosing the puzzle that a learner needs next."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from random import Random
from statistics import mean
from typing import NamedTuple

from trainer.arithmetic.topics import sum_to_ask
from trainer.engine.board import Board
from trainer.engine.table import TableEntry
from trainer.learning.mastery import Mastery
from trainer.learning.path import puzzle_within
from trainer.learning.path_progress import EVERYTHING, Known
from trainer.learning.rating import AIM, Rating
from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.kinds import ALL_KINDS, kind_of
from trainer.puzzles.kinds.bare_sum import BareSum
from trainer.puzzles.kinds.recall import Recall
from trainer.puzzles.kinds.vote import Vote
from trainer.puzzles.making.generator import fresh
from trainer.puzzles.making.on_facts import puzzle_on
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import comes_up
from trainer.puzzles.making.time_limit import time_limit
from trainer.puzzles.puzzle import ANYTHING, LEVELS, Focus, Puzzle

ROUND_SIZE = 8
_MOST_OF_A_KIND = 3
_CROWDED_FROM_LEVEL = 3
_REVIEW_SHARE = 0.75
_SHARE_WITHOUT_A_BOARD = 0.15
_SHARE_ON_FACTS = 0.3
_SECONDS_FOR_A_FACT = 0.5
_ENTRIES_IN_TURN = 2
_CANDIDATES = 2
# With sums below ten alone, longer ways are hard to find.
_EASY_LEVEL = 2
_SAMPLES_A_LEVEL = 8
# The kinds in which an entry's sum has to be typed, not just recognised.
_REVIEW_KINDS = ("justify", "find-moves")

# These three are in log-odds, and are weighed against a level's distance from the wanted difficulty.
_SPREAD = 0.35
_SAME_KIND_PENALTY = 0.4
# A weak entry can come back only once it has been found, and it is the review kinds that find it.
_REVIEW_KIND_BONUS = 0.55


class KindLevel(NamedTuple):
    """One level of one kind of puzzle."""

    kind: str
    level: int


@dataclass(frozen=True)
class Profile:
    """All that is taken into account of a learner in choosing her next puzzle."""

    rating: Rating = field(default_factory=Rating)
    # The entries of the table that are waiting to come back.
    under_review: Mapping[TableEntry, Mastery] = field(default_factory=dict)
    powers: bool = False
    # The latest puzzles' kinds and positions, newest first.
    recent: tuple[tuple[str, str], ...] = ()
    known: Known = EVERYTHING
    # The keys of facts that she has lately missed.
    facts_being_learnt: tuple[str, ...] = ()

    def latest_kinds(self, count: int) -> list[str]:
        """The kinds of the latest `count` puzzles, newest first."""
        return [kind for kind, _position in self.recent[:count]]


@cache
def typical_difficulties() -> dict[KindLevel, float]:
    """The mean difficulty of a few sample puzzles, for each level of each kind that practice chooses from."""
    rng = Random(0)
    packs = PuzzlePacks(Board.standard())
    difficulties = {}
    for name, kind in ALL_KINDS.items():
        if name in (BareSum.name, Recall.name, Vote.name):
            continue
        for level in LEVELS:
            samples = [kind.generate(rng, packs, level, ANYTHING) for _sample in range(_SAMPLES_A_LEVEL)]
            difficulties[KindLevel(name, level)] = mean(kind.difficulty(sample) for sample in samples)
    return difficulties


def next_puzzle(
    rng: Random,
    packs: PuzzlePacks,
    profile: Profile,
    level_adjustments: Mapping[tuple[str, int], float],
    own_adjustment: Callable[[Puzzle], float],
) -> Puzzle:
    """Make a puzzle that the learner should solve at the first try three times in four, often about a weak entry."""
    wanted = _wanted_difficulty(profile.rating)
    levels = _levels_best_first(rng, profile, level_adjustments, wanted)
    # Before dividing, every other sign is left out for both sides. After it, only powers may be unknown.
    if ":" not in profile.known.signs:
        packs = packs.limited_to(profile.known.signs)

    if puzzle := _on_a_fact_being_learnt(rng, packs, profile, levels):
        return puzzle

    if entries := profile.known.only_entries:
        kind, level = next(choice for choice in levels if choice.level <= _EASY_LEVEL)
        with suppress(NoPuzzle):
            return puzzle_within(kind, rng, packs, level, Focus(entries=entries))

    due = _due_entries(profile, packs.board)
    never_on_board = [entry for entry in due if not comes_up(packs.board, entry)]
    if never_on_board and rng.random() < _SHARE_WITHOUT_A_BOARD:
        return ALL_KINDS[BareSum.name].generate(rng, packs, 1, Focus(entries=(never_on_board[0],)))

    candidates = []
    on_board = [entry for entry in due if entry not in never_on_board]
    if on_board and rng.random() < _REVIEW_SHARE:
        review_levels = [choice for choice in levels if choice.kind in _REVIEW_KINDS]
        focus = Focus(entries=tuple(on_board[:_ENTRIES_IN_TURN]), powers=profile.powers)
        candidates = _candidates(rng, packs, profile, review_levels, focus)
    if not candidates:
        candidates = _candidates(rng, packs, profile, levels, Focus(powers=profile.powers))

    def distance_from_wanted(puzzle: Puzzle) -> float:
        adjustment = level_adjustments.get((puzzle.kind, puzzle.level), 0) + own_adjustment(puzzle)
        return abs(kind_of(puzzle).difficulty(puzzle) + adjustment - wanted)

    return min(candidates, key=distance_from_wanted)


def _on_a_fact_being_learnt(
    rng: Random, packs: PuzzlePacks, profile: Profile, levels: list[KindLevel]
) -> Puzzle | None:
    """Now and then, a puzzle whose rings show the numbers of a fact that she has missed."""
    suitable = [choice for choice in levels if ALL_KINDS[choice.kind].takes_topics]
    if not profile.facts_being_learnt or not suitable or rng.random() > _SHARE_ON_FACTS:
        return None
    fact = sum_to_ask(rng.choice(profile.facts_being_learnt), rng)
    kind, level = suitable[0]
    with suppress(NoPuzzle), time_limit(_SECONDS_FOR_A_FACT):
        return puzzle_on(fact, ALL_KINDS[kind], rng, packs, level)
    return None


def _wanted_difficulty(rating: Rating) -> float:
    # Reviews and a limited range of puzzles pull success off the aim; leaning against recent form pulls it back.
    aim = AIM + 2.5 * (AIM - rating.form)
    aim = min(0.95, max(0.4, aim))
    return rating.skill - math.log(aim / (1 - aim))


def _levels_best_first(
    rng: Random, profile: Profile, level_adjustments: Mapping[tuple[str, int], float], wanted: float
) -> list[KindLevel]:
    """The levels that the learner may be given, by how well they suit her now, with some chance mixed in."""
    difficulties = typical_difficulties()
    latest_kinds = profile.latest_kinds(2)

    def unfitness(choice: KindLevel) -> float:
        gap = difficulties[choice] + level_adjustments.get(choice, 0) - wanted
        penalty = _SAME_KIND_PENALTY * latest_kinds.count(choice.kind)
        if choice.kind in _REVIEW_KINDS:
            penalty -= _REVIEW_KIND_BONUS
        return abs(gap) + penalty + rng.gauss(0, _SPREAD)

    kinds = _kinds_in_turn(profile)
    allowed = [choice for choice in difficulties if choice.kind in kinds and not _too_crowded(choice, profile)]
    return sorted(allowed, key=unfitness)


def _candidates(
    rng: Random, packs: PuzzlePacks, profile: Profile, levels: list[KindLevel], focus: Focus
) -> list[Puzzle]:
    """A puzzle from each of the first few levels that have one for the focus."""
    seen = {position for _kind, position in profile.recent}
    puzzles = []
    for kind, level in levels:
        with suppress(NoPuzzle):
            puzzles.append(fresh(ALL_KINDS[kind], rng, packs, level, focus, seen))
        if len(puzzles) == _CANDIDATES:
            break
    return puzzles


def _too_crowded(choice: KindLevel, profile: Profile) -> bool:
    """Whether a level would hide a beginner's sum among a whole game's rings."""
    is_beginner = ":" not in profile.known.signs
    return is_beginner and choice.kind == "justify" and choice.level >= _CROWDED_FROM_LEVEL


def _kinds_in_turn(profile: Profile) -> frozenset[str]:
    """The kinds that may come next.

    Until every kind is known, none comes over three times in a round, and a ring moves in every other puzzle.
    """
    if profile.known == EVERYTHING:
        return profile.known.kinds
    latest = profile.latest_kinds(ROUND_SIZE - 1)
    kinds = frozenset(kind for kind in profile.known.kinds if latest.count(kind) < _MOST_OF_A_KIND)
    if latest and ALL_KINDS[latest[0]].moves_rings:
        return kinds
    moving_kinds = frozenset(kind for kind in kinds if ALL_KINDS[kind].moves_rings)
    return moving_kinds or kinds


def _due_entries(profile: Profile, board: Board) -> list[TableEntry]:
    """The entries whose wait is over and that the learner can be asked, those missed most often first."""
    ranked = []
    for entry, mastery in profile.under_review.items():
        if mastery.due is None or mastery.due > profile.rating.rated:
            continue
        if entry.needs_power and not profile.powers:
            continue
        if entry.simplest_with(board.signs):
            strength = mastery.hits - 2 * mastery.misses
            ranked.append((strength, mastery.due, entry))
    return [entry for _strength, _due, entry in sorted(ranked)]

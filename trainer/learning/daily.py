"""The daily five, and the streak of days on which they were done."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from random import Random

from trainer.learning.ideas import entries_of_idea
from trainer.learning.path import puzzle_within
from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.kinds import KINDS, kind_of
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Focus, Puzzle

FIRST_DAY = date(2020, 1, 1)
PUZZLES_A_DAY = 5

# In these tables, a puzzle is given as its kind and level.
_WARM_UP = (("justify", 1), ("why-not", 2), ("common-squares", 2), ("find-moves", 2))
# Monday to Sunday.
_TACTICS = (("land", 4), ("defend", 2), ("mate-1", 1), ("land", 5), ("defend", 3), ("mate-1", 2), ("mate-2", 1))
_FIRST_PUZZLES = (("stars", 1), ("justify", 1), ("race", 1), ("stars", 2), ("race", 3))
_SECOND_PUZZLES = (("stars", 1), ("justify", 2), ("stars", 2), ("stars", 3), ("race", 4))

# Tier 2's puzzles, for a class that knows only + and −.
_TIER_WITHOUT_TIMES = 4
_FOR_BEGINNERS = {1: _FIRST_PUZZLES, 2: _SECOND_PUZZLES, _TIER_WITHOUT_TIMES: _SECOND_PUZZLES}
_SIGNS_BY_TIER = {1: "+", 2: "+-*", _TIER_WITHOUT_TIMES: "+-"}
_TIER_BY_SIGNS = {signs: tier for tier, signs in _SIGNS_BY_TIER.items()}


def daily_tier(own_tier: int, class_tier: int | None, class_signs: str | None) -> int:
    """The tier of a learner's daily five. Her class's signs decide first, then its tier, and then her own."""
    if class_signs in _TIER_BY_SIGNS:
        return _TIER_BY_SIGNS[class_signs]
    if class_tier:
        return class_tier
    if class_signs:
        return max(own_tier, 2)
    return own_tier


def daily_five(day: date, packs: PuzzlePacks, tier: int = 3) -> list[Puzzle]:
    """Make a day's five puzzles, from easy to hard. They are the same for everyone of a tier, and need no power."""
    if tier in _FOR_BEGINNERS:
        return _five_for_beginners(day, packs, tier)
    return _five_with_a_tactic(day, packs)


def _five_for_beginners(day: date, packs: PuzzlePacks, tier: int) -> list[Puzzle]:
    rng = Random(f"daily {day} {tier}")
    signs = _SIGNS_BY_TIER[tier]
    packs = packs.limited_to(signs)
    focus = Focus()
    if tier == 1:
        focus = Focus(entries=entries_of_idea("adding", signs))
    return [puzzle_within(kind, rng, packs, level, focus) for kind, level in _FOR_BEGINNERS[tier]]


def _five_with_a_tactic(day: date, packs: PuzzlePacks) -> list[Puzzle]:
    rng = Random(f"daily {day}")
    focus = Focus(powers=False)
    first, *middle = [KINDS[kind].generate(rng, packs, level, focus) for kind, level in _WARM_UP]
    middle.sort(key=lambda puzzle: kind_of(puzzle).difficulty(puzzle))
    kind, level = _TACTICS[day.weekday()]
    try:
        tactic = KINDS[kind].generate(rng, packs, level, focus)
    except NoPuzzle:
        tactic = KINDS["land"].generate(rng, packs, 3, focus)
    return [first, *middle, tactic]


@dataclass(frozen=True)
class DayDone:
    """A daily five that was begun on its own date and finished: when it was begun, and where."""

    day: date
    begun: datetime
    zone: tzinfo


def streak(days: Sequence[DayDone], now: datetime, zone: tzinfo) -> int:
    """The length of the run of days done that reaches today or yesterday."""
    length = 0
    later = DayDone(day=now.astimezone(zone).date(), begun=now, zone=zone)
    for done in sorted(days, key=lambda done: done.day, reverse=True):
        if not _follows(done, later):
            break
        length += 1
        later = done
    return length


def _follows(earlier: DayDone, later: DayDone) -> bool:
    """Whether no whole day lies between. After a trip, the calendar of either place will do."""
    if (later.day - earlier.day).days <= 1:
        return True
    by_old_calendar = (later.begun.astimezone(earlier.zone).date() - earlier.day).days
    by_new_calendar = (later.day - earlier.begun.astimezone(later.zone).date()).days
    return min(by_old_calendar, by_new_calendar) <= 1

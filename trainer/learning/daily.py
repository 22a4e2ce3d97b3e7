"""The daily five, and the streak of days on which they were done."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from random import Random

from trainer.learning.ideas import facts_of_idea
from trainer.learning.path import puzzle_within
from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.kinds import KINDS, kind_of
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Focus, Puzzle

FIRST_DAY = date(2020, 1, 1)
PUZZLES_A_DAY = 5
_WARM_UP = (("justify", 1), ("why-not", 2), ("common-squares", 2), ("find-moves", 2))
# Monday to Sunday.
_TACTICS = (("land", 4), ("defend", 2), ("mate-1", 1), ("land", 5), ("defend", 3), ("mate-1", 2), ("mate-2", 1))


# For tiers 1 and 2: each puzzle's kind and level.
_FOR_BEGINNERS = {
    1: (("stars", 1), ("justify", 1), ("race", 1), ("stars", 2), ("race", 3)),
    2: (("stars", 1), ("justify", 2), ("stars", 2), ("stars", 3), ("race", 4)),
}
# Tier 2's puzzles, for a class that knows only + and −.
_TIER_WITHOUT_TIMES = 4
_FOR_BEGINNERS[_TIER_WITHOUT_TIMES] = _FOR_BEGINNERS[2]
_TIER_BY_SIGNS = {"+": 1, "+-": _TIER_WITHOUT_TIMES, "+-*": 2}


def daily_tier(own_tier: int, class_tier: int | None, class_signs: str | None) -> int:
    if class_signs in _TIER_BY_SIGNS:
        return _TIER_BY_SIGNS[class_signs]
    return class_tier or (max(own_tier, 2) if class_signs else own_tier)


def daily_five(day: date, packs: PuzzlePacks, tier: int = 3) -> list[Puzzle]:
    """The same for everyone of a tier on a date, from easy to hard. None needs a power."""
    if tier not in _FOR_BEGINNERS:
        return _with_a_tactic(day, packs)
    rng = Random(f"daily {day} {tier}")
    signs = next(signs for signs, its_tier in _TIER_BY_SIGNS.items() if its_tier == tier)
    focus = Focus(facts_of_idea("adding", signs) if tier == 1 else ())
    return [puzzle_within(kind, rng, packs.limited_to(signs), level, focus) for kind, level in _FOR_BEGINNERS[tier]]


def _with_a_tactic(day: date, packs: PuzzlePacks) -> list[Puzzle]:
    rng, focus = Random(f"daily {day}"), Focus(powers=False)
    first, *middle = (KINDS[kind].generate(rng, packs, level, focus) for kind, level in _WARM_UP)
    kind, level = _TACTICS[day.weekday()]
    try:
        tactic = KINDS[kind].generate(rng, packs, level, focus)
    except NoPuzzle:
        tactic = KINDS["land"].generate(rng, packs, 3, focus)
    return [first, *sorted(middle, key=lambda puzzle: kind_of(puzzle).difficulty(puzzle)), tactic]


@dataclass(frozen=True)
class DayDone:
    """A daily five that was begun on its own date and finished: when it was begun, and where."""

    day: date
    begun: datetime
    zone: tzinfo


def streak(days: Sequence[DayDone], now: datetime, zone: tzinfo) -> int:
    """The run of days that reaches today or yesterday."""
    count, later = 0, DayDone(now.astimezone(zone).date(), now, zone)
    for done in sorted(days, key=lambda done: done.day, reverse=True):
        if not _follows(done, later):
            break
        count, later = count + 1, done
    return count


def _follows(earlier: DayDone, later: DayDone) -> bool:
    """Whether no whole day lies between. After a trip, the calendar of either place will do."""
    if (later.day - earlier.day).days <= 1:
        return True
    by_old_calendar = (later.begun.astimezone(earlier.zone).date() - earlier.day).days
    by_new_calendar = (later.day - earlier.begun.astimezone(later.zone).date()).days
    return min(by_old_calendar, by_new_calendar) <= 1

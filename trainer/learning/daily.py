"""The daily five, and the streak of days on which they were done."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from random import Random

from trainer.learning.days_off import USUAL_DAYS_OFF, DaysOff
from trainer.learning.ideas import entries_of_idea
from trainer.learning.path import puzzle_within
from trainer.learning.path_progress import Known
from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.kinds import KINDS
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Focus, Puzzle

FIRST_DAY = date(2020, 1, 1)
PUZZLES_A_DAY = 5

# The first four puzzles, from Monday to Sunday, each as its kind and level.
_FIRST_TIER = (
    "stars 1, stars 1, stars 2, race 1",
    "race 1, stars 1, race 1, race 3",
    "justify 1, stars 1, justify 2, stars 2",
    "stars 1, race 1, stars 2, stars 2",
    "justify 1, race 1, race 1, race 3",
    "stars 1, justify 2, stars 2, race 3",
    "race 1, justify 1, stars 1, stars 2",
)
_SECOND_TIER = (
    "stars 1, stars 2, stars 2, stars 3",
    "race 1, race 2, race 3, race 4",
    "justify 1, stars 1, justify 3, stars 3",
    "stars 1, race 2, stars 3, stars 4",
    "justify 2, race 2, race 3, race 5",
    "stars 1, justify 3, stars 3, race 4",
    "race 1, justify 2, stars 2, stars 3",
)
_THIRD_TIER = (
    "point 2, common-squares 2, find-moves 2, land 4",
    "stars 2, why-not 2, why-not 3, defend 2",
    "justify 2, stars 3, land 2, mate-1 1",
    "common-squares 2, find-moves 2, find-moves 3, land 5",
    "stars 1, why-not 2, defend 1, defend 3",
    "justify 2, stars 3, find-moves 2, mate-1 2",
    "why-not 2, land 3, mate-1 1, mate-2 1",
)
# The last is the puzzle of the day. Many different sums solve it.
_OF_THE_DAY = "justify 2"

# Tier 2's puzzles, for a learner who knows only + and −.
_TIER_WITHOUT_TIMES = 4
_WEEKS = {1: _FIRST_TIER, 2: _SECOND_TIER, 3: _THIRD_TIER, _TIER_WITHOUT_TIMES: _SECOND_TIER}
_SIGNS_BY_TIER = {1: "+", 2: "+-*", _TIER_WITHOUT_TIMES: "+-"}
_TIER_BY_SIGNS = {signs: tier for tier, signs in _SIGNS_BY_TIER.items()}


def daily_tier(known: Known, class_tier: int | None, class_signs: str | None) -> int:
    """The tier of a learner's daily five. Her class's signs decide first, then its tier, and then her own."""
    if class_signs in _TIER_BY_SIGNS:
        return _TIER_BY_SIGNS[class_signs]
    if class_tier:
        return class_tier
    if class_signs:
        return max(known.tier, 2)
    return _TIER_BY_SIGNS.get(known.signs, known.tier)


def daily_five(day: date, packs: PuzzlePacks, tier: int = 3) -> list[Puzzle]:
    """Make a day's five puzzles. They are the same for everyone of a tier, and need no power."""
    rng = Random(f"daily {day} {tier}")
    recipes = [*_WEEKS[tier][day.weekday()].split(", "), _OF_THE_DAY]
    return [_make(rng, packs, tier, kind, int(level)) for kind, level in map(str.split, recipes)]


def _make(rng: Random, packs: PuzzlePacks, tier: int, kind: str, level: int) -> Puzzle:
    if tier in _SIGNS_BY_TIER:
        focus = Focus()
        if tier == 1:
            focus = Focus(entries=entries_of_idea("adding", "+"))
        return puzzle_within(kind, rng, packs.limited_to(_SIGNS_BY_TIER[tier]), level, focus)
    try:
        return KINDS[kind].generate(rng, packs, level, Focus(powers=False))
    except NoPuzzle:
        return KINDS["land"].generate(rng, packs, 3, Focus(powers=False))


@dataclass(frozen=True)
class DayDone:
    """A daily five that was begun on its own date and finished: when it was begun, and where."""

    day: date
    begun: datetime
    zone: tzinfo


def streak(days: Sequence[DayDone], now: datetime, zone: tzinfo, days_off: DaysOff = USUAL_DAYS_OFF) -> int:
    """Count the days done in the run that reaches today or yesterday. Days off do not break it."""
    zones = {zone, *(done.zone for done in days)}
    length = 0
    later = DayDone(day=now.astimezone(zone).date(), begun=now, zone=zone)
    for done in sorted(days, key=lambda done: done.day, reverse=True):
        if not _follows(done, later, zones, days_off):
            break
        length += 1
        later = done
    return length


def _follows(earlier: DayDone, later: DayDone, zones: set[tzinfo], days_off: DaysOff) -> bool:
    """Whether no working day lies between. A device's zone may be corrected late, so any that it has had will do."""
    if days_off.cover_gap(earlier.day, later.day):
        return True
    dates = ((earlier.begun.astimezone(zone).date(), later.begun.astimezone(zone).date()) for zone in zones)
    return any(days_off.cover_gap(first, second) for first, second in dates)

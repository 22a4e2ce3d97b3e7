"""What a piece of work came to. Pupils' pages, the grid and the exports all get it from `mark_of`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from trainer.learning.progress import Outcome
from trainer.text.translation import Phrase, _


class PuzzleMark(StrEnum):
    NOT_BEGUN = "not-begun"
    WORKING = "working"
    FIRST_TRY = "first-try"
    HELPED = "helped"
    MISSED = "missed"
    SHOWN = "shown"

    @property
    def finished(self) -> bool:
        return self not in (PuzzleMark.NOT_BEGUN, PuzzleMark.WORKING)

    @property
    def solved(self) -> bool:
        return self in (PuzzleMark.FIRST_TRY, PuzzleMark.HELPED)


MARKS = {
    PuzzleMark.FIRST_TRY: ("✓", _("solved at the first try")),
    PuzzleMark.HELPED: ("◐", _("solved with hints or more tries")),
    PuzzleMark.MISSED: ("✗", _("not solved")),
    PuzzleMark.SHOWN: ("?", _("asked for the answer")),
    PuzzleMark.WORKING: ("…", _("in progress")),
    PuzzleMark.NOT_BEGUN: ("·", _("not begun")),
}
_UNSOLVED = {None: PuzzleMark.WORKING, "missed": PuzzleMark.MISSED, "shown": PuzzleMark.SHOWN}


def mark_of(outcome: str | None, mistakes: int, hints: int, reopened: int) -> PuzzleMark:
    """Of work that has been begun. A first try has no wrong move, no wrong sum, no hint and no earlier look."""
    if outcome != Outcome.SOLVED:
        return _UNSOLVED[outcome]
    return PuzzleMark.HELPED if mistakes or hints or reopened else PuzzleMark.FIRST_TRY


def mark_in_words(mark: PuzzleMark, late: bool) -> Phrase:
    return _("{result}, late", result=MARKS[mark][1]) if late else MARKS[mark][1]


@dataclass(frozen=True)
class Marks:
    """A learner's way through a run of puzzles: a daily five, a lesson or a set."""

    each: list[PuzzleMark]

    @classmethod
    def of(cls, keys: Iterable[int], begun: Mapping[int, PuzzleMark]) -> "Marks":
        return cls([begun.get(key, PuzzleMark.NOT_BEGUN) for key in keys])

    @property
    def total(self) -> int:
        return len(self.each)

    @property
    def finished(self) -> int:
        return self.total - self.each.count(PuzzleMark.NOT_BEGUN) - self.each.count(PuzzleMark.WORKING)

    @property
    def first_try(self) -> int:
        return self.each.count(PuzzleMark.FIRST_TRY)

    @property
    def solved(self) -> int:
        return self.first_try + self.each.count(PuzzleMark.HELPED)

    @property
    def first_open(self) -> int | None:
        """Counted from 1."""
        return next((number for number, mark in enumerate(self.each, 1) if not mark.finished), None)

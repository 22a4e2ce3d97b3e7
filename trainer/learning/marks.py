"""What a piece of work came to. Pupils' pages, the grid and the exports all get it from `mark_of`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from trainer.learning.progress import Outcome, PuzzleProgress
from trainer.text.translation import Phrase, _


class PuzzleMark(StrEnum):
    """What one learner's work on one puzzle came to."""

    NOT_BEGUN = "not-begun"
    WORKING = "working"
    FIRST_TRY = "first-try"
    HELPED = "helped"
    MISSED = "missed"
    SHOWN = "shown"

    @property
    def finished(self) -> bool:
        """Whether the puzzle is over, solved or not."""
        return self not in (PuzzleMark.NOT_BEGUN, PuzzleMark.WORKING)

    @property
    def solved(self) -> bool:
        """Whether the puzzle was solved, with or without help."""
        return self in (PuzzleMark.FIRST_TRY, PuzzleMark.HELPED)


class MarkLabel(NamedTuple):
    """How a mark is shown: its sign in a grid, and what that means."""

    sign: str
    words: Phrase


MARKS = {
    PuzzleMark.FIRST_TRY: MarkLabel("✓", _("solved at the first try")),
    PuzzleMark.HELPED: MarkLabel("◐", _("solved with hints or more tries")),
    PuzzleMark.MISSED: MarkLabel("✗", _("not solved")),
    PuzzleMark.SHOWN: MarkLabel("?", _("asked for the answer")),
    PuzzleMark.WORKING: MarkLabel("…", _("in progress")),
    PuzzleMark.NOT_BEGUN: MarkLabel("·", _("not begun")),
}
_UNSOLVED = {None: PuzzleMark.WORKING, "missed": PuzzleMark.MISSED, "shown": PuzzleMark.SHOWN}


def mark_of(outcome: str | None, mistakes: int, hints: int, reopened: int) -> PuzzleMark:
    """The mark of work that has been begun. A first try has no wrong move or sum, no hint and no earlier look."""
    if outcome != Outcome.SOLVED:
        return _UNSOLVED[outcome]
    if mistakes or hints or reopened:
        return PuzzleMark.HELPED
    return PuzzleMark.FIRST_TRY


def mark_so_far(progress: PuzzleProgress) -> PuzzleMark:
    """The mark of a puzzle as it stands."""
    if not progress.steps:
        return PuzzleMark.NOT_BEGUN
    return mark_of(progress.outcome, progress.mistakes, progress.hints, progress.reopened)


def mark_in_words(mark: PuzzleMark, late: bool) -> Phrase:
    """What a mark means, and that the work was late if it was."""
    words = MARKS[mark].words
    if late:
        return _("{result}, late", result=words)
    return words


@dataclass(frozen=True)
class Marks:
    """A learner's marks for a run of puzzles, in order: a daily five, a lesson or a set."""

    each: list[PuzzleMark]

    @classmethod
    def of(cls, keys: Iterable[int], begun: Mapping[int, PuzzleMark]) -> "Marks":
        """The marks for the puzzles with these keys, given the marks of those that were begun."""
        return cls([begun.get(key, PuzzleMark.NOT_BEGUN) for key in keys])

    @property
    def total(self) -> int:
        """How many puzzles there are."""
        return len(self.each)

    @property
    def finished(self) -> int:
        """How many are over, solved or not."""
        return self.total - self.each.count(PuzzleMark.NOT_BEGUN) - self.each.count(PuzzleMark.WORKING)

    @property
    def first_try(self) -> int:
        """How many were solved at the first try."""
        return self.each.count(PuzzleMark.FIRST_TRY)

    @property
    def solved(self) -> int:
        """How many were solved, with or without help."""
        return self.first_try + self.each.count(PuzzleMark.HELPED)

    @property
    def first_open(self) -> int | None:
        """The number of the first puzzle that is not finished, counted from 1, or None if all are."""
        for number, mark in enumerate(self.each, 1):
            if not mark.finished:
                return number
        return None

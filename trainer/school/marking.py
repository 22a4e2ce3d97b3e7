"""A pupil's mark for one assignment. The markbook, the grid, the reports and the exports all get it from here."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trainer.learning.marks import PuzzleMark
from trainer.text.translation import Phrase, _

_PUZZLE_SCORES = {PuzzleMark.FIRST_TRY: 1.0, PuzzleMark.HELPED: 0.5}


def whole_percent(part: float, whole: float) -> int:
    """Halves round up, as they do at school."""
    return math.floor(100 * part / whole + 0.5 + 1e-9)


def average(percents: Iterable[int | None]) -> int | None:
    """Of the marks that there are. No mark is not a zero."""
    present = [percent for percent in percents if percent is not None]
    return whole_percent(sum(present), 100 * len(present)) if present else None


class Override(NamedTuple):
    """With no percent, and not excused, it is only a note."""

    percent: int | None
    excused: bool
    note: str


class TermMark(NamedTuple):
    """`earned` is None for work that was not begun."""

    earned: int | None = None
    unfinished: bool = False
    late: bool = False
    joined_later: bool = False
    override: Override | None = None

    @property
    def excused(self) -> bool:
        return bool(self.override and self.override.excused)

    @property
    def overridden(self) -> bool:
        return bool(self.override and self.override.percent is not None) and not self.excused

    @property
    def percent(self) -> int | None:
        if self.override and (self.excused or self.overridden):
            return None if self.excused else self.override.percent
        return self.earned

    @property
    def is_settled(self) -> bool:
        """Nothing more is expected of the pupil."""
        return self.excused or self.overridden or (self.earned is not None and not self.unfinished)

    @property
    def flags(self) -> list[str]:
        """Keys of FLAGS."""
        holds = {
            "excused": self.excused,
            "changed": self.overridden,
            "unfinished": self.unfinished and not self.is_settled,
            "late": self.late and not self.excused,
            "joined-later": self.joined_later and not self.excused,
        }
        return [flag for flag in holds if holds[flag]]

    @property
    def remarks(self) -> list[Phrase | str]:
        words: list[Phrase | str] = [FLAGS[flag][1] for flag in self.flags]
        return [*words, self.override.note] if self.override and self.override.note else words


FLAGS = {
    "unfinished": ("…", _("unfinished")),
    "late": ("*", _("late")),
    "excused": ("–", _("excused")),
    "joined-later": ("›", _("joined later")),
    "changed": ("!", _("set by the teacher")),
}


def percent_of_set(marks: Sequence[PuzzleMark]) -> int | None:
    """A puzzle scores 1 at the first try, and ½ if it was solved with help, with more tries or once reopened."""
    if all(mark is PuzzleMark.NOT_BEGUN for mark in marks):
        return None
    return whole_percent(sum(_PUZZLE_SCORES.get(mark, 0) for mark in marks), len(marks))

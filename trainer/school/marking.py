"""A pupil's standing on one assignment. Her own pages, her teacher's, the exports and a platform all get it here."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trainer.learning.marks import PuzzleMark
from trainer.school.assignment import Assignment, MissingWork
from trainer.school.scale import on_scale
from trainer.text.translation import Phrase, _

_PUZZLE_SCORES = {PuzzleMark.FIRST_TRY: 1.0, PuzzleMark.HELPED: 0.5}
# A half that floating point leaves a hair too low must still round up.
_HAIR = 1e-9
_LEAST_HIGH_PERCENT = 80
_LEAST_MIDDLE_PERCENT = 50
_NOT_BEGUN_SIGN = "·"


class Flag(NamedTuple):
    """Something to know about a mark: the sign that stands beside it, and what that means."""

    sign: str
    words: Phrase

    def __hash__(self) -> int:
        return hash(self.sign)


_UNFINISHED = Flag("~", _("unfinished"))
_NOT_COUNTED = Flag("↗", _("under way, and not counted yet"))
_MISSING = Flag("×", _("missing"))
_MORE_TIME = Flag("+", _("has more time"))
_REOPENED = Flag("↺", _("reopened"))
_LATE = Flag("*", _("late"))
_EXCUSED = Flag("–", _("excused"))
_JOINED_LATER = Flag("›", _("joined later"))
_OVERRIDDEN = Flag("!", _("set by the teacher"))
# In the order of the markbook's legend.
FLAGS = (_NOT_COUNTED, _UNFINISHED, _MISSING, _LATE, _MORE_TIME, _REOPENED, _EXCUSED, _JOINED_LATER, _OVERRIDDEN)


class Term(NamedTuple):
    """A stretch of days that a teacher has named. The days are written like 2027-01-31."""

    name: str
    first_day: str
    last_day: str
    # For a whole year that has been closed: when that was.
    closed_at: float | None = None


class Override(NamedTuple):
    """What a teacher has written over a mark. With no percent, and not excused, it is only a note."""

    percent: int | None
    excused: bool
    note: str


class TermMark(NamedTuple):
    """One pupil's mark in one column of the markbook. `earned` is None for work that was not begun."""

    earned: int | None = None
    unfinished: bool = False
    late: bool = False
    joined_later: bool = False
    override: Override | None = None
    more_time: bool = False
    reopened: bool = False
    # Whether her time for it has passed.
    is_due: bool = False
    missing_work: MissingWork = MissingWork.LEFT_OUT

    def under(self, assignment: Assignment, is_due: bool, override: Override | None) -> "TermMark":
        """Return what was earned as her whole standing, under an assignment's terms and her teacher's word."""
        return self._replace(override=override, is_due=is_due, missing_work=assignment.missing)

    @property
    def is_missing(self) -> bool:
        """Whether her time has passed, and she has not begun."""
        return self.is_due and self.earned is None and not self.is_settled

    @property
    def is_overdue(self) -> bool:
        """Whether her time has passed, and more is still expected."""
        return self.is_due and not self.is_settled

    @property
    def counted(self) -> int | None:
        """The percent that goes into an average. Work counts once it is finished, or past her time."""
        if self.is_settled or self.is_due or self.missing_work is MissingWork.AS_IT_STOOD:
            return self.percent
        return None

    @property
    def excused(self) -> bool:
        """Whether the teacher has excused the pupil, so that the work does not count."""
        return self.override is not None and self.override.excused

    @property
    def overridden(self) -> bool:
        """Whether the teacher's own percent counts in place of the earned one."""
        return self.override is not None and self.override.percent is not None and not self.excused

    @property
    def percent(self) -> int | None:
        """The percent that is shown. There is none if the pupil is excused, or if nothing has been earned or lost."""
        if self.excused:
            return None
        if self.override and self.override.percent is not None:
            return self.override.percent
        if self.is_missing and self.missing_work is MissingWork.ZERO:
            return 0
        return self.earned

    @property
    def is_settled(self) -> bool:
        """Whether nothing more is expected of the pupil."""
        is_finished = self.earned is not None and not self.unfinished
        return is_finished or self.excused or self.overridden

    @property
    def may_yet_rise(self) -> bool:
        """Whether the percent is that of unfinished work, as it stands."""
        return self.unfinished and not self.is_settled

    @property
    def band(self) -> str | None:
        """Whether the percent is `high`, `middle` or `low`, which sets its colour. None if there is no percent."""
        percent = self.percent
        if percent is None or self.counted is None:
            return None
        if percent >= _LEAST_HIGH_PERCENT:
            return "high"
        if percent >= _LEAST_MIDDLE_PERCENT:
            return "middle"
        return "low"

    @property
    def flags(self) -> list[Flag]:
        """What is noted beside the mark. For an excused pupil, it is only that."""
        if self.excused:
            return [_EXCUSED]
        holds = {
            _OVERRIDDEN: self.overridden,
            _NOT_COUNTED: self.may_yet_rise and self.counted is None,
            _UNFINISHED: self.may_yet_rise and self.counted is not None,
            _MISSING: self.is_missing,
            _LATE: self.late,
            _MORE_TIME: self.more_time,
            _REOPENED: self.reopened,
            _JOINED_LATER: self.joined_later,
        }
        return [flag for flag, is_so in holds.items() if is_so]

    @property
    def remarks(self) -> list[Phrase | str]:
        """The words of each flag, and then any note of the teacher's."""
        remarks: list[Phrase | str] = [flag.words for flag in self.flags]
        if self.override and self.override.note:
            remarks.append(self.override.note)
        return remarks

    @property
    def remarks_in_words(self) -> str:
        """The remarks as one line, in the reader's language."""
        return ", ".join(str(remark) for remark in self.remarks)

    def figure(self, scale: str) -> str:
        """Write the mark on a teacher's scale, or as a percent if she has none. A dot stands for a blank."""
        if self.percent is None and not self.flags:
            return _NOT_BEGUN_SIGN
        return on_scale(self.percent, scale)


def whole_percent(part: float, whole: float) -> int:
    """Turn a share into a whole percent. Halves round up, as they do at school."""
    return math.floor(100 * part / whole + 0.5 + _HAIR)


def average(percents: Iterable[int | None]) -> int | None:
    """Average the percents that there are."""
    present = [percent for percent in percents if percent is not None]
    if not present:
        return None
    return whole_percent(sum(present), 100 * len(present))


def percent_of_set(marks: Sequence[PuzzleMark]) -> int | None:
    """Work out the percent that a set has earned, or None if it has not been begun.

    A puzzle scores 1 at the first try, and ½ if it was solved with help or with more tries.
    """
    if all(mark is PuzzleMark.NOT_BEGUN for mark in marks):
        return None
    score = sum(_PUZZLE_SCORES.get(mark, 0) for mark in marks)
    return whole_percent(score, len(marks))

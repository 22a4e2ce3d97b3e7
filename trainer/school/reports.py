"""What a teacher reads off a class's work."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from trainer.engine.table import Fact
from trainer.learning.mastery import MasteryLevel
from trainer.learning.progress import Outcome
from trainer.school.assignment import Assignment
from trainer.text.translation import Phrase, _

STUCK_MISTAKES = 3


class CellResult(StrEnum):
    NOT_BEGUN = "not-begun"
    WORKING = "working"
    FIRST_TRY = "first-try"
    HELPED = "helped"
    MISSED = "missed"
    SHOWN = "shown"


RESULTS = {
    CellResult.FIRST_TRY: ("✓", _("solved at the first try")),
    CellResult.HELPED: ("◐", _("solved with hints or more tries")),
    CellResult.MISSED: ("✗", _("not solved")),
    CellResult.SHOWN: ("?", _("asked for the answer")),
    CellResult.WORKING: ("…", _("in progress")),
    CellResult.NOT_BEGUN: ("·", _("not begun")),
}


def result_in_words(result: CellResult, late: bool) -> Phrase:
    return _("{result}, late", result=RESULTS[result][1]) if late else RESULTS[result][1]


def result_of(outcome: str | None, mistakes: int, hints: int) -> CellResult:
    """Of work that has been begun."""
    if outcome == Outcome.SOLVED:
        return CellResult.HELPED if mistakes or hints else CellResult.FIRST_TRY
    return CellResult(outcome) if outcome else CellResult.WORKING


class Cell(NamedTuple):
    work_id: int | None = None
    result: CellResult = CellResult.NOT_BEGUN
    mistakes: int = 0
    late: bool = False


@dataclass(frozen=True)
class PupilRow:
    """One pupil's line of the grid. `assignment` carries their own due time."""

    learner_id: int
    name: str
    assignment: Assignment
    cells: list[Cell]
    # False for someone who did some of the work and has since left, or is no longer chosen.
    expected: bool
    # How many cells at the end are of puzzles that are no longer in the set.
    removed: int = 0

    @property
    def counted(self) -> list[Cell]:
        return self.cells[: len(self.cells) - self.removed]

    @cached_property
    def _tally(self) -> Counter[CellResult]:
        return Counter([cell.result for cell in self.counted])

    @property
    def solved(self) -> int:
        return self._tally[CellResult.FIRST_TRY] + self._tally[CellResult.HELPED]

    @property
    def begun(self) -> bool:
        return any(cell.work_id for cell in self.cells)

    @property
    def stuck(self) -> bool:
        """Several mistakes on a puzzle that is still open, or two puzzles and half of those finished unsolved."""
        struggling = any(cell.mistakes >= STUCK_MISTAKES and cell.result is CellResult.WORKING for cell in self.counted)
        return struggling or self._tally[CellResult.MISSED] + self._tally[CellResult.SHOWN] >= max(2, self.solved)


@dataclass(frozen=True)
class FactTally:
    """How many of a class have met a fact, how many of those are still unsure of it, and their misses."""

    met: int
    unsure: int
    misses: int

    @property
    def level(self) -> MasteryLevel:
        if self.unsure * 2 >= self.met:
            return MasteryLevel.WEAK
        return MasteryLevel.LEARNING if self.unsure * 5 >= self.met else MasteryLevel.KNOWN


def weakest(tallies: Mapping[Fact, FactTally], count: int = 8) -> tuple[Fact, ...]:
    unsure = (fact for fact, tally in tallies.items() if tally.unsure)
    return tuple(sorted(unsure, key=lambda fact: (-tallies[fact].unsure, -tallies[fact].misses, fact))[:count])

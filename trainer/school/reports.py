"""What a teacher reads off a class's work."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from trainer.engine.table import TableEntry
from trainer.learning.marks import Marks, PuzzleMark
from trainer.learning.mastery import MasteryLevel
from trainer.school.assignment import Assignment
from trainer.school.marking import Override, TermMark, percent_of_set
from trainer.text.translation import Phrase, _

STUCK_MISTAKES = 3


class Cell(NamedTuple):
    work_id: int | None = None
    mark: PuzzleMark = PuzzleMark.NOT_BEGUN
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
    # Whether they got the set only after its due time, and so have none.
    joined_after_due: bool = False
    # How many cells at the end are of puzzles that are no longer in the set.
    removed: int = 0
    joined_later: bool = False
    override: Override | None = None

    @property
    def note(self) -> Phrase | None:
        if not self.expected:
            return _("no longer has this set")
        return _("joined after the due time") if self.joined_after_due else None

    @property
    def counted(self) -> list[Cell]:
        return self.cells[: len(self.cells) - self.removed]

    @cached_property
    def marks(self) -> Marks:
        return Marks([cell.mark for cell in self.counted])

    @cached_property
    def mark(self) -> TermMark:
        percent = percent_of_set(self.marks.each)
        unfinished = percent is not None and self.marks.first_open is not None
        return TermMark(percent, unfinished, any(cell.late for cell in self.counted), self.joined_later, self.override)

    @property
    def begun(self) -> bool:
        return any(cell.work_id for cell in self.cells)

    @property
    def stuck(self) -> bool:
        """Several mistakes on a puzzle that is still open, or two puzzles and half of those finished unsolved."""
        struggling = any(cell.mistakes >= STUCK_MISTAKES and cell.mark is PuzzleMark.WORKING for cell in self.counted)
        return struggling or self.marks.finished - self.marks.solved >= max(2, self.marks.solved)


@dataclass(frozen=True)
class EntryTally:
    """How many of a class have met a fact, how many of those are still unsure of it, and their misses."""

    met: int
    unsure: int
    misses: int

    @property
    def level(self) -> MasteryLevel:
        if self.unsure * 2 >= self.met:
            return MasteryLevel.WEAK
        return MasteryLevel.LEARNING if self.unsure * 5 >= self.met else MasteryLevel.KNOWN


def weakest(tallies: Mapping[TableEntry, EntryTally], count: int = 8) -> tuple[TableEntry, ...]:
    unsure = (fact for fact, tally in tallies.items() if tally.unsure)
    return tuple(sorted(unsure, key=lambda fact: (-tallies[fact].unsure, -tallies[fact].misses, fact))[:count])

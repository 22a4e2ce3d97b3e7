"""What a teacher reads off a class's work."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from trainer.learning.marks import Marks, PuzzleMark
from trainer.school.assignment import Assignment
from trainer.school.marking import Override, TermMark, percent_of_set
from trainer.text.translation import Phrase, _

STUCK_MISTAKES = 3


class Cell(NamedTuple):
    """What one pupil's work on one puzzle came to."""

    work_id: int | None = None
    mark: PuzzleMark = PuzzleMark.NOT_BEGUN
    mistakes: int = 0
    late: bool = False
    reopened: bool = False
    # What it had come to before it was reopened, if it had been solved.
    before: PuzzleMark | None = None

    @property
    def for_the_mark(self) -> PuzzleMark:
        """What counts in the set's mark. Reopening never lowers it."""
        return self.before or self.mark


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
    more_time: bool = False
    is_due: bool = False
    # Whether her minutes for a check-up have run out, which finishes it.
    is_out_of_time: bool = False

    @property
    def note(self) -> Phrase | None:
        """Why the set's usual terms do not hold for this pupil, if they do not."""
        if not self.expected:
            return _("no longer has this set")
        if self.joined_after_due:
            return _("joined after the due time")
        return None

    @property
    def counted(self) -> list[Cell]:
        """The cells of the puzzles that are still in the set."""
        return self.cells[: len(self.cells) - self.removed]

    @cached_property
    def marks(self) -> Marks:
        """What each of the counted puzzles came to."""
        return Marks([cell.mark for cell in self.counted])

    @cached_property
    def mark(self) -> TermMark:
        """The pupil's mark for the whole set."""
        percent = percent_of_set([cell.for_the_mark for cell in self.counted])
        has_work_left = any(not cell.mark.finished and not cell.reopened for cell in self.counted)
        if self.is_out_of_time:
            percent = percent or 0
            has_work_left = False
        earned = TermMark(
            earned=percent,
            unfinished=percent is not None and has_work_left,
            late=any(cell.late for cell in self.counted),
            joined_later=self.joined_later,
            more_time=self.more_time,
            reopened=any(cell.reopened for cell in self.counted),
        )
        return earned.under(self.assignment, self.is_due, self.override)

    @property
    def has_something_to_do(self) -> bool:
        """Whether a puzzle waits for the pupil. None does once her teacher has set her mark, or excused her."""
        if self.is_out_of_time or self.mark.excused or self.mark.overridden:
            return False
        return self.marks.first_open is not None

    @property
    def begun(self) -> bool:
        """Whether the pupil has worked on any puzzle, even one that has since been removed."""
        return any(cell.work_id for cell in self.cells)

    @property
    def has_yet_to_begin(self) -> bool:
        """Whether the pupil should do the set, and has not begun."""
        if not self.expected or self.joined_after_due:
            return False
        return not self.begun and not self.mark.is_settled

    @property
    def stuck(self) -> bool:
        """Whether the pupil needs help.

        They do after several mistakes on a puzzle that is still open, or when at least two of the finished
        puzzles, and at least half of them, were not solved.
        """
        if self.mark.excused or self.mark.overridden or self.assignment.is_check_up:
            return False
        if any(cell.mistakes >= STUCK_MISTAKES and cell.mark is PuzzleMark.WORKING for cell in self.counted):
            return True
        unsolved = self.marks.finished - self.marks.solved
        return unsolved >= max(2, self.marks.solved)

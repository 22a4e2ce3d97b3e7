"""A learner's way through a run of puzzles, such as the daily five: as dots, and as a trail of links."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from trainer.learning.marks import MARKS, Marks, PuzzleMark
from trainer.text.translation import Phrase, _
from trainer.web.drawing.cached import cached_part

_DOTS_AT_ONCE = 11
_LINKS_AT_ONCE = 12
_LINKS_BEFORE_THE_CURRENT = 6
_STATES = {
    PuzzleMark.FIRST_TRY: "star",
    PuzzleMark.HELPED: "right",
    PuzzleMark.MISSED: "tried",
    PuzzleMark.SHOWN: "tried",
}


@dataclass(frozen=True)
class Run:
    """`current` counts from 1. `url_of` gives the address of a puzzle from its number."""

    marks: Marks
    current: int | None = None
    url_of: Callable[[int], str] | None = None

    @property
    def dots(self) -> Markup:
        """A dot for each puzzle. A long run shows only the stretch around the current one."""
        skipped = ((self.current or 1) - 1) // _DOTS_AT_ONCE * _DOTS_AT_ONCE
        classes = []
        for number, mark in enumerate(self.marks.each[skipped : skipped + _DOTS_AT_ONCE], skipped + 1):
            if number == self.current:
                classes.append(f"{mark} here")
            else:
                classes.append(mark)
        return cached_part("parts/dots.html", classes=tuple(classes), done=self.marks.finished, total=self.marks.total)

    @property
    def trail(self) -> Markup:
        """A link to each puzzle, for a list. A long run is cut to the stretch around the current one."""
        if self.url_of is None:
            return Markup()
        numbers = range(1, self.marks.total + 1)
        if self.current and len(numbers) > _LINKS_AT_ONCE:
            skipped = max(0, self.current - 1 - _LINKS_BEFORE_THE_CURRENT)
            numbers = numbers[skipped : skipped + _LINKS_AT_ONCE]
        steps = []
        for number in numbers:
            step = cached_part(
                "parts/trail_step.html",
                step=_TrailStep(number, self.marks.each[number - 1]),
                url=self.url_of(number),
                is_current=number == self.current,
            )
            steps.append(step)
        return Markup("".join(steps))

    @property
    def onward_label(self) -> Phrase:
        """The words on the button that follows a finished puzzle."""
        if self.marks.first_open:
            return _("Next puzzle")
        return _("Finish")


class _TrailStep(NamedTuple):
    number: int
    mark: PuzzleMark

    @property
    def state(self) -> str:
        return _STATES.get(self.mark, "open")

    @property
    def label(self) -> str:
        puzzle = _("Puzzle {n}", n=self.number)
        if self.mark.finished:
            return f"{puzzle}: {MARKS[self.mark][1]}"
        return str(puzzle)

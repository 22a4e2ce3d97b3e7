"""A piece of work as the puzzle page shows it."""

from dataclasses import dataclass
from functools import cached_property

from trainer.learning.progress import AttemptLimits, PuzzleProgress
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.kind import Answer, Prompt
from trainer.puzzles.kinds import kind_of
from trainer.text.translation import Phrase

BLANK = Answer()


@dataclass(frozen=True)
class Sitting:
    """`feedback` is what the latest attempt got. The form goes to `url`, and carries `stamp`."""

    work: PuzzleProgress
    terms: AttemptLimits
    url: str
    stamp: str = ""
    feedback: Feedback | None = None
    typed: Answer = BLANK
    notice: Phrase | None = None

    @cached_property
    def prompt(self) -> Prompt:
        """A finished puzzle is headed by its first question."""
        return kind_of(self.work.puzzle).ask(self.work.puzzle, {} if self.work.outcome else self.work.stage)

    @cached_property
    def _allowed_hints(self) -> list[Feedback]:
        return self.work.allowed_hints(self.terms)

    @property
    def hints(self) -> list[Feedback]:
        """Those taken at this step. They stay in view through later tries."""
        return self._allowed_hints[: self.work.stage_hints] if self.work.stage_hints and not self.work.outcome else []

    @property
    def may_hint(self) -> bool:
        # Every step has a first hint, and working hints out can take a search.
        return self.work.stage_hints < len(self._allowed_hints) if self.work.stage_hints else self.terms.hints != 0

    @property
    def aside(self) -> bool:
        """The board shows what would have followed, so there is nothing to pick on it."""
        return bool(self.feedback and self.feedback.aside and not self.work.outcome)

    @property
    def again_url(self) -> str:
        return f"{self.url}{'&' if '?' in self.url else '?'}again={self.work.steps}"

    @property
    def drawing(self) -> Drawing:
        drawings = (feedback.drawing for feedback in (self.feedback, *reversed(self.hints)) if feedback)
        return next(filter(None, drawings), self.prompt.drawing)

    @property
    def asked(self) -> str | None:
        marks = {} if self.work.outcome else self.prompt.drawing.marks
        return next((square for square, mark in marks.items() if mark == "target"), None)

    @property
    def tries_left(self) -> int | None:
        return self.terms.tries and max(1, self.terms.tries - self.work.mistakes)


def left_to_mend(answer: Answer, feedback: Feedback) -> Answer:
    """What stays in the fields after an attempt."""
    return BLANK if feedback.tone == "right" or feedback.aside else answer

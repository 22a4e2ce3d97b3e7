"""A puzzle as its page shows it."""

from dataclasses import dataclass, replace
from functools import cached_property

from trainer.learning.progress import AttemptLimits, PuzzleProgress
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.kind import NO_ANSWER, Answer, Prompt
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.kinds.hopping import UNDO, Hopping
from trainer.text.translation import Phrase


@dataclass(frozen=True)
class PuzzleView:
    """`feedback` is what the latest attempt got, and `typed` is what stays in the fields."""

    progress: PuzzleProgress
    limits: AttemptLimits
    stamp: str = ""
    feedback: Feedback | None = None
    typed: Answer = NO_ANSWER
    notice: Phrase | None = None
    work_id: int | None = None

    @classmethod
    def after(
        cls, progress: PuzzleProgress, limits: AttemptLimits, stamp: str, answer: Answer, feedback: Feedback
    ) -> "PuzzleView":
        """An answer that can be mended stays in the fields."""
        by_button = answer.pick in ("none", UNDO)
        typed = NO_ANSWER if feedback.tone == "right" or feedback.aside or by_button else answer
        return cls(progress, limits, stamp, feedback, typed)

    @cached_property
    def prompt(self) -> Prompt:
        """A finished puzzle is headed by its first question."""
        stage = {} if self.progress.outcome else self.progress.stage
        return kind_of(self.progress.puzzle).ask(self.progress.puzzle, stage)

    @cached_property
    def _allowed_hints(self) -> list[Feedback]:
        return self.progress.allowed_hints(self.limits)

    @property
    def hints(self) -> list[Feedback]:
        """Those taken at this step. They stay in view through later tries."""
        if self.progress.outcome or not self.progress.stage_hints:
            return []
        return self._allowed_hints[: self.progress.stage_hints]

    @property
    def message(self) -> Feedback | None:
        """The one message on the screen."""
        return self.feedback or next(reversed(self.hints), None)

    @property
    def in_fields(self) -> Answer:
        """A hint that points at a hop picks it too."""
        paths = self.drawing.paths if self.message and self.message.tone == "hint" else ()
        hinted = next((f"{start}-{end}" for start, end, style in paths if style == "better"), None)
        return replace(self.typed, pick=hinted) if hinted else self.typed

    @property
    def shows_last_hint(self) -> bool:
        return bool(self.message and self.message.tone == "hint") and not self.may_hint

    @property
    def is_hopping(self) -> bool:
        return isinstance(kind_of(self.progress.puzzle), Hopping)

    @property
    def for_beginners(self) -> bool:
        """Dividing is taught after the names of squares. Before it, puzzles that can do without them do."""
        puzzle = self.progress.puzzle
        return (self.is_hopping or puzzle.kind == "justify") and not {":", "^"} & set(puzzle.position.board.signs)

    @property
    def may_hint(self) -> bool:
        if not self.progress.stage_hints:
            # Every step has a first hint, and working hints out can take a search.
            return self.limits.hints != 0
        return self.progress.stage_hints < len(self._allowed_hints)

    @property
    def aside(self) -> bool:
        """The board shows what would have followed, so there is nothing to pick on it."""
        return bool(self.feedback and self.feedback.aside and not self.progress.outcome)

    @cached_property
    def drawing(self) -> Drawing:
        for feedback in (self.feedback, *reversed(self.hints)):
            if feedback and feedback.drawing:
                return feedback.drawing
        return self.prompt.drawing

    @property
    def asked_square(self) -> str | None:
        if self.progress.outcome:
            return None
        return next((square for square, mark in self.prompt.drawing.marks.items() if mark == "target"), None)

    @property
    def named_square(self) -> str | None:
        """The square that the question is about."""
        return self.asked_square or self.progress.puzzle.target

    @property
    def tries_left(self) -> int | None:
        return self.limits.tries and max(1, self.limits.tries - self.progress.tries_used)

"""A puzzle as it stands for one learner: its question, its latest message, and what is drawn."""

from dataclasses import dataclass, replace
from functools import cached_property

from trainer.learning.coaching import Coaching
from trainer.learning.progress import AttemptLimits, Outcome, PuzzleProgress
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.kind import NO_ANSWER, Answer, Prompt
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.kinds.hopping import UNDO, Hopping
from trainer.puzzles.kinds.recall import Recall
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
        """Return the view after an attempt. An answer that can be mended stays in the fields."""
        view = cls(progress, limits, stamp, feedback)
        if progress.coaching:
            return replace(view, typed=Answer(pick=progress.coaching.pick))
        was_a_button = answer.pick in ("none", UNDO)
        if feedback.tone == "right" or feedback.aside or was_a_button or view.is_recall:
            return view
        return replace(view, typed=answer)

    @cached_property
    def prompt(self) -> Prompt:
        """The question at this stage. A finished puzzle is headed by its first question."""
        puzzle = self.progress.puzzle
        if self.progress.outcome:
            return kind_of(puzzle).ask(puzzle, {})
        return kind_of(puzzle).ask(puzzle, self.progress.stage)

    @property
    def coaching(self) -> Coaching | None:
        """The fact that is being taught, unless she has gone back to the board."""
        coaching = self.progress.coaching
        if coaching and not coaching.is_aside:
            return coaching
        return None

    @cached_property
    def _allowed_hints(self) -> list[Feedback]:
        return self.progress.allowed_hints(self.limits)

    @property
    def hints(self) -> list[Feedback]:
        """The hints taken at this step. They stay in view through later tries."""
        if self.progress.outcome or not self.progress.stage_hints:
            return []
        return self._allowed_hints[: self.progress.stage_hints]

    @property
    def message(self) -> Feedback | None:
        """The one message on the screen."""
        return self.feedback or next(reversed(self.hints), None)

    @property
    def _shows_a_hint(self) -> bool:
        return self.message is not None and self.message.tone == "hint" and not self.coaching

    @property
    def in_fields(self) -> Answer:
        """What stands in the fields. A hint that points at a hop picks it too."""
        if self._shows_a_hint:
            for start, end, style in self.drawing.paths:
                if style == "better":
                    return replace(self.typed, pick=f"{start}-{end}")
        return self.typed

    @property
    def shows_last_hint(self) -> bool:
        """Whether the message is the last hint that there is."""
        return self._shows_a_hint and not self.may_hint

    @property
    def is_hopping(self) -> bool:
        """Whether the puzzle is a way of hops."""
        return isinstance(kind_of(self.progress.puzzle), Hopping)

    @property
    def is_recall(self) -> bool:
        """Whether the sum is given, and only its result is asked."""
        return self.progress.puzzle.kind == Recall.name

    @property
    def leads_straight_on(self) -> bool:
        """Whether the next puzzle comes with this one's verdict, as it does after a sum that was recalled."""
        return self.is_recall and not self.progress.takes_answers and not self.notice

    @property
    def is_solved(self) -> bool:
        """Whether the puzzle has been solved, with or without help."""
        return self.progress.outcome is Outcome.SOLVED

    @property
    def for_beginners(self) -> bool:
        """Whether the puzzle can do without the names of squares. They are taught just before dividing."""
        puzzle = self.progress.puzzle
        if not (self.is_hopping or puzzle.kind == "justify" or self.is_recall):
            return False
        return bool(puzzle.facts) or not {":", "^"} & set(puzzle.position.board.signs)

    @property
    def may_hint(self) -> bool:
        """Whether there is another hint to be had."""
        if self.progress.coaching:
            return not (self.coaching and self.coaching.is_told)
        if not self.progress.stage_hints:
            # Every step has a first hint, and working hints out can take a search.
            return self.limits.hints != 0
        return self.progress.stage_hints < len(self._allowed_hints)

    @property
    def aside(self) -> bool:
        """Whether the board shows what would have followed, so that there is nothing to pick on it."""
        return bool(self.feedback and self.feedback.aside and not self.progress.outcome)

    @cached_property
    def drawing(self) -> Drawing:
        """The board as the latest message or hint draws it, or else as the question does."""
        for feedback in (self.feedback, *reversed(self.hints)):
            if feedback and feedback.drawing:
                return replace(feedback.drawing, numbers=self.prompt.drawing.numbers)
        return self.prompt.drawing

    @property
    def asked_square(self) -> str | None:
        """The square that a sum is asked for now."""
        if self.progress.outcome:
            return None
        return next((square for square, mark in self.prompt.drawing.marks.items() if mark == "target"), None)

    @property
    def named_square(self) -> str | None:
        """The square that the question is about. In recall it would tell the result."""
        if self.is_recall:
            return None
        return self.asked_square or self.progress.puzzle.target

    @property
    def tries_left(self) -> int | None:
        """How many tries remain, if they are limited."""
        if not self.limits.tries:
            return None
        return max(1, self.limits.tries - self.progress.tries_used)

"""What the projector shows of a puzzle, at one step of its solution."""

from dataclasses import dataclass

from flask import request

from trainer.engine.board import Board
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.kind import Prompt
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.puzzle import Puzzle
from trainer.school.people import SchoolClass
from trainer.school.wall import Wall
from trainer.text.translation import Phrase, _

# How many steps before the current one stay on the screen.
_EARLIER_STEPS = 4


@dataclass(frozen=True)
class Surroundings:
    """Where a projected puzzle comes from: a set, the daily five, or nowhere in particular."""

    exit_url: str
    label: Phrase | None = None
    next_puzzle_url: str | None = None
    # A class's id, which the address of each step must keep.
    class_in_address: int | None = None
    # What `school_class` answered.
    wall: Wall | None = None
    school_class: SchoolClass | None = None


@dataclass(frozen=True)
class ProjectorView:
    """A puzzle, and as much of its solution as has been shown."""

    surroundings: Surroundings
    prompt: Prompt
    board: Board
    steps: list[Feedback]
    steps_shown: int

    @property
    def current_step(self) -> Feedback | None:
        if not self.steps_shown:
            return None
        return self.steps[self.steps_shown - 1]

    @property
    def earlier_messages(self) -> list[Phrase]:
        """What the last few steps before the current one said, less their hints."""
        earlier = self.steps[: self.steps_shown][:-1]
        return [step.message for step in earlier[-_EARLIER_STEPS:] if step.tone != "hint"]

    @property
    def is_at_end(self) -> bool:
        return self.steps_shown == len(self.steps)

    @property
    def drawing(self) -> Drawing:
        """The class's picks once the solution is over, or else the current step, or else the question."""
        wall = self.surroundings.wall
        if self.is_at_end and wall and wall.drawing:
            return wall.drawing
        if self.current_step and self.current_step.drawing:
            return self.current_step.drawing
        return self.prompt.drawing

    @property
    def choices(self) -> list[Phrase]:
        if self.prompt.form != "choice":
            return []
        return [words for _value, words in self.prompt.choices]

    @property
    def progress(self) -> Phrase:
        return _("{done} of {total}", done=self.steps_shown, total=len(self.steps))

    @property
    def forward_label(self) -> Phrase:
        if self.steps_shown:
            return _("Next step")
        return _("Show the solution")

    @property
    def can_skip(self) -> bool:
        """Whether to offer the next puzzle before this one's solution is over."""
        return bool(self.surroundings.next_puzzle_url) and not self.is_at_end

    @property
    def back_url(self) -> str:
        return self._step_url(self.steps_shown - 1)

    @property
    def forward_url(self) -> str:
        return self._step_url(self.steps_shown + 1)

    @property
    def end_url(self) -> str:
        return self._step_url(len(self.steps))

    def _step_url(self, step: int) -> str:
        page = request.script_root + request.path
        class_id = self.surroundings.class_in_address
        if class_id:
            return f"{page}?class={class_id}&step={step}"
        return f"{page}?step={step}"


def projector_view(puzzle: Puzzle, surroundings: Surroundings, step: int) -> ProjectorView:
    """Work out a puzzle's solution, and show it as far as `step`. Step 0 is the question."""
    kind = kind_of(puzzle)
    steps = kind.worked(puzzle, {})
    return ProjectorView(
        surroundings=surroundings,
        prompt=kind.ask(puzzle, {}),
        board=puzzle.position.board,
        steps=steps,
        steps_shown=min(step, len(steps)),
    )

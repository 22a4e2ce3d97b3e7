"""A learner's work on one puzzle, and how each answer, hint or "show me" moves it on."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum

from trainer.engine.board import read_squares
from trainer.engine.table import TableEntry
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.kind import NO_ANSWER, Answer, EntryEvidence, Grade, Result, Stage, forgiven
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.puzzle import Puzzle
from trainer.sums.reading import read_chain
from trainer.sums.slips import FORGIVEN_ONCE
from trainer.text.errors import InputError
from trainer.text.translation import _

HINTED_SCORE = 0.5


class Action(StrEnum):
    ANSWER = "answer"
    HINT = "hint"
    SHOW = "show"
    # By the teacher.
    REOPEN = "reopen"


class Outcome(StrEnum):
    SOLVED = "solved"
    MISSED = "missed"
    SHOWN = "shown"


@dataclass(frozen=True)
class AttemptLimits:
    """How many wrong tries end a puzzle, and how many hints a step has. None is no limit."""

    tries: int | None = None
    hints: int | None = None
    shows_answer: bool = True


NO_LIMITS = AttemptLimits()


@dataclass(frozen=True)
class Attempt:
    action: Action
    answer: Answer
    grade: Grade
    hints: int = 0
    # A hint or a mistake at the same step came before it; in a tactic, one about the sum.
    aided: bool = False
    # The square that a sum was asked for.
    square: str | None = None


@dataclass(frozen=True)
class PuzzleProgress:
    puzzle: Puzzle
    stage: Stage = field(default_factory=dict)
    steps: int = 0
    mistakes: int = 0
    # Those of the mistakes that were in a sum.
    sum_mistakes: int = 0
    hints: int = 0
    stage_hints: int = 0
    stage_mistakes: int = 0
    outcome: Outcome | None = None
    # The latest wrong answer at this stage, and the slips that have had their one free time.
    last_wrong: str | None = None
    forgiven: Sequence[str] = ()
    # How often the teacher has reopened it, and the mistakes before the last time, which use up no tries.
    reopened: int = 0
    earlier_mistakes: int = 0

    @property
    def tries_used(self) -> int:
        return self.mistakes - self.earlier_mistakes

    @property
    def score(self) -> float | None:
        """For ratings only; `marks.py` has what people are shown. A wrong sum does not count against a tactic."""
        if self.outcome is None:
            return None
        faults = self.mistakes - self.sum_mistakes * kind_of(self.puzzle).tactic
        if self.outcome is not Outcome.SOLVED or faults:
            return 0.0
        return HINTED_SCORE if self.hints else 1.0

    @property
    def stars_earned(self) -> int:
        """For working a puzzle to its end, however many tries it took. Being shown earns none."""
        if self.outcome is Outcome.SOLVED:
            return 1 + kind_of(self.puzzle).bonus(self.puzzle, self.stage)
        return int(self.outcome is Outcome.MISSED)

    def allowed_hints(self, limits: AttemptLimits) -> list[Feedback]:
        return kind_of(self.puzzle).hints(self.puzzle, self.stage)[: limits.hints]

    def may_show(self, limits: AttemptLimits) -> bool:
        """Where hints are off, the answer has to be earned by a real try."""
        return limits.shows_answer and (limits.hints != 0 or self.tries_used > 0)


def apply_attempt(
    progress: PuzzleProgress, action: Action, answer: Answer, limits: AttemptLimits = NO_LIMITS
) -> tuple[PuzzleProgress, Attempt]:
    """The work after one more attempt, and the attempt to keep."""
    if progress.outcome:
        raise InputError(_("This puzzle is already finished."))
    aided, square = _aided(progress), None
    if action is Action.ANSWER:
        square = kind_of(progress.puzzle).square_of_sum(progress.puzzle, progress.stage)
        progress, grade = _answer(progress, answer, limits)
    else:
        progress, grade = _hint(progress, limits) if action is Action.HINT else _show(progress, limits)
    return replace(progress, steps=progress.steps + 1), Attempt(
        action, answer, grade, progress.hints, aided or action is Action.SHOW, square
    )


def reopen(progress: PuzzleProgress) -> tuple[PuzzleProgress, Attempt]:
    """From the start, with all its tries. What came before still counts against a first try."""
    fresh = PuzzleProgress(
        progress.puzzle,
        steps=progress.steps + 1,
        mistakes=progress.mistakes,
        sum_mistakes=progress.sum_mistakes,
        hints=progress.hints,
        reopened=progress.reopened + 1,
        earlier_mistakes=progress.mistakes,
    )
    feedback = Feedback("note", _("Your teacher has opened this puzzle for you again."))
    return fresh, Attempt(Action.REOPEN, NO_ANSWER, Grade("reopened", Result.FREE, feedback), progress.hints)


def _as_meant(answer: Answer) -> str:
    """The same for two ways of typing one answer."""
    pick, stated = answer.pick, answer.sum
    with suppress(InputError):
        squares = read_squares(pick)
        # A move has an order, and comes with a sum. A set of squares has neither.
        pick = " ".join(squares if stated else sorted(set(squares)))
    with suppress(InputError):
        stated = repr(read_chain(stated))
    return f"{pick}/{stated}"


def _aided(progress: PuzzleProgress) -> bool:
    """In a tactic, help with the move or a wrong move says nothing of how well the sum is known."""
    kind = kind_of(progress.puzzle)
    tried_before = progress.stage_mistakes and (progress.sum_mistakes or not kind.tactic)
    return bool(tried_before or progress.reopened) or progress.stage_hints > kind.hints_before_the_sum


def _hint(progress: PuzzleProgress, limits: AttemptLimits) -> tuple[PuzzleProgress, Grade]:
    hints = progress.allowed_hints(limits)
    if progress.stage_hints >= len(hints):
        raise InputError(_("There are no more hints for this step."))
    grade = Grade("hint", Result.FREE, hints[progress.stage_hints])
    return replace(progress, hints=progress.hints + 1, stage_hints=progress.stage_hints + 1), grade


def _show(progress: PuzzleProgress, limits: AttemptLimits) -> tuple[PuzzleProgress, Grade]:
    if not progress.may_show(limits):
        raise InputError(_("Have a try first.") if limits.shows_answer else _("Wait for the others."))
    kind = kind_of(progress.puzzle)
    digits = kind.ask(progress.puzzle, progress.stage).digits
    evidence = digits and EntryEvidence(TableEntry.of(*digits), known=False)
    grade = Grade("shown", Result.FREE, kind.shown(progress.puzzle, progress.stage), finished=True, evidence=evidence)
    return replace(progress, outcome=Outcome.SHOWN), grade


def _answer(progress: PuzzleProgress, answer: Answer, limits: AttemptLimits) -> tuple[PuzzleProgress, Grade]:
    kind = kind_of(progress.puzzle)
    grade = kind.grade(progress.puzzle, progress.stage, answer)
    if grade.result is Result.WRONG and grade.slip in FORGIVEN_ONCE and grade.slip not in progress.forgiven:
        return replace(progress, forgiven=(*progress.forgiven, grade.slip)), forgiven(grade)
    if grade.result is Result.WRONG and _as_meant(answer) == progress.last_wrong:
        feedback = replace(
            grade.feedback, lines=(*grade.feedback.lines, ("", _("The same answer again costs nothing.")))
        )
        return progress, replace(forgiven(grade), feedback=feedback, slip=None)
    if grade.result is Result.WRONG:
        progress = replace(
            progress,
            last_wrong=_as_meant(answer),
            mistakes=progress.mistakes + 1,
            sum_mistakes=progress.sum_mistakes + grade.arithmetic,
            stage_mistakes=progress.stage_mistakes + 1,
        )
    if grade.stage is not None:
        progress = replace(progress, stage=grade.stage, stage_hints=0, stage_mistakes=0, last_wrong=None)
    if grade.finished:
        return replace(progress, outcome=Outcome.SOLVED if grade.result is Result.CORRECT else Outcome.MISSED), grade
    if grade.result is Result.WRONG and limits.tries and progress.tries_used >= limits.tries:
        shown = kind.shown(progress.puzzle, progress.stage)
        lines = (*grade.feedback.lines, ("", _("That was the last try. Here is how it goes.")), *shown.lines)
        feedback = replace(grade.feedback, drawing=shown.drawing, lines=lines, aside=False)
        return replace(progress, outcome=Outcome.MISSED), replace(grade, feedback=feedback)
    return progress, grade

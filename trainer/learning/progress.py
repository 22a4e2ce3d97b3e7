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
    """What an attempt was."""

    ANSWER = "answer"
    HINT = "hint"
    SHOW = "show"
    # By the teacher.
    REOPEN = "reopen"


class Outcome(StrEnum):
    """How a puzzle ended."""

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
    """One thing that was done to a puzzle, with its grade, ready to be stored."""

    action: Action
    answer: Answer
    grade: Grade
    # The hints taken on the puzzle so far.
    hints: int = 0
    # A hint or a mistake at the same step came before it; in a tactic, one about the sum.
    aided: bool = False
    # The square that a sum was asked for.
    square: str | None = None


@dataclass(frozen=True)
class PuzzleProgress:
    """How far a learner has got with one puzzle, and the mistakes and hints on the way."""

    puzzle: Puzzle
    stage: Stage = field(default_factory=dict)
    # The attempts so far, of every action.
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
        """The mistakes that count against the limit on tries."""
        return self.mistakes - self.earlier_mistakes

    @property
    def score(self) -> float | None:
        """The result that ratings use, from 0 to 1, or None until the puzzle is finished.

        A wrong sum does not count against a tactic. What people are shown is in `marks.py`.
        """
        if self.outcome is None:
            return None
        faults = self.mistakes
        if kind_of(self.puzzle).tactic:
            faults -= self.sum_mistakes
        if self.outcome is not Outcome.SOLVED or faults:
            return 0.0
        if self.hints:
            return HINTED_SCORE
        return 1.0

    @property
    def stars_earned(self) -> int:
        """The stars for working the puzzle to its end, however many tries it took. Being shown earns none."""
        if self.outcome is Outcome.SOLVED:
            return 1 + kind_of(self.puzzle).bonus(self.puzzle, self.stage)
        if self.outcome is Outcome.MISSED:
            return 1
        return 0

    def allowed_hints(self, limits: AttemptLimits) -> list[Feedback]:
        """The hints for this stage that the limits allow, gentlest first."""
        hints = kind_of(self.puzzle).hints(self.puzzle, self.stage)
        return hints[: limits.hints]

    def may_show(self, limits: AttemptLimits) -> bool:
        """Whether the learner may ask for the answer. Where hints are off, it has to be earned by a real try."""
        if not limits.shows_answer:
            return False
        return limits.hints != 0 or self.tries_used > 0


def apply_attempt(
    progress: PuzzleProgress, action: Action, answer: Answer, limits: AttemptLimits = NO_LIMITS
) -> tuple[PuzzleProgress, Attempt]:
    """Grade an answer, give a hint or show the solution. Returns the progress after it, and the attempt to store."""
    if progress.outcome:
        raise InputError(_("This puzzle is already finished."))
    aided = action is Action.SHOW or _had_help_with_sum(progress)
    square = None
    if action is Action.ANSWER:
        square = kind_of(progress.puzzle).square_of_sum(progress.puzzle, progress.stage)
        progress, grade = _answer(progress, answer, limits)
    elif action is Action.HINT:
        progress, grade = _hint(progress, limits)
    else:
        progress, grade = _show(progress, limits)
    attempt = Attempt(action=action, answer=answer, grade=grade, hints=progress.hints, aided=aided, square=square)
    return replace(progress, steps=progress.steps + 1), attempt


def reopen(progress: PuzzleProgress) -> tuple[PuzzleProgress, Attempt]:
    """Start a puzzle again with all its tries. What came before still counts against a first try."""
    restarted = PuzzleProgress(
        puzzle=progress.puzzle,
        steps=progress.steps + 1,
        mistakes=progress.mistakes,
        sum_mistakes=progress.sum_mistakes,
        hints=progress.hints,
        reopened=progress.reopened + 1,
        earlier_mistakes=progress.mistakes,
    )
    feedback = Feedback("note", _("Your teacher has opened this puzzle for you again."))
    grade = Grade("reopened", Result.FREE, feedback)
    return restarted, Attempt(action=Action.REOPEN, answer=NO_ANSWER, grade=grade, hints=progress.hints)


def _had_help_with_sum(progress: PuzzleProgress) -> bool:
    """Whether an earlier look, hint or mistake may have helped with this stage's sum."""
    kind = kind_of(progress.puzzle)
    if progress.reopened or progress.stage_hints > kind.hints_before_the_sum:
        return True
    # In a tactic, a wrong move says nothing of how well the sum is known.
    if kind.tactic and not progress.sum_mistakes:
        return False
    return progress.stage_mistakes > 0


def _hint(progress: PuzzleProgress, limits: AttemptLimits) -> tuple[PuzzleProgress, Grade]:
    hints = progress.allowed_hints(limits)
    if progress.stage_hints >= len(hints):
        raise InputError(_("There are no more hints for this step."))
    grade = Grade("hint", Result.FREE, hints[progress.stage_hints])
    return replace(progress, hints=progress.hints + 1, stage_hints=progress.stage_hints + 1), grade


def _show(progress: PuzzleProgress, limits: AttemptLimits) -> tuple[PuzzleProgress, Grade]:
    if not limits.shows_answer:
        raise InputError(_("Wait for the others."))
    if not progress.may_show(limits):
        raise InputError(_("Have a try first."))
    kind = kind_of(progress.puzzle)
    digits = kind.ask(progress.puzzle, progress.stage).digits
    evidence = None
    if digits:
        evidence = EntryEvidence(TableEntry.of(*digits), known=False)
    solution = kind.shown(progress.puzzle, progress.stage)
    grade = Grade("shown", Result.FREE, solution, finished=True, evidence=evidence)
    return replace(progress, outcome=Outcome.SHOWN), grade


def _answer(progress: PuzzleProgress, answer: Answer, limits: AttemptLimits) -> tuple[PuzzleProgress, Grade]:
    grade = kind_of(progress.puzzle).grade(progress.puzzle, progress.stage, answer)
    if grade.result is Result.WRONG:
        return _wrong_answer(progress, answer, grade, limits)
    return _moved_on(progress, grade), grade


def _wrong_answer(
    progress: PuzzleProgress, answer: Answer, grade: Grade, limits: AttemptLimits
) -> tuple[PuzzleProgress, Grade]:
    """Count a mistake, unless it is a slip that is forgiven once or the same answer again."""
    if grade.slip in FORGIVEN_ONCE and grade.slip not in progress.forgiven:
        return replace(progress, forgiven=(*progress.forgiven, grade.slip)), forgiven(grade)
    meaning = _meaning_of(answer)
    if meaning == progress.last_wrong:
        return progress, _as_repeat(grade)
    progress = replace(
        progress,
        last_wrong=meaning,
        mistakes=progress.mistakes + 1,
        sum_mistakes=progress.sum_mistakes + int(grade.arithmetic),
        stage_mistakes=progress.stage_mistakes + 1,
    )
    progress = _moved_on(progress, grade)
    if grade.finished:
        return progress, grade
    if limits.tries and progress.tries_used >= limits.tries:
        return replace(progress, outcome=Outcome.MISSED), _as_last_try(progress, grade)
    return progress, grade


def _moved_on(progress: PuzzleProgress, grade: Grade) -> PuzzleProgress:
    """The progress at the stage or the end that a grade leads to."""
    if grade.stage is not None:
        progress = replace(progress, stage=grade.stage, stage_hints=0, stage_mistakes=0, last_wrong=None)
    if not grade.finished:
        return progress
    if grade.result is Result.CORRECT:
        return replace(progress, outcome=Outcome.SOLVED)
    return replace(progress, outcome=Outcome.MISSED)


def _meaning_of(answer: Answer) -> str:
    """A text that is the same for two ways of typing one answer."""
    pick = answer.pick
    with suppress(InputError):
        squares = read_squares(answer.pick)
        # A move has an order, and comes with a sum. A set of squares has neither.
        if not answer.sum:
            squares = sorted(set(squares))
        pick = " ".join(squares)
    typed_sum = answer.sum
    with suppress(InputError):
        typed_sum = repr(read_chain(answer.sum))
    return f"{pick}/{typed_sum}"


def _as_repeat(grade: Grade) -> Grade:
    """The grade of a wrong answer that was sent twice running, which costs nothing."""
    lines = (*grade.feedback.lines, ("", _("The same answer again costs nothing.")))
    return replace(forgiven(grade), feedback=replace(grade.feedback, lines=lines), slip=None)


def _as_last_try(progress: PuzzleProgress, grade: Grade) -> Grade:
    """The grade of the wrong answer that used up the tries, with the solution added."""
    solution = kind_of(progress.puzzle).shown(progress.puzzle, progress.stage)
    lines = (*grade.feedback.lines, ("", _("That was the last try. Here is how it goes.")), *solution.lines)
    return grade.with_feedback(drawing=solution.drawing, lines=lines, aside=False)

"""A learner's work on one puzzle, and how each answer, hint or "show me" moves it on."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.strategies import Knows, knows_nothing
from trainer.engine.board import read_squares
from trainer.engine.table import TableEntry
from trainer.learning.coaching import (
    Coaching,
    Step,
    after_mistake,
    can_be_taught,
    fact_typed,
    from_the_start,
    missed_step,
    take_step,
    tell,
    told,
    type_it,
    wrong_fact,
)
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.kind import NO_ANSWER, Answer, EntryEvidence, FactEvidence, Grade, Result, Stage, forgiven
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.kinds.recall import Recall, grade_result
from trainer.puzzles.puzzle import Puzzle
from trainer.sums.reading import read_chain
from trainer.sums.slips import FORGIVEN_ONCE
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

HINTED_SCORE = 0.5


class Action(StrEnum):
    """What an attempt was."""

    ANSWER = "answer"
    HINT = "hint"
    SHOW = "show"
    # An answer to one of the coach's questions, or a wish for its help.
    STEP = "step"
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

    @property
    def has_coach(self) -> bool:
        """Whether a wrong sum is taught at once. Otherwise that waits for the last try."""
        return self.hints != 0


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
    # The fact that is being taught. It may go on after the puzzle is finished.
    coaching: Coaching | None = None

    @property
    def takes_answers(self) -> bool:
        """Whether there is still something to type: for the puzzle, or for the coach."""
        return self.outcome is None or self.coaching is not None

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
    progress: PuzzleProgress,
    action: Action,
    answer: Answer,
    limits: AttemptLimits = NO_LIMITS,
    knows: Knows = knows_nothing,
) -> tuple[PuzzleProgress, Attempt]:
    """Grade an answer, give a hint or show the solution. Returns the progress after it, and the attempt to store."""
    if not progress.takes_answers:
        raise InputError(_("This puzzle is already finished."))
    if step := _step_with_coach(progress, action, answer):
        if step.whole_sum and not progress.outcome:
            step = _tried_on_the_board(progress, step, step.whole_sum)
        progress = replace(progress, coaching=step.coaching)
        if not step.whole_sum or progress.outcome:
            attempt = Attempt(action=Action.STEP, answer=answer, grade=step.grade, hints=progress.hints, aided=True)
            return replace(progress, steps=progress.steps + 1), attempt
        answer = step.whole_sum
    aided = action is Action.SHOW or _had_help_with_sum(progress)
    square = None
    if action is Action.ANSWER:
        square = kind_of(progress.puzzle).square_of_sum(progress.puzzle, progress.stage)
        progress, grade = _answer(progress, answer, limits, knows)
    elif action is Action.HINT:
        progress, grade = _hint(progress, limits, knows)
    else:
        progress, grade = _show(progress, limits, knows)
    attempt = Attempt(action=action, answer=answer, grade=grade, hints=progress.hints, aided=aided, square=square)
    return replace(progress, steps=progress.steps + 1), attempt


def _step_with_coach(progress: PuzzleProgress, action: Action, answer: Answer) -> Step | None:
    """The coach's reply, if what was sent is for the coach. A whole equation is for the puzzle, while that is open."""
    coaching = progress.coaching
    if coaching is None:
        return None
    if action is Action.HINT or (action is Action.SHOW and progress.outcome):
        return tell(coaching)
    if action is Action.SHOW:
        return None
    step = take_step(coaching, answer)
    if step or not progress.outcome:
        return step
    if grade_result(coaching.fact, answer.sum).result is Result.CORRECT:
        return fact_typed(coaching)
    return missed_step(coaching)


def _tried_on_the_board(progress: PuzzleProgress, step: Step, whole_sum: Answer) -> Step:
    """A fact that has been taught may not be the one that the puzzle needs. Then she is told so, at no cost."""
    grade = kind_of(progress.puzzle).grade(progress.puzzle, progress.stage, whole_sum)
    if grade.arithmetic:
        return Step(None, forgiven(grade))
    return step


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


def _hint(progress: PuzzleProgress, limits: AttemptLimits, knows: Knows) -> tuple[PuzzleProgress, Grade]:
    hints = progress.allowed_hints(limits)
    if progress.stage_hints >= len(hints):
        raise InputError(_("There are no more hints for this step."))
    feedback = hints[progress.stage_hints]
    progress = replace(progress, hints=progress.hints + 1, stage_hints=progress.stage_hints + 1)
    if progress.puzzle.kind == Recall.name:
        coaching = from_the_start(progress.puzzle.facts[0], knows)
        feedback = Feedback("hint", _("Let's work it out together."))
        progress = replace(progress, coaching=coaching)
    return progress, Grade("hint", Result.FREE, feedback)


def _show(progress: PuzzleProgress, limits: AttemptLimits, knows: Knows) -> tuple[PuzzleProgress, Grade]:
    if not limits.shows_answer:
        raise InputError(_("Wait for the others."))
    if not progress.may_show(limits):
        raise InputError(_("Have a try first."))
    kind = kind_of(progress.puzzle)
    prompt = kind.ask(progress.puzzle, progress.stage)
    grade = Grade("shown", Result.FREE, kind.shown(progress.puzzle, progress.stage), finished=True)
    if prompt.digits:
        grade = replace(grade, evidence=EntryEvidence(TableEntry.of(*prompt.digits), known=False))
    if prompt.fact and not progress.mistakes:
        grade = replace(grade, stated=FactEvidence(prompt.fact, is_right=False, is_recall=True))
    coaching = _after_the_end(progress, knows)
    if coaching:
        grade = grade.with_feedback(message=type_it(coaching.fact))
    return replace(progress, outcome=Outcome.SHOWN, coaching=coaching), grade


def _after_the_end(progress: PuzzleProgress, knows: Knows, missed: Fact | None = None) -> Coaching | None:
    """Have her type the sum that she missed, or else the one that she was shown. A way of hops stays in view."""
    kind = kind_of(progress.puzzle)
    fact = missed or kind.fact_asked(progress.puzzle, progress.stage)
    if fact is None or not can_be_taught(fact):
        return None
    return told(fact, knows, has_picture=missed is not None or not kind.moves_rings)


def _answer(
    progress: PuzzleProgress, answer: Answer, limits: AttemptLimits, knows: Knows
) -> tuple[PuzzleProgress, Grade]:
    grade = kind_of(progress.puzzle).grade(progress.puzzle, progress.stage, answer)
    if grade.result is not Result.WRONG:
        return _moved_on(progress, grade), grade
    if grade.slip in FORGIVEN_ONCE and grade.slip not in progress.forgiven:
        return replace(progress, forgiven=(*progress.forgiven, grade.slip)), forgiven(grade)
    if _meaning_of(answer) == progress.last_wrong:
        return progress, _as_repeat(grade)
    progress = _moved_on(_with_mistake(progress, answer, grade), grade)
    if grade.finished:
        return progress, grade
    if limits.tries and progress.tries_used >= limits.tries:
        return _out_of_tries(progress, grade, limits, knows)
    if not limits.has_coach:
        return progress, grade
    coaching, grade = after_mistake(grade, answer.pick, knows)
    return replace(progress, coaching=coaching), grade


def _with_mistake(progress: PuzzleProgress, answer: Answer, grade: Grade) -> PuzzleProgress:
    return replace(
        progress,
        last_wrong=_meaning_of(answer),
        mistakes=progress.mistakes + 1,
        sum_mistakes=progress.sum_mistakes + int(grade.arithmetic),
        stage_mistakes=progress.stage_mistakes + 1,
    )


def _out_of_tries(
    progress: PuzzleProgress, grade: Grade, limits: AttemptLimits, knows: Knows
) -> tuple[PuzzleProgress, Grade]:
    """End the puzzle after its last try, with the solution and the sum to type."""
    progress = replace(progress, outcome=Outcome.MISSED, coaching=None)
    if grade.stated and not grade.stated.is_right:
        # The usual words ask her to work it out once more.
        not_that = _("{result} is not right.", result=grade.stated.result)
        grade = grade.with_feedback(message=not_that)
    if not limits.shows_answer:
        return progress, grade
    coaching = _after_the_end(progress, knows, wrong_fact(grade))
    if coaching:
        message = Phrase("{a} {b}", {"a": grade.feedback.message, "b": type_it(coaching.fact)})
        grade = grade.with_feedback(message=message, read_as=None)
    if progress.puzzle.kind != Recall.name:
        grade = _with_solution(progress, grade)
    return replace(progress, coaching=coaching), grade


def _moved_on(progress: PuzzleProgress, grade: Grade) -> PuzzleProgress:
    """The progress at the stage or the end that a grade leads to."""
    if grade.stage is not None:
        progress = replace(progress, stage=grade.stage, stage_hints=0, stage_mistakes=0, last_wrong=None)
    if grade.stage is not None or grade.finished:
        progress = replace(progress, coaching=None)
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


def _with_solution(progress: PuzzleProgress, grade: Grade) -> Grade:
    """The grade of the wrong answer that used up the tries, with the solution added."""
    solution = kind_of(progress.puzzle).shown(progress.puzzle, progress.stage)
    lines = (*grade.feedback.lines, ("", _("That was the last try. Here is how it goes.")), *solution.lines)
    return grade.with_feedback(drawing=solution.drawing, lines=lines, aside=False)

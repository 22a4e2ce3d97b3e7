"""A learner's work on one puzzle, and how each answer, hint or "show me" moves it on."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from trainer.engine.table import Fact
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.kind import Answer, Cost, Grade, Reckoning, Stage
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.puzzle import Puzzle
from trainer.words import InputError, _

HINTED_SCORE = 0.5


class Action(StrEnum):
    ANSWER = "answer"
    HINT = "hint"
    SHOW = "show"


class Outcome(StrEnum):
    SOLVED = "solved"
    MISSED = "missed"
    SHOWN = "shown"


@dataclass(frozen=True)
class Terms:
    """How many wrong tries end a puzzle, and how many hints a step has. None is no limit."""

    tries: int | None = None
    hints: int | None = None


FREELY = Terms()


@dataclass(frozen=True)
class Attempt:
    action: Action
    answer: Answer
    grade: Grade
    hints: int = 0
    # A hint or a mistake at the same step came before it; in a tactic, one about the sum.
    aided: bool = False


@dataclass(frozen=True)
class Work:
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

    @property
    def score(self) -> float | None:
        """1 for a first-try solution, less with hints, else 0. A wrong sum does not count against a tactic."""
        if self.outcome is None:
            return None
        faults = self.mistakes - self.sum_mistakes * kind_of(self.puzzle).tactic
        if self.outcome is not Outcome.SOLVED or faults:
            return 0.0
        return HINTED_SCORE if self.hints else 1.0

    def allowed_hints(self, terms: Terms) -> list[Feedback]:
        return kind_of(self.puzzle).hints(self.puzzle, self.stage)[: terms.hints]

    def may_show(self, terms: Terms) -> bool:
        """Where hints are off, the answer has to be earned by a real try."""
        return terms.hints != 0 or self.mistakes > 0


def act(work: Work, action: Action, answer: Answer, terms: Terms = FREELY) -> tuple[Work, Attempt]:
    """The work after one more attempt, and the attempt to keep."""
    if work.outcome:
        raise InputError(_("This puzzle is already finished."))
    aided = _aided(work)
    if action is Action.ANSWER:
        work, grade = _answer(work, answer, terms)
    else:
        work, grade = _hint(work, terms) if action is Action.HINT else _show(work, terms)
    return replace(work, steps=work.steps + 1), Attempt(
        action, answer, grade, work.hints, aided or action is Action.SHOW
    )


def _aided(work: Work) -> bool:
    """In a tactic, help with the move or a wrong move says nothing of how well the sum is known."""
    kind = kind_of(work.puzzle)
    tried_before = work.stage_mistakes and (work.sum_mistakes or not kind.tactic)
    return bool(tried_before) or work.stage_hints > kind.hints_before_the_sum


def _hint(work: Work, terms: Terms) -> tuple[Work, Grade]:
    hints = work.allowed_hints(terms)
    if work.stage_hints >= len(hints):
        raise InputError(_("There are no more hints for this step."))
    grade = Grade("hint", Cost.FREE, hints[work.stage_hints])
    return replace(work, hints=work.hints + 1, stage_hints=work.stage_hints + 1), grade


def _show(work: Work, terms: Terms) -> tuple[Work, Grade]:
    if not work.may_show(terms):
        raise InputError(_("Have a try first."))
    kind = kind_of(work.puzzle)
    digits = kind.ask(work.puzzle, work.stage).digits
    reckoning = digits and Reckoning(Fact.of(*digits), known=False)
    grade = Grade("shown", Cost.FREE, kind.shown(work.puzzle, work.stage), finished=True, reckoning=reckoning)
    return replace(work, outcome=Outcome.SHOWN), grade


def _answer(work: Work, answer: Answer, terms: Terms) -> tuple[Work, Grade]:
    kind = kind_of(work.puzzle)
    grade = kind.grade(work.puzzle, work.stage, answer)
    if grade.cost is Cost.WRONG:
        work = replace(
            work,
            mistakes=work.mistakes + 1,
            sum_mistakes=work.sum_mistakes + grade.arithmetic,
            stage_mistakes=work.stage_mistakes + 1,
        )
    if grade.stage is not None:
        work = replace(work, stage=grade.stage, stage_hints=0, stage_mistakes=0)
    if grade.finished:
        return replace(work, outcome=Outcome.SOLVED if grade.cost is Cost.RIGHT else Outcome.MISSED), grade
    if grade.cost is Cost.WRONG and terms.tries and work.mistakes >= terms.tries:
        shown = kind.shown(work.puzzle, work.stage)
        lines = (*grade.feedback.lines, ("", _("That was the last try. Here is how it goes.")), *shown.lines)
        feedback = replace(grade.feedback, drawing=shown.drawing, lines=lines, aside=False)
        return replace(work, outcome=Outcome.MISSED), replace(grade, feedback=feedback)
    return work, grade

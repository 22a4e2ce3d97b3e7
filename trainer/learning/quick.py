"""Quick reckoning: a minute of bare facts."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from trainer.engine.table import PAIRS, TableEntry
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.grading.sum_step import grade_ruling
from trainer.puzzles.kind import Answer, EntryEvidence, Grade, Result, forgiven
from trainer.sums.judge import judge
from trainer.sums.slips import FORGIVEN_ONCE
from trainer.text.translation import _

ROUND_SECONDS = 60
# An answer sent as the minute ends still has to travel.
GRACE_SECONDS = 2
_SHARE_WITH_NONE = 0.2


def question(seed: str, number: int, powers: bool) -> TableEntry:
    """A round's question: two digits and a target, which they may not reach."""
    rng = Random(f"{seed}/{number}")
    none = rng.random() < _SHARE_WITH_NONE
    while True:
        fact = TableEntry(*rng.choice(PAIRS), rng.randrange(10))
        if (fact.simplest is None) == none and (powers or not fact.needs_power):
            return fact


def grade_fact(fact: TableEntry, answer: Answer, already_forgiven: Sequence[str | None] = ()) -> Grade:
    """A sum, or the pick "none". A wrong answer is told the right one, as the round moves on."""
    simplest = fact.simplest
    truth = _("No sum of {a} and {b} ends in {digit}.", a=fact.low, b=fact.high, digit=fact.target)
    if simplest:
        truth = _("One sum is {sum}.", sum=simplest.shown())
    if answer.pick == "none":
        if simplest is None:
            return Grade("correct", Result.CORRECT, Feedback("right", truth))
        return Grade("wrong-none", Result.WRONG, Feedback("wrong", truth), evidence=EntryEvidence(fact, known=False))
    grade = grade_ruling(judge(*fact, answer.sum), fact, None)
    if grade.slip in FORGIVEN_ONCE and grade.slip not in already_forgiven:
        return forgiven(grade)
    if grade.result is Result.WRONG:
        grade = replace(grade, feedback=replace(grade.feedback, message=truth))
    return grade if simplest else replace(grade, evidence=None)


def points_after(points: int, result: Result) -> int:
    """A wrong answer takes a point, or pressing "none" fast would be the best plan. It never leaves a debt."""
    change = {Result.CORRECT: 1, Result.WRONG: -1, Result.FREE: 0}[result]
    return max(0, points + change)

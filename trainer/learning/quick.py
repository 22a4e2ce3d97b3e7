"""The lightning minute: questions on the table, or on a topic's facts, with no board."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.topics import covering
from trainer.engine.table import ALL_SIGNS, PAIRS, TableEntry
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.grading.sum_step import grade_ruling
from trainer.puzzles.kind import Answer, EntryEvidence, Grade, Result, forgiven
from trainer.puzzles.kinds.recall import grade_result
from trainer.sums.judge import judge
from trainer.sums.slips import FORGIVEN_ONCE
from trainer.text.translation import Phrase, _

ROUND_SECONDS = 60
# An answer sent as the minute ends still has to travel.
GRACE_SECONDS = 2
_SHARE_WITH_NO_SUM = 0.2
# A wrong answer takes a point, or pressing "none" fast would be the best plan.
_POINTS = {Result.CORRECT: 1, Result.WRONG: -1, Result.FREE: 0}


def question(seed: str, number: int, powers: bool, signs: str = ALL_SIGNS, below_ten: bool = False) -> TableEntry:
    """One question of the round that has this seed: two digits and a target, which they may not reach."""
    rng = Random(f"{seed}/{number}")
    wants_no_sum = rng.random() < _SHARE_WITH_NO_SUM
    while True:
        low, high = rng.choice(PAIRS)
        entry = TableEntry(low, high, target=rng.randrange(10))
        if entry.needs_power and not powers:
            continue
        if entry.simplest and not entry.simplest_with(signs):
            continue
        if below_ten and low + high > 9:
            continue
        has_no_sum = entry.simplest is None
        if has_no_sum == wants_no_sum:
            return entry


def question_on_topic(seed: str, number: int, keys: Sequence[str]) -> Fact:
    """One sum of the round that has this seed. The round goes through all the facts before it repeats one."""
    return next(islice(covering(keys, Random(seed)), number, None))


def grade_question(asked: TableEntry | Fact, answer: Answer, already_forgiven: Sequence[str | None] = ()) -> Grade:
    """Grade an answer to either sort of question. A wrong one is told the right one, as the round moves on."""
    if isinstance(asked, TableEntry):
        return grade_entry(asked, answer, already_forgiven)
    grade = grade_result(asked, answer.sum)
    if grade.slip in FORGIVEN_ONCE and grade.slip not in already_forgiven:
        return forgiven(grade)
    if grade.result is Result.WRONG:
        return grade.with_feedback(message=asked.equation.shown())
    return grade


def grade_entry(entry: TableEntry, answer: Answer, already_forgiven: Sequence[str | None] = ()) -> Grade:
    """Grade a sum, or the pick "none". A wrong answer is told the right one, as the round moves on."""
    if answer.pick == "none":
        return _grade_none(entry)
    ruling = judge(entry.low, entry.high, entry.target, answer.sum)
    grade = grade_ruling(ruling, entry, drawing=None)
    if grade.slip in FORGIVEN_ONCE and grade.slip not in already_forgiven:
        return forgiven(grade)
    if grade.result is Result.WRONG:
        grade = grade.with_feedback(message=_right_answer(entry))
    if entry.simplest is None:
        return replace(grade, evidence=None)
    return grade


def _grade_none(entry: TableEntry) -> Grade:
    """Grade the answer that no sum reaches the target."""
    if entry.simplest is None:
        return Grade("correct", Result.CORRECT, Feedback("right", _right_answer(entry)))
    feedback = Feedback("wrong", _right_answer(entry))
    return Grade("wrong-none", Result.WRONG, feedback, evidence=EntryEvidence(entry, known=False))


def _right_answer(entry: TableEntry) -> Phrase:
    if entry.simplest is None:
        return _("No sum of {a} and {b} ends in {digit}.", a=entry.low, b=entry.high, digit=entry.target)
    return _("One sum is {sum}.", sum=entry.simplest.shown())


def points_after(points: int, result: Result) -> int:
    """A round's points after one more answer. They never fall below 0."""
    return max(0, points + _POINTS[result])

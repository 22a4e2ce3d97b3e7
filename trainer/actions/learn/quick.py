"""Answering in a round of quick reckoning."""

from dataclasses import replace

from trainer.access.visitor import Visitor
from trainer.actions.accounts.logins import ensure_learner
from trainer.actions.learn.recording import record_attempt
from trainer.actions.once import StaleForm, acts_once
from trainer.learning.progress import Action, Attempt
from trainer.learning.quick import GRACE_SECONDS, grade_question, points_after
from trainer.puzzles.kind import Answer, Result
from trainer.queries.learn.quick import quick_round
from trainer.store.learn import rounds
from trainer.store.learn.attempts import AttemptAt


@acts_once
def answer_quick_question(visitor: Visitor, ticket: str, step: int | None, given: Answer) -> None:
    """Grade and store an answer. One that comes too late to score is kept all the same."""
    learner_id = ensure_learner(visitor)
    current = quick_round(visitor, ticket)
    if step != current.so_far.steps:
        raise StaleForm(given)
    grade = grade_question(current.asked, given, current.forgiven_slips)
    round_id = current.so_far.id or rounds.add(visitor.db, learner_id, current.seed, current.begun_at, current.topic)
    asked_at = max([current.begun_at, *(answer.at for answer in current.counted)])
    millis = round((visitor.now - asked_at) * 1000)
    record_attempt(visitor, AttemptAt("round_id", round_id, step), Attempt(Action.ANSWER, given, grade), millis)
    so_far = current.so_far
    so_far = replace(so_far, steps=so_far.steps + 1, asked=so_far.asked + (grade.result is not Result.FREE))
    if current.seconds_left > -GRACE_SECONDS:
        so_far = replace(
            so_far,
            hits=so_far.hits + (grade.result is Result.CORRECT),
            misses=so_far.misses + (grade.result is Result.WRONG),
            points=points_after(so_far.points, grade.result),
        )
    rounds.save(visitor.db, round_id, so_far)

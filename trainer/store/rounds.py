"""Rounds of quick reckoning."""

from dataclasses import dataclass

from trainer.learning.progress import Attempt
from trainer.learning.quick import score
from trainer.puzzles.kind import Result
from trainer.store import attempts
from trainer.store.connection import Db


@dataclass(frozen=True)
class Round:
    id: int | None = None
    steps: int = 0
    asked: int = 0
    hits: int = 0
    misses: int = 0


def find(db: Db, learner_id: int, seed: str) -> Round:
    sql = "SELECT id, steps, asked, hits, misses FROM rounds WHERE learner_id = ? AND seed = ?"
    return Round(**db.one(sql, [learner_id, seed]) or {})


def record(
    db: Db,
    learner_id: int,
    seed: str,
    begun_at: float,
    attempt: Attempt,
    when: attempts.When,
    millis: int,
    scores: bool,
) -> None:
    """An answer that comes too late to score is kept all the same."""
    with db.writing():
        so_far, cost = find(db, learner_id, seed), attempt.grade.result
        round_id = so_far.id or db.add("rounds", {"learner_id": learner_id, "seed": seed, "begun_at": begun_at})
        attempts.append(db, learner_id, {"round_id": round_id, "step": so_far.steps}, attempt, when, millis)
        db.change(
            "rounds",
            round_id,
            steps=so_far.steps + 1,
            asked=so_far.asked + (cost is not Result.FREE),
            hits=so_far.hits + (scores and cost is Result.CORRECT),
            misses=so_far.misses + (scores and cost is Result.WRONG),
        )


def answers(db: Db, round_id: int | None) -> list[attempts.StoredAttempt]:
    rows = db.all("SELECT * FROM attempts WHERE round_id = ? ORDER BY step", [round_id])
    return [attempts.stored_attempt(row) for row in rows]


def best(db: Db, learner_id: int, except_seed: str = "") -> int | None:
    sql = "SELECT hits, misses FROM rounds WHERE learner_id = ? AND seed != ? ORDER BY hits - misses DESC LIMIT 1"
    row = db.one(sql, [learner_id, except_seed])
    return score(row["hits"], row["misses"]) if row else None

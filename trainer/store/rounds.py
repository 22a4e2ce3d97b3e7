"""Rounds of quick reckoning."""

from dataclasses import dataclass

from trainer.learning.quick import score
from trainer.store.connection import Db


@dataclass(frozen=True)
class Round:
    """It has no `id` until its first answer."""

    id: int | None = None
    steps: int = 0
    asked: int = 0
    hits: int = 0
    misses: int = 0


def find(db: Db, learner_id: int, seed: str) -> Round:
    row = db.one(
        "SELECT id, steps, asked, hits, misses FROM rounds WHERE learner_id = ? AND seed = ?", [learner_id, seed]
    )
    return Round(**row) if row else Round()


def add(db: Db, learner_id: int, seed: str, begun_at: float) -> int:
    return db.add("rounds", {"learner_id": learner_id, "seed": seed, "begun_at": begun_at})


def count_answer(db: Db, round_id: int, moved_on: bool, hit: bool, miss: bool) -> None:
    sql = "UPDATE rounds SET steps = steps + 1, asked = asked + ?, hits = hits + ?, misses = misses + ? WHERE id = ?"
    db.run(sql, [moved_on, hit, miss, round_id])


def best(db: Db, learner_id: int, except_seed: str = "") -> int | None:
    sql = "SELECT hits, misses FROM rounds WHERE learner_id = ? AND seed != ? ORDER BY hits - misses DESC LIMIT 1"
    row = db.one(sql, [learner_id, except_seed])
    return score(row["hits"], row["misses"]) if row else None

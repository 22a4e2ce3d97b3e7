"""Rounds of quick reckoning."""

from dataclasses import dataclass

from trainer.store.connection import Db


@dataclass(frozen=True)
class Round:
    """The counts of a round. It has no `id` until its first answer."""

    id: int | None = None
    steps: int = 0
    asked: int = 0
    hits: int = 0
    misses: int = 0
    points: int = 0


def find(db: Db, learner_id: int, seed: str) -> Round:
    row = db.one(
        "SELECT id, steps, asked, hits, misses, points FROM rounds WHERE learner_id = ? AND seed = ?",
        [learner_id, seed],
    )
    return Round(**row or {})


def add(db: Db, learner_id: int, seed: str, begun_at: float, topic: str) -> int:
    return db.add("rounds", {"learner_id": learner_id, "seed": seed, "begun_at": begun_at, "topic": topic})


def save(db: Db, round_id: int, so_far: Round) -> None:
    db.change("rounds", round_id, **{name: value for name, value in vars(so_far).items() if name != "id"})


def best(db: Db, learner_id: int, topic: str = "", except_seed: str = "") -> int | None:
    """Return a learner's most points in a round on a topic, or on none."""
    sql = "SELECT max(points) FROM rounds WHERE learner_id = ? AND topic = ? AND seed != ?"
    points: int | None = db.value(sql, [learner_id, topic, except_seed])
    return points

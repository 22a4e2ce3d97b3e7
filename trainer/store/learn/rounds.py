"""Rounds of quick reckoning."""

from dataclasses import dataclass

from trainer.store.connection import Db


@dataclass(frozen=True)
class Round:
    """It has no `id` until its first answer."""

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
    return Round(**row) if row else Round()


def add(db: Db, learner_id: int, seed: str, begun_at: float) -> int:
    return db.add("rounds", {"learner_id": learner_id, "seed": seed, "begun_at": begun_at})


def save(db: Db, round_id: int, so_far: Round) -> None:
    db.change("rounds", round_id, **{name: value for name, value in vars(so_far).items() if name != "id"})


def best(db: Db, learner_id: int, except_seed: str = "") -> int | None:
    points: int | None = db.value(
        "SELECT max(points) FROM rounds WHERE learner_id = ? AND seed != ?", [learner_id, except_seed]
    )
    return points

"""Learners' ratings, and what answers have shown of puzzles' difficulty."""

import json

from trainer.learning.rating import Adjustment, Rating
from trainer.puzzles.puzzle import Puzzle
from trainer.store.connection import Db


def of_learner(db: Db, learner_id: int) -> Rating:
    row = db.one("SELECT skill, rated, form FROM learners WHERE id = ?", [learner_id])
    return Rating(**row or {})


def save(db: Db, learner_id: int, rating: Rating) -> None:
    db.change("learners", learner_id, **vars(rating))


def save_rated_work(db: Db, work_id: int, attempt_id: int, score: float, after: Rating) -> None:
    """Note on a piece of work which attempt was rated, and the rating that it led to."""
    db.change(
        "works",
        work_id,
        rated_attempt_id=attempt_id,
        rated_score=score,
        skill_after=after.skill,
        rated_number=after.rated,
    )


def rated_works(db: Db, learner_id: int) -> dict[int, tuple[int, float]]:
    """Each one's id and score, by the attempt that finished it."""
    sql = "SELECT rated_attempt_id, id, rated_score FROM works WHERE learner_id = ? AND rated_attempt_id IS NOT NULL"
    return {attempt_id: (work_id, score) for attempt_id, work_id, score in db.tuples(sql, [learner_id])}


def skill_curve(db: Db, learner_id: int, most_points: int) -> list[float]:
    """Sample a learner's skill after each rated puzzle, at even steps. The present skill is always the last."""
    sql = "SELECT max(rated_number) FROM works WHERE learner_id = ? AND rated_number IS NOT NULL"
    latest = db.value(sql, [learner_id]) or 0
    numbers = range(latest, 0, -(latest // most_points + 1))
    sql = """SELECT skill_after FROM works
        WHERE learner_id = ? AND rated_number IN (SELECT value FROM json_each(?)) ORDER BY rated_number"""
    return db.column(sql, [learner_id, json.dumps(list(numbers))])


def own_adjustment(db: Db, puzzle: Puzzle) -> Adjustment:
    row = db.one("SELECT adjustment AS amount, rated FROM puzzles WHERE fingerprint = ?", [puzzle.fingerprint])
    return Adjustment(**row or {})


def level_adjustment(db: Db, puzzle: Puzzle) -> Adjustment:
    sql = "SELECT adjustment AS amount, rated FROM level_adjustments WHERE kind = ? AND level = ?"
    row = db.one(sql, [puzzle.kind, puzzle.level])
    return Adjustment(**row or {})


def level_adjustments(db: Db) -> dict[tuple[str, int], float]:
    rows = db.tuples("SELECT kind, level, adjustment FROM level_adjustments")
    return {(kind, level): amount for kind, level, amount in rows}


def save_adjustments(db: Db, puzzle: Puzzle, level: Adjustment, own: Adjustment) -> None:
    row = {"kind": puzzle.kind, "level": puzzle.level, "adjustment": level.amount, "rated": level.rated}
    db.add("level_adjustments", row, "REPLACE")
    sql = "UPDATE puzzles SET adjustment = ?, rated = ? WHERE fingerprint = ?"
    db.run(sql, [own.amount, own.rated, puzzle.fingerprint])

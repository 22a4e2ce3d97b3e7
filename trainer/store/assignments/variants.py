"""Each pupil's own puzzle for an item of a set."""

from trainer.puzzles.puzzle import Puzzle
from trainer.store.connection import Db
from trainer.store.learn import puzzles


def find(db: Db, learner_id: int, item_id: int) -> Puzzle | None:
    sql = "SELECT body FROM variants JOIN puzzles ON id = puzzle_id WHERE learner_id = ? AND item_id = ?"
    body = db.value(sql, [learner_id, item_id])
    return puzzles.from_body(body) if body else None


def add(db: Db, learner_id: int, item_id: int, puzzle: Puzzle) -> None:
    db.add("variants", {"learner_id": learner_id, "item_id": item_id, "puzzle_id": puzzles.save(db, puzzle)})


def had_in_set(db: Db, learner_id: int, assignment_id: int) -> list[Puzzle]:
    """The pupil's own puzzles for a set so far: those begun, and those made for them."""
    sql = """SELECT body FROM items
        LEFT JOIN variants ON variants.learner_id = ?1 AND variants.item_id = items.id
        LEFT JOIN works ON works.assignment_id = ?2 AND works.learner_id = ?1 AND works.item_id = items.id
            AND NOT superseded
        JOIN puzzles ON puzzles.id = coalesce(works.puzzle_id, variants.puzzle_id)
        WHERE items.assignment_id = ?2 AND NOT removed"""
    return [puzzles.from_body(body) for body in db.column(sql, [learner_id, assignment_id])]

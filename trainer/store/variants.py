"""Each pupil's own puzzle for an item of a set."""

from trainer.puzzles.puzzle import Puzzle
from trainer.store import puzzles
from trainer.store.connection import Db


def find(db: Db, learner_id: int, item_id: int) -> Puzzle | None:
    sql = "SELECT body FROM variants JOIN puzzles ON id = puzzle_id WHERE learner_id = ? AND item_id = ?"
    body = db.value(sql, [learner_id, item_id])
    return puzzles.from_body(body) if body else None


def add(db: Db, learner_id: int, item_id: int, puzzle: Puzzle) -> None:
    db.add("variants", {"learner_id": learner_id, "item_id": item_id, "puzzle_id": puzzles.save(db, puzzle)})

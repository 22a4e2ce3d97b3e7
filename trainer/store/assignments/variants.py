"""Each pupil's own puzzle for an item of a set."""

import json
from collections.abc import Sequence

from trainer.puzzles.puzzle import Puzzle
from trainer.store.connection import Db
from trainer.store.learn import puzzles


def find(db: Db, learner_id: int, item_id: int) -> Puzzle | None:
    """Return the variant that was made for a pupil, if one has been."""
    sql = "SELECT body FROM variants JOIN puzzles ON id = puzzle_id WHERE learner_id = ? AND item_id = ?"
    body = db.value(sql, [learner_id, item_id])
    if body is None:
        return None
    return puzzles.from_body(body)


def add(db: Db, learner_id: int, item_id: int, puzzle: Puzzle) -> None:
    """Keep a puzzle as a pupil's variant of an item."""
    db.add("variants", {"learner_id": learner_id, "item_id": item_id, "puzzle_id": puzzles.save(db, puzzle)})


def had_in_set(db: Db, learner_id: int, assignment_id: int) -> list[Puzzle]:
    """List a pupil's own puzzles for a set so far: those begun, and those made for them."""
    sql = """SELECT body FROM items
        LEFT JOIN variants ON variants.learner_id = ?1 AND variants.item_id = items.id
        LEFT JOIN works ON works.assignment_id = ?2 AND works.learner_id = ?1 AND works.item_id = items.id
            AND NOT superseded
        JOIN puzzles ON puzzles.id = coalesce(works.puzzle_id, variants.puzzle_id)
        WHERE items.assignment_id = ?2 AND NOT removed"""
    return [puzzles.from_body(body) for body in db.column(sql, [learner_id, assignment_id])]


def made_for_set(db: Db, assignment_id: int, learner_ids: Sequence[int]) -> dict[tuple[int, int], Puzzle]:
    """Return the variants of a set that were made for some pupils, by the pupil's id and the item's."""
    sql = """SELECT learner_id, item_id, body FROM items
        JOIN variants ON item_id = items.id JOIN puzzles ON puzzles.id = variants.puzzle_id
        WHERE assignment_id = ? AND learner_id IN (SELECT value FROM json_each(?))"""
    return _by_pupil_and_item(db.tuples(sql, [assignment_id, json.dumps(learner_ids)]))


def begun_in_set(db: Db, assignment_id: int, learner_ids: Sequence[int]) -> dict[tuple[int, int], Puzzle]:
    """Return the puzzles of a set that some pupils have begun, by the pupil's id and the item's."""
    sql = """SELECT learner_id, item_id, body FROM works JOIN puzzles ON puzzles.id = puzzle_id
        WHERE assignment_id = ? AND learner_id IN (SELECT value FROM json_each(?)) AND NOT superseded"""
    return _by_pupil_and_item(db.tuples(sql, [assignment_id, json.dumps(learner_ids)]))


def _by_pupil_and_item(rows: list[tuple[int, int, str]]) -> dict[tuple[int, int], Puzzle]:
    return {(learner_id, item_id): puzzles.from_body(body) for learner_id, item_id, body in rows}

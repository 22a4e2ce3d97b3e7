"""What a learner has done on the path."""

import json

from trainer.arithmetic.patterns import LARGEST_TABLE
from trainer.engine.table import ALL_SIGNS
from trainer.learning.marks import PuzzleMark, mark_of
from trainer.learning.path_progress import PathProgress
from trainer.store.connection import Db
from trainer.store.learn import lessons

# The early parts of a round are not steps.
IS_STEP = "path_step IS NOT NULL AND path_step NOT GLOB '*#*'"


def progress(db: Db, learner_id: int, tables_to: int = LARGEST_TABLE, signs: str = ALL_SIGNS) -> PathProgress:
    """Read how far a learner has got."""
    sql = f"""SELECT path_step, number FROM works
        WHERE learner_id = ?1 AND {IS_STEP} AND NOT superseded AND outcome = 'solved'
        UNION SELECT path_step, 0 FROM games WHERE learner_id = ?1 AND path_step IS NOT NULL AND winner = side"""
    return PathProgress(set(db.tuples(sql, [learner_id])), lessons.times_done(db, learner_id), tables_to, signs)


def marks_in_round(db: Db, learner_id: int, keys: list[str], number: int) -> dict[str, PuzzleMark]:
    """Read the marks of some puzzles in one round, by their keys. Those not begun are left out."""
    sql = """SELECT path_step, outcome, mistakes, hints, reopened FROM works
        WHERE learner_id = ? AND path_step IN (SELECT value FROM json_each(?)) AND number = ? AND NOT superseded"""
    return {key: mark_of(*counts) for key, *counts in db.tuples(sql, [learner_id, json.dumps(keys), number])}


def outcomes(db: Db, learner_id: int, key: str) -> dict[int, str | None]:
    """Of each round of a step that has been begun."""
    sql = "SELECT number, outcome FROM works WHERE learner_id = ? AND path_step = ? AND NOT superseded"
    return dict(db.tuples(sql, [learner_id, key]))


def open_game(db: Db, learner_id: int, key: str) -> str | None:
    sql = "SELECT key FROM games WHERE learner_id = ? AND path_step = ? AND ending IS NULL ORDER BY id DESC"
    found: str | None = db.value(sql, [learner_id, key])
    return found

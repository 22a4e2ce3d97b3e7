"""What a learner has done on the path."""

from trainer.learning.path_progress import PathProgress
from trainer.store.connection import Db
from trainer.store.learn import lessons


def progress(db: Db, learner_id: int) -> PathProgress:
    sql = """SELECT path_step, number FROM works
        WHERE learner_id = ?1 AND path_step IS NOT NULL AND NOT superseded AND outcome = 'solved'
        UNION SELECT path_step, 0 FROM games WHERE learner_id = ?1 AND path_step IS NOT NULL AND winner = side"""
    return PathProgress(set(db.tuples(sql, [learner_id])), lessons.times_done(db, learner_id))


def outcomes(db: Db, learner_id: int, key: str) -> dict[int, str | None]:
    """Of each round of a step that has been begun."""
    sql = "SELECT number, outcome FROM works WHERE learner_id = ? AND path_step = ? AND NOT superseded"
    return dict(db.tuples(sql, [learner_id, key]))


def open_game(db: Db, learner_id: int, key: str) -> str | None:
    sql = "SELECT key FROM games WHERE learner_id = ? AND path_step = ? AND ending IS NULL ORDER BY id DESC"
    found: str | None = db.value(sql, [learner_id, key])
    return found

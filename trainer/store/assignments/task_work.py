"""The work that counts towards path work, a game or a routine."""

from trainer.learning.places import Source
from trainer.store.connection import Db


def path_touches(db: Db, learner_id: int) -> list[tuple[str, int, float | None]]:
    """Each step's key and round, and when it was solved, if it was."""
    sql = """SELECT path_step, number, CASE WHEN outcome = 'solved' THEN finished_at END FROM works
        WHERE learner_id = ?1 AND path_step IS NOT NULL AND NOT superseded
        UNION ALL SELECT path_step, 0, CASE WHEN winner = side THEN coalesce(ended_at, begun_at) END FROM games
        WHERE learner_id = ?1 AND path_step IS NOT NULL"""
    return db.tuples(sql, [learner_id])


def games_against(db: Db, learner_id: int, opponent: str, since: float) -> list[tuple[str, float | None]]:
    """Each one's key, and when it was played out, if it was. Resigning does not count."""
    sql = """SELECT key, CASE WHEN ending != 'resigned' THEN ended_at END FROM games
        WHERE learner_id = ? AND opponent = ? AND coalesce(ended_at, ?3) >= ?3 AND activity_id IS NULL ORDER BY id"""
    return db.tuples(sql, [learner_id, opponent, since])


def puzzles_by_day(db: Db, learner_id: int, source: Source, first_day: str) -> dict[str, int]:
    """How many were worked to their end, for each day on which any was begun. Being shown does not count."""
    sql = """SELECT day, count(CASE WHEN outcome IN ('solved', 'missed') THEN 1 END) FROM works
        WHERE learner_id = ? AND source = ? AND day >= ? GROUP BY day"""
    return dict(db.tuples(sql, [learner_id, source, first_day]))

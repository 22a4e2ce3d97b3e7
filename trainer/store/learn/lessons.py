"""Which lessons each learner has finished or skipped."""

from trainer.store.connection import Db


def times_done(db: Db, learner_id: int) -> dict[str, int]:
    """A lesson that was only skipped is here with 0."""
    return dict(db.tuples("SELECT slug, times_done FROM lessons WHERE learner_id = ?", [learner_id]))


def mark(db: Db, learner_id: int, slug: str, times: int) -> None:
    sql = """INSERT INTO lessons VALUES (?, ?, ?)
        ON CONFLICT (learner_id, slug) DO UPDATE SET times_done = max(times_done, excluded.times_done)"""
    db.run(sql, [learner_id, slug, times])


def reset(db: Db, learner_id: int, slug: str, times: int | None) -> None:
    """Back to so many times, or with None to never met."""
    db.run("DELETE FROM lessons WHERE learner_id = ? AND slug = ?", [learner_id, slug])
    if times is not None:
        mark(db, learner_id, slug, times)

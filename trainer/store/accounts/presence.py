"""Who is on the site just now."""

from trainer.store.connection import Db

# An open page reports every 30 seconds.
HERE_SECONDS = 75
_SECONDS_BETWEEN_NOTES = 20


def seen_at(db: Db, learner_id: int) -> float:
    """When a learner was last noted on the site, or 0 if never."""
    return float(db.value("SELECT seen_at FROM presence WHERE learner_id = ?", [learner_id]) or 0)


def note(db: Db, learner_id: int, now: float) -> bool:
    """Note that a learner is on the site, and return whether they have just arrived."""
    since_last = abs(now - seen_at(db, learner_id))
    if since_last > _SECONDS_BETWEEN_NOTES:
        db.add("presence", {"learner_id": learner_id, "seen_at": now}, "REPLACE")
    return since_last > HERE_SECONDS


def in_class(db: Db, class_id: int, now: float) -> set[int]:
    """The ids of a class's pupils who are on the site now."""
    sql = "SELECT id FROM learners JOIN presence ON learner_id = id WHERE class_id = ? AND seen_at > ?"
    return set(db.column(sql, [class_id, now - HERE_SECONDS]))

"""Making sure that what was erased is gone from the database's log too."""

from trainer.store.connection import Db

_WAIT_MILLIS = 100


def try_to_empty_log(db: Db) -> bool:
    """Empty the write-ahead log, and return whether that worked.

    It fails while a reader still needs the old pages. Writers are held up for a moment at most.
    """
    # Before 3.51.3, SQLite can corrupt a log whose checkpoint races a write.
    with db.turn_to_write():
        return _checkpoint(db)


def _checkpoint(db: Db) -> bool:
    # SQLite reports a busy checkpoint in its result row, and not as an error.
    ((busy, pages, copied),) = db.tuples("PRAGMA wal_checkpoint(PASSIVE)")
    if busy or copied < pages:
        return False
    usual_wait = db.value("PRAGMA busy_timeout")
    db.execute(f"PRAGMA busy_timeout = {_WAIT_MILLIS}")
    try:
        return not db.value("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual_wait}")

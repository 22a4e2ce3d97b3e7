"""Recent guesses at codes and passwords. They have a file of their own, so that no backup holds them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from trainer.store.connection import Db
from trainer.store.faults import StorageError, is_damage

_FILE = "guesses.db"
# No allowance looks back further than an hour, so a guess that claims to last longer was made under a wrong clock.
_LONGEST_LIFE = 2 * 3600


@contextmanager
def opened(folder: Path, now: float) -> Iterator[Db]:
    """Open the guesses for one transaction, and delete those that have expired."""
    path = folder / _FILE
    try:
        path.touch(mode=0o600)
    except OSError as error:
        raise sqlite3.OperationalError(str(error)) from None
    try:
        with closing(Db(path)) as db, db.writing():
            db.run("CREATE TABLE IF NOT EXISTS guesses (who TEXT NOT NULL, expires_at REAL NOT NULL)")
            db.run("DELETE FROM guesses WHERE expires_at NOT BETWEEN ? AND ?", [now, now + _LONGEST_LIFE])
            yield db
    except StorageError as error:
        if not is_damage(error):
            raise
        # Nothing of value is lost, and the school's own data is not in question.
        path.unlink(missing_ok=True)
        raise sqlite3.OperationalError(f"{_FILE} was unreadable, and has been removed") from None


def forget_expired(folder: Path, now: float) -> None:
    """Delete the guesses that no limit counts any more."""
    if (folder / _FILE).exists():
        with opened(folder, now):
            pass


def expiry_times(db: Db, who: str) -> list[float]:
    """When each guess by one browser, address or account stops counting, soonest first."""
    return db.column("SELECT expires_at FROM guesses WHERE who = ? ORDER BY expires_at", [who])


def add(db: Db, who: str, expires_at: float) -> None:
    """Count a guess against `who` until it expires."""
    db.add("guesses", {"who": who, "expires_at": expires_at})


def remove(db: Db, who: str, expires_at: float) -> None:
    """Take back one guess that was counted."""
    sql = "DELETE FROM guesses WHERE rowid = (SELECT max(rowid) FROM guesses WHERE who = ? AND expires_at = ?)"
    db.run(sql, [who, expires_at])

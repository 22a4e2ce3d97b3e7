"""Whether a file is a sound database of a format that this version knows."""

import os
import sqlite3
import sys
import zlib
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path, PurePath
from typing import NamedTuple

from sqlite_utils import Database

from trainer.store.migrations import migrations
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

# In SQLite's header: the byte that is 2 in WAL mode, as a live database is, and the `user_version` field.
_JOURNAL_MODE = slice(18, 19)
_CHECKSUM = slice(60, 64)
_BLOCK_BYTES = 1 << 20
# These errors say nothing about the file's contents.
_NOT_DAMAGE = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_FULL")


class RecordCounts(NamedTuple):
    """How much a database holds."""

    teachers: int
    learners: int
    attempts: int


def read_only_uri(path: PurePath) -> str:
    """The address at which SQLite opens a file for reading only."""
    uri = path.as_uri()
    if not uri.startswith("file:///"):
        # SQLite takes a Windows share only as file:////server/share.
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?mode=ro"


def open_read_only(path: Path) -> closing[sqlite3.Connection]:
    """Connect to a database in a way that can neither change it nor create it."""
    return closing(sqlite3.connect(read_only_uri(path.resolve()), uri=True, timeout=30))


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_CHECKSUM.stop)


def is_backup(path: Path) -> bool:
    """Whether an SQLite file is a backup, and not a live database or a plain copy of one."""
    return _header(path)[_JOURNAL_MODE] != b"\2"


def _checksum(path: Path) -> bytes:
    """The checksum of all of a file but the four bytes that hold it.

    SQLite's own checks see a broken structure, but not a changed name or answer.
    """
    with path.open("rb") as file:
        total = zlib.crc32(file.read(_CHECKSUM.stop)[: _CHECKSUM.start])
        while block := file.read(_BLOCK_BYTES):
            total = zlib.crc32(block, total)
    return total.to_bytes(4)


def write_checksum(path: Path) -> None:
    """Write a backup's checksum into its header, and wait for the disk."""
    checksum = _checksum(path)
    with path.open("r+b") as file:
        file.seek(_CHECKSUM.start)
        file.write(checksum)
        file.flush()
        os.fsync(file.fileno())
        if sys.platform == "darwin":
            import fcntl

            # There, fsync leaves the bytes in the drive's own cache. Not every file system has this stronger call.
            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def format_steps(path: Path) -> list[str]:
    """The migrations that a database has had. Only reads, and refuses one that this version does not know."""
    # Opening an empty file would make SQLite delete its log, which may be all that is left of recent work.
    if path.is_file() and not path.stat().st_size:
        return []
    with open_read_only(path) as connection, Database(memory=True) as empty:
        db = Database(connection, execute_plugins=False)
        applied = [step.name for step in migrations.applied(db)]
        known = {step.name for step in migrations.pending(empty)}
        other_tables = set(db.table_names()) - {migrations.migrations_table}
        if other_tables and not applied:
            raise InputError(_("{file} is not a Last Digit database.", file=str(path)))
    if not known.issuperset(applied):
        raise InputError(
            _("{file} was made by a newer Last Digit, and was left as it is. Upgrade first.", file=str(path))
        )
    return applied


def verify(path: Path) -> None:
    """Raise `InputError` unless a file is a sound database, and as it was when it was backed up."""
    if not path.is_file():
        raise InputError(_("There is no file {file}.", file=str(path)))
    stored_checksum = _header(path)[_CHECKSUM]
    has_checksum = any(stored_checksum) and is_backup(path)
    if not is_sound(path) or (has_checksum and stored_checksum != _checksum(path)):
        raise InputError(_("{file} is damaged, or is not a backup.", file=str(path)))


def is_sound(path: Path) -> bool:
    """Whether a database passes SQLite's full checks. One of another program or a newer version is refused."""
    try:
        if not format_steps(path):
            raise InputError(_("{file} is not a Last Digit database.", file=str(path)))
        with open_read_only(path) as connection:
            if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                return False
            if connection.execute("PRAGMA foreign_key_check").fetchone():
                return False
            # SQLite reads a file that is cut short inside its last page as if the rest were zeros.
            page_size: int = connection.execute("PRAGMA page_size").fetchone()[0]
            return path.stat().st_size % page_size == 0
    except (sqlite3.Error, UnicodeDecodeError, KeyError):
        return False


def find_damage(database: Path) -> str | None:
    """What is wrong with a live database, in SQLite's words. None if nothing is."""
    if not database.stat().st_size:
        return "the file is empty"
    with open_read_only(database) as connection, Database(memory=True) as model:
        migrations.apply(model)
        try:
            for table in model.table_names():
                connection.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchall()
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(_NOT_DAMAGE):
                raise
            return str(error)
    if verdict == "ok":
        return None
    return " ".join(verdict.replace("*** in database main ***", "").split())


def count_records(path: Path) -> RecordCounts:
    """Count a database's teachers, learners and attempts. One that cannot be read has none."""
    sql = "SELECT (SELECT count(*) FROM teachers), (SELECT count(*) FROM learners), (SELECT count(*) FROM attempts)"
    with open_read_only(path) as connection:
        try:
            return RecordCounts(*connection.execute(sql).fetchone())
        except sqlite3.DatabaseError:
            return RecordCounts(teachers=0, learners=0, attempts=0)


def describe_backup(path: Path) -> Phrase:
    """Say when a backup was made and how much it holds, so that nobody restores one without knowing."""
    counts = count_records(path)
    made_at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    return _(
        "That backup is from {time} UTC. Teachers: {teachers}. Learners: {learners}. Attempts: {attempts}.",
        time=f"{made_at:%Y-%m-%d %H:%M}",
        teachers=counts.teachers,
        learners=counts.learners,
        attempts=counts.attempts,
    )

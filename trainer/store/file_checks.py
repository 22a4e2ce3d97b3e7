"""Whether a file is a sound database of a format that this version knows."""

import os
import sqlite3
import sys
import zlib
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path, PurePath

from sqlite_utils import Database

from trainer.store.migrations import migrations
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

# In SQLite's header: the byte that is 2 in WAL mode, as a live database is, and the `user_version` field.
_JOURNAL_MODE = 18
_CHECKSUM = slice(60, 64)


def read_only_uri(path: PurePath) -> str:
    uri = path.as_uri()
    if not uri.startswith("file:///"):
        # SQLite takes a Windows share only as file:////server/share.
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?mode=ro"


def open_read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(read_only_uri(path.resolve()), uri=True, timeout=30))


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_CHECKSUM.stop)


def is_backup(path: Path) -> bool:
    """Whether an SQLite file is a backup, and not a live database or a plain copy of one."""
    return _header(path)[_JOURNAL_MODE : _JOURNAL_MODE + 1] != b"\2"


def _checksum(path: Path) -> bytes:
    """Of all but its own four bytes. SQLite's own checks see a broken structure, but not a changed name or answer."""
    with path.open("rb") as file:
        total = zlib.crc32(file.read(_CHECKSUM.stop)[: _CHECKSUM.start])
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total.to_bytes(4)


def write_checksum(path: Path) -> None:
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
        if not applied and set(db.table_names()) - {migrations.migrations_table}:
            raise InputError(_("{file} is not a Last Digit database.", file=str(path)))
    if not known.issuperset(applied):
        raise InputError(
            _("{file} was made by a newer Last Digit, and was left as it is. Upgrade first.", file=str(path))
        )
    return applied


def verify(path: Path) -> None:
    if not path.is_file():
        raise InputError(_("There is no file {file}.", file=str(path)))
    stored = _header(path)[_CHECKSUM]
    if not is_sound(path) or (any(stored) and is_backup(path) and stored != _checksum(path)):
        raise InputError(_("{file} is damaged, or is not a backup.", file=str(path)))


def is_sound(path: Path) -> bool:
    try:
        if not format_steps(path):
            raise InputError(_("{file} is not a Last Digit database.", file=str(path)))
        with open_read_only(path) as connection:
            sound = connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            sound = sound and not connection.execute("PRAGMA foreign_key_check").fetchone()
            # SQLite reads a file that is cut short inside its last page as if the rest were zeros.
            return sound and path.stat().st_size % connection.execute("PRAGMA page_size").fetchone()[0] == 0
    except (sqlite3.Error, UnicodeDecodeError, KeyError):
        return False


def find_damage(database: Path) -> str | None:
    """What is wrong with a live database, in SQLite's words."""
    if not database.stat().st_size:
        return "the file is empty"
    with open_read_only(database) as connection, Database(memory=True) as model:
        migrations.apply(model)
        try:
            for table in model.table_names():
                connection.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchall()
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_FULL")):
                raise
            return str(error)
    return None if verdict == "ok" else " ".join(verdict.replace("*** in database main ***", "").split())


def count_records(path: Path) -> tuple[int, int, int]:
    """Teachers, learners and attempts, so that nobody restores a backup without knowing what is in it."""
    sql = "SELECT (SELECT count(*) FROM teachers), (SELECT count(*) FROM learners), (SELECT count(*) FROM attempts)"
    with open_read_only(path) as connection:
        try:
            teachers, learners, attempts = connection.execute(sql).fetchone()
        except sqlite3.DatabaseError:
            return 0, 0, 0
    return teachers, learners, attempts


def describe_backup(path: Path) -> Phrase:
    teachers, learners, attempts = count_records(path)
    return _(
        "That backup is from {time} UTC. Teachers: {teachers}. Learners: {learners}. Attempts: {attempts}.",
        time=f"{datetime.fromtimestamp(path.stat().st_mtime, UTC):%Y-%m-%d %H:%M}",
        teachers=teachers,
        learners=learners,
        attempts=attempts,
    )

"""Copies of the database: on request, each day, and before an upgrade. And putting one back."""

import os
import shutil
import sqlite3
import tempfile
import time
import zlib
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

from sqlite_utils import Database

from trainer.store.migrations import migrations
from trainer.text.errors import InputError
from trainer.text.translation import _

KEEP = {"daily": 14, "upgrade": 3}
# No automatic backup outlives this, which is what lets a teacher say when erased data is gone.
KEEP_DAYS = 30
_SIDE_FILES = ("-wal", "-shm", "-journal")
# In SQLite's header: the byte that is 2 in WAL mode, as a live database is, and the `user_version` field.
_JOURNAL_MODE = 18
_SEAL = slice(60, 64)


def _reading(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=30))


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_SEAL.stop)


def _is_at_rest(path: Path) -> bool:
    """Whether an SQLite file is a backup, and not a live database or a plain copy of one."""
    return _header(path)[_JOURNAL_MODE : _JOURNAL_MODE + 1] != b"\2"


def _checksum(path: Path) -> bytes:
    """Of all but the seal. SQLite's own checks see a broken structure, but not a changed name or answer."""
    with path.open("rb") as file:
        total = zlib.crc32(file.read(_SEAL.stop)[: _SEAL.start])
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total.to_bytes(4)


def _seal(path: Path) -> None:
    checksum = _checksum(path)
    with path.open("r+b") as file:
        file.seek(_SEAL.start)
        file.write(checksum)
        file.flush()
        os.fsync(file.fileno())


def format_steps(path: Path) -> list[str]:
    """The migrations that a database has had. Only reads, and refuses one that this version does not know."""
    with _reading(path) as connection, Database(memory=True) as empty:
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
    seal = _header(path)[_SEAL]
    if not _is_sound(path) or (any(seal) and _is_at_rest(path) and seal != _checksum(path)):
        raise InputError(_("{file} is damaged, or is not a backup.", file=str(path)))


def _is_sound(path: Path) -> bool:
    try:
        if not format_steps(path):
            raise InputError(_("{file} is not a Last Digit database.", file=str(path)))
        with _reading(path) as connection:
            sound = connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            sound = sound and not connection.execute("PRAGMA foreign_key_check").fetchone()
            # SQLite reads a file that is cut short inside its last page as if the rest were zeros.
            return sound and path.stat().st_size % connection.execute("PRAGMA page_size").fetchone()[0] == 0
    except (sqlite3.Error, UnicodeDecodeError, KeyError):
        return False


def back_up(database: Path, target: Path) -> None:
    """Copy a database, live or not, into one file that appears only when it is whole and checked."""
    _copy(database, target, sealed=True)


def _copy(database: Path, target: Path, sealed: bool) -> None:
    # Here, so that a refusal names the database and not the copy.
    if not format_steps(database):
        raise InputError(_("{file} is not a Last Digit database.", file=str(database)))
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=target.name, suffix=".part")
    os.close(handle)
    part = Path(name)
    try:
        with _reading(database) as source, closing(sqlite3.connect(part)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            copy.execute("PRAGMA user_version = 0")
        if not _is_sound(part):
            raise InputError(_("{file} is damaged, or is not a backup.", file=str(database)))
        if sealed:
            _seal(part)
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)


def on_request(database: Path, target: Path) -> None:
    """A backup to a file that a person has named. It may replace an earlier backup, and nothing else."""
    if not database.is_file():
        raise InputError(_("There is no file {file}.", file=str(database)))
    if not target.parent.is_dir():
        raise InputError(_("There is no folder {folder}.", folder=str(target.parent)))
    try:
        if target.exists() and (target.samefile(database) or not _may_be_replaced(target)):
            raise InputError(_("{file} exists and is not a backup. Choose another name.", file=str(target)))
        back_up(database, target)
    except (OSError, sqlite3.OperationalError) as error:
        # The database is only read, so these faults are the target's.
        if isinstance(error, sqlite3.Error) and error.sqlite_errorname not in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
            raise
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError(_("{file} cannot be written: {cause}.", file=str(target), cause=cause)) from None


def _may_be_replaced(path: Path) -> bool:
    try:
        # A device, or the log of a live database, may look like an empty file.
        plain_file = path.is_file() and not path.name.endswith(_SIDE_FILES)
        return plain_file and (not path.stat().st_size or (_is_at_rest(path) and bool(format_steps(path))))
    except (InputError, sqlite3.Error):
        return False


def latest_daily(database: Path) -> date | None:
    names = [path.stem for path in (database.parent / "backups").glob("daily-????-??-??.db")]
    return date.fromisoformat(max(names).removeprefix("daily-")) if names else None


def _stamp(now: float) -> str:
    return datetime.fromtimestamp(now, UTC).strftime("%Y-%m-%d-%H%M%S")


def _automatic(database: Path, reason: str, stamp: str, now: float) -> None:
    folder = database.parent / "backups"
    folder.mkdir(exist_ok=True)
    target = folder / f"{reason}-{stamp}.db"
    if not target.exists():
        back_up(database, target)
    # Only now that there is a fresh copy may old ones go.
    oldest = _stamp(now - KEEP_DAYS * 86400)
    for kind, count in KEEP.items():
        for place, old in enumerate(sorted(folder.glob(f"{kind}-*.db"), reverse=True)):
            if old != target and (place >= count or old.name < f"{kind}-{oldest}"):
                old.unlink()
    for left_by_a_crash in folder.glob("*.part*"):
        left_by_a_crash.unlink()


def daily(database: Path, now: float) -> None:
    """Make today's backup, unless there is one."""
    _automatic(database, "daily", _stamp(now)[:10], now)


def before_upgrade(database: Path) -> None:
    now = time.time()
    _automatic(database, "upgrade", _stamp(now), now)


def restore(backup: Path, database: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the replaced one is kept. Needs the folder's sole use."""
    verify(backup)
    incoming = database.with_name("restoring.db")
    _copy(backup, incoming, sealed=False)
    kept = None
    # A log may outlive its database, and SQLite would play it into the new one.
    if present := [suffix for suffix in ("", *_SIDE_FILES) if Path(f"{database}{suffix}").exists()]:
        kept = Path(tempfile.mkdtemp(dir=database.parent, prefix=f"replaced-{_stamp(time.time())}-")) / database.name
        # As plain files, since the old database may be too damaged for SQLite to read.
        for suffix in present:
            shutil.copy2(f"{database}{suffix}", f"{kept}{suffix}")
        for suffix in _SIDE_FILES:
            Path(f"{database}{suffix}").unlink(missing_ok=True)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        # After a restore with sudo, the service's own user must still be able to open it.
        owner = database.parent.stat()
        os.chown(incoming, owner.st_uid, owner.st_gid)
    incoming.replace(database)
    return kept

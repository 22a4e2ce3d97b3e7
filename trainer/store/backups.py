"""Copies of the database: on request, each day, and before an upgrade. And putting one back."""

import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from trainer.store.backup_history import add_and_prune
from trainer.store.faults import damage_in_words, forget_damage
from trainer.store.file_checks import (
    count_records,
    format_steps,
    is_backup,
    is_sound,
    open_read_only,
    verify,
    write_checksum,
)
from trainer.store.packing import packed_path
from trainer.text.errors import InputError
from trainer.text.translation import _

_SIDE_FILES = ("-wal", "-shm", "-journal")


def back_up(database: Path, target: Path) -> None:
    """Copy a database, live or not, into one file that appears only when it is whole and checked."""
    _copy(database, target, with_checksum=True)


def _copy(database: Path, target: Path, with_checksum: bool) -> None:
    # Here, so that a refusal names the database and not the copy.
    if not format_steps(database):
        raise InputError(_("{file} is not a Last Digit database.", file=str(database)))
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=target.name, suffix=".part")
    os.close(handle)
    part = Path(name)
    try:
        with open_read_only(database) as source, closing(sqlite3.connect(part)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            copy.execute("PRAGMA user_version = 0")
        if not is_sound(part):
            raise InputError(_("{file} is damaged, or is not a backup.", file=str(database)))
        if with_checksum:
            write_checksum(part)
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)


def on_request(database: Path, target: Path) -> None:
    """Back up to a file that a person has named. It may replace an earlier backup, and nothing else."""
    if not database.is_file():
        raise InputError(_("There is no file {file}.", file=str(database)))
    if not database.stat().st_size:
        raise InputError(damage_in_words(database.parent, _("the file is empty")))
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
    """Whether a file is empty or is an earlier backup."""
    try:
        # A device, or the log of a live database, may look like an empty file.
        if not path.is_file() or path.name.endswith(_SIDE_FILES):
            return False
        if path.stat().st_size == 0:
            return True
        return is_backup(path) and bool(format_steps(path))
    except (InputError, sqlite3.Error):
        return False


def _stamp(now: float) -> str:
    return datetime.fromtimestamp(now, UTC).strftime("%Y-%m-%d-%H%M%S")


def _holds_anyone(backup: Path) -> bool:
    """Whether a backup exists, and has any teacher, learner or attempt in it."""
    return backup.exists() and any(count_records(backup))


def _back_up_automatically(database: Path, name: str) -> None:
    folder = database.parent / "backups"
    folder.mkdir(exist_ok=True)
    backup = folder / name
    # A school's first backup is made before anyone has signed up, and must not be the only one that day.
    if _holds_anyone(backup) or packed_path(backup).exists():
        return
    back_up(database, backup)
    add_and_prune(database.parent, backup)
    for left_by_a_crash in folder.glob("*.part*"):
        left_by_a_crash.unlink()


def _daily_name(now: float) -> str:
    return f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db"


def has_daily(database: Path, now: float) -> bool:
    """Whether today's backup has been made. An empty one counts only while the database is empty too."""
    backup = database.parent / "backups" / _daily_name(now)
    if not backup.exists():
        return packed_path(backup).exists()
    return _holds_anyone(backup) or not any(count_records(database))


def daily(database: Path, now: float) -> None:
    """Make today's backup, unless there is one."""
    _back_up_automatically(database, _daily_name(now))


def before_upgrade(database: Path) -> None:
    """Back up a database whose format is about to change."""
    _back_up_automatically(database, f"upgrade-{_stamp(time.time())}.db")


def restore(backup: Path, database: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the replaced one is kept. Needs the folder's sole use."""
    verify(backup)
    incoming = database.with_name("restoring.db")
    _copy(backup, incoming, with_checksum=False)
    kept = _set_aside(database)
    incoming.replace(database)
    forget_damage(database.parent)
    return kept


def _set_aside(database: Path) -> Path | None:
    """Copy what there is of a database into a new folder, and delete its side files. Returns the copy's path."""
    suffixes = [suffix for suffix in ("", *_SIDE_FILES) if Path(f"{database}{suffix}").exists()]
    if not suffixes:
        return None
    folder = tempfile.mkdtemp(dir=database.parent, prefix=f"replaced-{_stamp(time.time())}-")
    kept = Path(folder) / database.name
    # As plain files, since the old database may be too damaged for SQLite to read.
    for suffix in suffixes:
        shutil.copy2(f"{database}{suffix}", f"{kept}{suffix}")
    # A log may outlive its database, and SQLite would play it into the new one.
    for suffix in _SIDE_FILES:
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    return kept

"""Faults of the disk or the database, told apart and put into words."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from trainer.paths import COMMAND, DATABASE
from trainer.store.backup_history import latest_backup
from trainer.store.file_checks import describe_backup
from trainer.store.packing import unpacked
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

# A full disk, a lock or a damaged file.
StorageError = sqlite3.DatabaseError
_NO_ROOM = 100_000
# A file, since a damaged database may take no note of its own damage.
_DAMAGE_NOTE = "damage.txt"


def is_damage(error: Exception) -> bool:
    """Whether an error means that the database is damaged, so that only a backup will help."""
    name = getattr(error, "sqlite_errorname", "")
    return name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or str(error).startswith("no such table")


def note_damage(folder: Path, cause: str) -> None:
    """Keep a note of damage for the teachers' pages, if the disk allows."""
    with suppress(OSError):
        (folder / _DAMAGE_NOTE).write_text(cause, encoding="utf-8")


def noted_damage(folder: Path) -> str | None:
    """The cause of the damage that was last noted, if any."""
    with suppress(OSError):
        return (folder / _DAMAGE_NOTE).read_text(encoding="utf-8", errors="replace")
    return None


def forget_damage(folder: Path) -> None:
    """Delete the note of damage, once the database is sound again."""
    (folder / _DAMAGE_NOTE).unlink(missing_ok=True)


def damage_in_words(folder: Path, cause: object) -> Phrase:
    """A message that says that the database is damaged, and how to restore it."""
    return _(
        "The database in {folder} is damaged ({cause}). With the server stopped, put a backup in its place: {command}",
        folder=str(folder),
        cause=cause,
        command=restore_command(folder),
    )


def restore_command(folder: Path) -> Phrase | str:
    """The command that restores the latest backup, with a word on what that backup holds."""
    backup = latest_backup(folder)
    command = f'{COMMAND} restore "{backup or "FILE"}" --data "{folder}"'
    if backup is None:
        return command
    with unpacked(backup) as plain:
        about = describe_backup(plain)
    return _("{command} ({about} Use a newer one of your own if you have it.)", command=command, about=about)


@contextmanager
def storage_errors(folder: Path) -> Iterator[None]:
    """Turn a fault of the disk or the database into an `InputError` that names it."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise InputError(damage_in_words(folder, str(error))) from None
        message = _("The data in {folder} cannot be used: {cause}.", folder=str(folder), cause=_cause(folder, error))
        raise InputError(message) from None


def _cause(folder: Path, error: Exception) -> str:
    if isinstance(error, FileExistsError):
        return os.strerror(errno.ENOTDIR)
    if isinstance(error, PermissionError) and error.filename:
        return f"{Path(error.filename).name}: {error.strerror}"
    if isinstance(error, sqlite3.OperationalError):
        # SQLite says only "disk I/O error" or "unable to open" for these, which sounds like damage.
        with suppress(OSError):
            if shutil.disk_usage(folder).free < _NO_ROOM:
                return os.strerror(errno.ENOSPC)
            if (folder / DATABASE).exists() and not os.access(folder / DATABASE, os.R_OK | os.W_OK):
                return f"{DATABASE}: {os.strerror(errno.EACCES)}"
    return getattr(error, "strerror", None) or str(error)

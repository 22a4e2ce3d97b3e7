"""Looking after the data: the daily backup, and noticing damage."""

import logging
from collections.abc import Callable
from contextlib import suppress

from trainer.store import backups, faults, settings
from trainer.store.accounts import guesses
from trainer.store.backup_history import due_for_packing
from trainer.store.faults import StorageError
from trainer.store.file_checks import find_damage
from trainer.store.folder import DataFolder
from trainer.store.packing import pack
from trainer.text.errors import InputError

log = logging.getLogger("trainer")
# Any query or action may raise this: a full disk, a lock or a damaged file.
StorageFault = faults.StorageError


def report_storage_fault(folder: DataFolder, error: Exception) -> bool:
    """Log a fault of the database, and note any damage for the teachers' pages. Returns whether it is damage."""
    if not faults.is_damage(error):
        log.error("The database could not be used: %s", error)
        return False
    _note_damage(folder, str(error))
    return True


def _note_damage(folder: DataFolder, cause: str) -> None:
    faults.note_damage(folder.path, cause)
    log.error("%s", faults.damage_in_words(folder.path, cause))


def check_and_back_up(folder: DataFolder, now: float, starting: bool) -> None:
    """Check the database and make today's backup, unless that is done. A server that is `starting` always checks.

    A damaged database is not backed up, or it would push out the backups that can replace it.
    """
    try:
        if not starting and backups.has_daily(folder.database, now):
            return
        if damage := find_damage(folder.database):
            _note_damage(folder, damage)
            return
        faults.forget_damage(folder.path)
        backups.daily(folder.database, now)
    except (OSError, StorageError, InputError) as error:
        log.error("Today's backup failed, and will be tried again: %s", error)


def pack_older_backups(folder: DataFolder, is_stopping: Callable[[], bool] = lambda: False) -> None:
    """Pack the daily backups that are no longer the latest. One that fails stays as it was."""
    try:
        for backup in due_for_packing(folder.path):
            if not is_stopping():
                pack(backup)
    except OSError as error:
        log.error("An older backup could not be packed, and will be tried again: %s", error)


def forget_old_guesses(folder: DataFolder, now: float) -> None:
    """Delete the guesses at codes and passwords that have expired, if the disk allows."""
    with suppress(OSError, StorageError):
        guesses.forget_expired(folder.path, now)


def is_healthy(folder: DataFolder, now: float) -> bool:
    """Whether the database can be read and written, and no damage has been found in it."""
    try:
        settings.save_probe(folder.db, now)
    except StorageFault:
        return False
    return faults.noted_damage(folder.path) is None

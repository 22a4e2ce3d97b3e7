"""Keeping a server and a restore apart, and keeping the folder its owner's."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from trainer.store.faults import storage_errors
from trainer.text.errors import InputError
from trainer.text.translation import _


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Hold the lock that keeps servers and restores apart. The system lets go of it if the process dies."""
    with storage_errors(folder):
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        try:
            held = FileLock(folder / "server.lock").acquire(timeout=0)
        except Timeout:
            message = _("A server is running on the data in {folder}. Stop it first.", folder=str(folder))
            raise InputError(message) from None
    with held:
        yield


@contextmanager
def left_to_owner(folder: Path) -> Iterator[None]:
    """Afterwards, give any files that root has made to the folder's owner.

    After a command run with sudo, the service's own user must still be able to open every file.
    """
    try:
        yield
    finally:
        if hasattr(os, "geteuid") and os.geteuid() == 0 and folder.is_dir():
            _give_roots_files_to_owner(folder)


def _give_roots_files_to_owner(folder: Path) -> None:
    owner = folder.stat()
    if owner.st_uid == 0:
        return
    for _path, folders, files, parent in os.fwalk(folder.resolve()):
        for name in (*folders, *files):
            with suppress(FileNotFoundError):
                status = os.stat(name, dir_fd=parent, follow_symlinks=False)
                # A file with another name may be one of root's own, linked in from elsewhere.
                if status.st_uid == 0 and (name in folders or status.st_nlink == 1):
                    os.chown(name, owner.st_uid, owner.st_gid, dir_fd=parent, follow_symlinks=False)

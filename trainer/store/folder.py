"""The data folder: opening its database safely, and a connection for each thread."""

import errno
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from trainer.store import backups
from trainer.store.connection import Db
from trainer.store.migrations import migrations
from trainer.text.errors import InputError
from trainer.text.translation import _

DATABASE = "trainer.db"
_NO_ROOM = 100_000
_LITTLE_ROOM = 100_000_000


@contextmanager
def storage_errors(path: Path) -> Iterator[None]:
    """Turns a fault of the disk or the database into a message that names it."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or str(error)
        if isinstance(error, FileExistsError):
            cause = os.strerror(errno.ENOTDIR)
        elif isinstance(error, sqlite3.OperationalError):
            cause = _hidden_cause(path) or cause
        raise InputError(_("The data in {folder} cannot be used: {cause}.", folder=str(path), cause=cause)) from None


def _hidden_cause(path: Path) -> str | None:
    """SQLite says only "disk I/O error" or "unable to open" for these, which sounds like damage."""
    with suppress(OSError):
        if shutil.disk_usage(path).free < _NO_ROOM:
            return os.strerror(errno.ENOSPC)
        if (path / DATABASE).exists() and not os.access(path / DATABASE, os.R_OK | os.W_OK):
            return f"{DATABASE}: {os.strerror(errno.EACCES)}"
    return None


class DataFolder:
    def __init__(self, path: Path) -> None:
        """Opens the database, making or upgrading it if need be. One from a newer version is refused untouched."""
        self.path = path
        self.database = path / DATABASE
        self._turn_to_write = threading.Lock()
        self._local = threading.local()
        self._connections: list[Db] = []
        self._idle: list[Db] = []
        with storage_errors(path):
            path.mkdir(parents=True, exist_ok=True, mode=0o700)
            # A command and a server may both find the folder new.
            with FileLock(path / "opening.lock"):
                if not self.database.exists():
                    self.database.touch(mode=0o600)
                self._upgrade()

    def _upgrade(self) -> None:
        applied = backups.format_steps(self.database)
        with closing(Db(self.database)) as db:
            if applied and migrations.pending(db):
                backups.before_upgrade(self.database)
            db.enable_wal()
            if migrations.pending(db):
                migrations.apply(db)

    @property
    def db(self) -> Db:
        """This thread's connection."""
        try:
            found: Db = self._local.db
        except AttributeError:
            found = self._local.db = self._lend()
        return found

    def _lend(self) -> Db:
        # The one used last: a write through any other empties a connection's cache.
        with suppress(IndexError):
            return self._idle.pop()
        opened = Db(self.database, self._turn_to_write)
        self._connections.append(opened)
        return opened

    def release(self) -> None:
        """This thread has finished with its connection for now."""
        if (db := vars(self._local).pop("db", None)) is not None:
            self._idle.append(db)

    @property
    def short_of_room(self) -> bool:
        """Whether the disk has little left after one more backup."""
        return shutil.disk_usage(self.path).free < self.database.stat().st_size + _LITTLE_ROOM

    @property
    def secret_key(self) -> str:
        return str(self.db.value("SELECT value FROM settings WHERE name = 'secret_key'"))

    @property
    def address(self) -> str:
        """Where the site was last served, for the links that commands print."""
        return str(self.db.value("SELECT value FROM settings WHERE name = 'address'") or "http://127.0.0.1:8000")

    @address.setter
    def address(self, url: str) -> None:
        if url != self.address:
            self.db.add("settings", {"name": "address", "value": url}, "REPLACE")

    def close(self) -> None:
        while self._connections:
            self._connections.pop().close()
        self._local, self._idle = threading.local(), []


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Held by a running server and by a restore. The system lets go of it if the process dies."""
    with storage_errors(path):
        path.mkdir(parents=True, exist_ok=True, mode=0o700)
        try:
            held = FileLock(path / "server.lock").acquire(timeout=0)
        except Timeout:
            message = _("A server is running on the data in {folder}. Stop it first.", folder=str(path))
            raise InputError(message) from None
    with held:
        yield

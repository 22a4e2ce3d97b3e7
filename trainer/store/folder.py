"""The data folder, and opening its database safely."""

import shutil
from contextlib import closing
from pathlib import Path

from filelock import FileLock

from trainer.engine.board import Board
from trainer.paths import DATABASE
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.store import backups, settings
from trainer.store.backup_history import latest_backup
from trainer.store.cache import Cache
from trainer.store.connection import ConnectionPool, Db
from trainer.store.faults import restore_command, storage_errors
from trainer.store.file_checks import format_steps
from trainer.store.migrations import migrations
from trainer.store.write_queue import WriteQueue
from trainer.text.errors import InputError
from trainer.text.translation import _

_LITTLE_ROOM = 100_000_000


class DataFolder:
    def __init__(self, path: Path) -> None:
        """Opens the database, making or upgrading it if need be. One from a newer version is refused untouched."""
        self.path = path
        self.database = path / DATABASE
        self.packs_folder = path / "packs"
        self.connections = ConnectionPool(self.database, WriteQueue(path / "write.lock"))
        self.cache = Cache()
        with storage_errors(path):
            path.mkdir(parents=True, exist_ok=True, mode=0o700)
            # A command and a server may both find the folder new.
            with FileLock(path / "opening.lock"):
                self._refuse_to_replace_a_lost_database()
                if not self.database.exists():
                    self.database.touch(mode=0o600)
                self.secret_key = self._upgrade()

    def _refuse_to_replace_a_lost_database(self) -> None:
        has_data = self.database.exists() and self.database.stat().st_size and format_steps(self.database)
        if not has_data and latest_backup(self.path):
            message = _(
                "{file} is empty or missing, but there are backups. Put one in its place: {command}. "
                "To start a new school instead, move the folder “backups” away.",
                file=str(self.database),
                command=restore_command(self.path),
            )
            raise InputError(message)

    def _upgrade(self) -> str:
        """Returns the secret key."""
        applied = format_steps(self.database)
        with closing(Db(self.database)) as db:
            pending = migrations.pending(db)
            if applied and pending:
                backups.before_upgrade(self.database)
            db.enable_wal()
            if pending:
                # A table is changed by copying and dropping it, and the drop must not cascade.
                db.execute("PRAGMA foreign_keys = OFF")
                # All steps or none, so that after a kill the older version still opens it, and any later backup.
                with db.writing():
                    migrations.apply(db)
            return settings.secret_key(db)

    @property
    def db(self) -> Db:
        """This thread's connection."""
        return self.connections.borrow()

    def packs(self, board: Board) -> PuzzlePacks:
        return PuzzlePacks(board, self.packs_folder)

    @property
    def short_of_room(self) -> bool:
        """Whether the disk has little left after one more backup."""
        return shutil.disk_usage(self.path).free < self.database.stat().st_size + _LITTLE_ROOM

    def close(self) -> None:
        self.connections.close()

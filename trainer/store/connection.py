"""One connection to the database, and the one way to write through it."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database

Row = dict[str, Any]
Values = Sequence[Any]
WAIT_SECONDS = 5.0
# What the web layer turns into "not saved": a full disk, a lock, a damaged file.
StorageError = sqlite3.DatabaseError


class Db(Database):
    def __init__(self, path: Path, turn_to_write: "threading.Lock | None" = None) -> None:
        super().__init__(sqlite3.connect(path, timeout=WAIT_SECONDS, check_same_thread=False), execute_plugins=False)
        self._turn_to_write = turn_to_write or threading.Lock()
        # FULL, because an answer is acknowledged only once it would survive a power cut.
        for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON", "cache_size = -1000"):
            self.execute(f"PRAGMA {pragma}")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction that holds the write lock from the start. `atomic()` is deferred, and fails under load."""
        if self.conn.in_transaction:
            yield
            return
        # Threads queue here, in order; SQLite's own wait sleeps and lets latecomers overtake.
        if not self._turn_to_write.acquire(timeout=WAIT_SECONDS):
            raise sqlite3.OperationalError("database is locked")
        try:
            self.conn.execute("BEGIN IMMEDIATE")
            yield
            self.commit()
        finally:
            try:
                self.rollback()
            finally:
                self._turn_to_write.release()

    def all(self, sql: str, values: Values = ()) -> list[Row]:
        cursor = self.conn.execute(sql, values)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def one(self, sql: str, values: Values = ()) -> Row | None:
        return next(iter(self.all(sql, values)), None)

    def column(self, sql: str, values: Values = ()) -> list[Any]:
        return [row[0] for row in self.conn.execute(sql, values).fetchall()]

    def value(self, sql: str, values: Values = ()) -> Any:
        return next(iter(self.column(sql, values)), None)

    def run(self, sql: str, values: Values = ()) -> sqlite3.Cursor:
        with self.writing():
            return self.execute(sql, values)

    def add(self, table: str, row: Mapping[str, Any], verb: str = "INSERT") -> int:
        """Insert a row and return its id. Unlike `Table.insert`, a misspelt table is an error."""
        sql = f"{verb} INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self.run(sql, list(row.values())).lastrowid or 0

    def change(self, table: str, row_id: int, **values: Any) -> None:
        self.run(
            f"UPDATE {table} SET {', '.join(f'{name} = ?' for name in values)} WHERE id = ?", [*values.values(), row_id]
        )

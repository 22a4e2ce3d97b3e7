"""Connections to the database, and the one way to write through them."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from trainer.store.write_queue import WriteQueue

Row = dict[str, Any]
Values = Sequence[Any]
WAIT_SECONDS = 5.0
_PRAGMAS = (
    "foreign_keys = ON",
    "secure_delete = ON",
    # An answer is acknowledged only once it would survive a power cut. On macOS that also takes the next two.
    "synchronous = FULL",
    "fullfsync = ON",
    "checkpoint_fullfsync = ON",
    "cache_size = -1000",
)


class Db(Database):
    def __init__(self, path: Path, write_queue: WriteQueue | None = None) -> None:
        super().__init__(sqlite3.connect(path, timeout=WAIT_SECONDS, check_same_thread=False), execute_plugins=False)
        self._write_queue = write_queue
        for pragma in _PRAGMAS:
            self.execute(f"PRAGMA {pragma}")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction that holds the write lock from the start. `atomic()` is deferred, and fails under load."""
        if self.conn.in_transaction:
            yield
            return
        with self._write_queue.turn(WAIT_SECONDS) if self._write_queue else nullcontext():
            self.conn.execute("BEGIN IMMEDIATE")
            try:
                yield
                self.conn.commit()
            finally:
                self.conn.rollback()

    def all(self, sql: str, values: Values = ()) -> list[Row]:
        cursor = self.conn.execute(sql, values)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def one(self, sql: str, values: Values = ()) -> Row | None:
        rows = self.all(sql, values)
        return rows[0] if rows else None

    def tuples(self, sql: str, values: Values = ()) -> list[Any]:
        return self.conn.execute(sql, values).fetchall()

    def column(self, sql: str, values: Values = ()) -> list[Any]:
        return [row[0] for row in self.tuples(sql, values)]

    def value(self, sql: str, values: Values = ()) -> Any:
        rows = self.tuples(sql, values)
        return rows[0][0] if rows else None

    def run(self, sql: str, values: Values = ()) -> sqlite3.Cursor:
        if self.conn.in_transaction:
            return self.conn.execute(sql, values)
        with self.writing():
            return self.conn.execute(sql, values)

    def add(self, table: str, row: Mapping[str, Any], verb: str = "INSERT") -> int:
        """Insert a row and return its id. Unlike `Table.insert`, a misspelt table is an error."""
        sql = f"{verb} INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self.run(sql, list(row.values())).lastrowid or 0

    def change(self, table: str, row_id: int, **values: Any) -> None:
        columns = ", ".join(f"{name} = ?" for name in values)
        self.run(f"UPDATE {table} SET {columns} WHERE id = ?", [*values.values(), row_id])


class ConnectionPool:
    """Lends each thread a connection of its own."""

    def __init__(self, path: Path, write_queue: WriteQueue) -> None:
        self._path, self._write_queue = path, write_queue
        self._lent = threading.local()
        self._opened: list[Db] = []
        self._idle: list[Db] = []

    def borrow(self) -> Db:
        """The same one each time, until the thread gives it back."""
        if not hasattr(self._lent, "db"):
            self._lent.db = self._idle_or_new()
        db: Db = self._lent.db
        return db

    def give_back(self) -> None:
        if hasattr(self._lent, "db"):
            self._idle.append(self._lent.db)
            del self._lent.db

    def close(self) -> None:
        while self._opened:
            self._opened.pop().close()
        self._lent, self._idle = threading.local(), []

    def _idle_or_new(self) -> Db:
        with suppress(IndexError):
            return self._idle.pop()
        db = Db(self._path, self._write_queue)
        self._opened.append(db)
        return db

"""Connections to the database, and the one way to write through them."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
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
    """One connection to the database."""

    def __init__(self, path: Path, write_queue: WriteQueue | None = None) -> None:
        super().__init__(sqlite3.connect(path, timeout=WAIT_SECONDS, check_same_thread=False), execute_plugins=False)
        self._write_queue = write_queue
        for pragma in _PRAGMAS:
            self.execute(f"PRAGMA {pragma}")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Open a transaction that holds the write lock from the start. `atomic()` is deferred, and fails under load."""
        if self.conn.in_transaction:
            yield
            return
        with self.turn_to_write():
            self.conn.execute("BEGIN IMMEDIATE")
            try:
                yield
                self.conn.commit()
            finally:
                self.conn.rollback()

    def turn_to_write(self) -> AbstractContextManager[None]:
        """Wait in the queue of writers, and keep the others waiting, without opening a transaction."""
        if self._write_queue is None:
            return nullcontext()
        return self._write_queue.turn(WAIT_SECONDS)

    def all(self, sql: str, values: Values = ()) -> list[Row]:
        """Return every row, by its columns' names."""
        cursor = self.conn.execute(sql, values)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def one(self, sql: str, values: Values = ()) -> Row | None:
        """Return the first row, if there is one."""
        return next(iter(self.all(sql, values)), None)

    def tuples(self, sql: str, values: Values = ()) -> list[Any]:
        """Return every row as a tuple."""
        return self.conn.execute(sql, values).fetchall()

    def column(self, sql: str, values: Values = ()) -> list[Any]:
        """Return the first value of every row."""
        return [row[0] for row in self.tuples(sql, values)]

    def value(self, sql: str, values: Values = ()) -> Any:
        """Return the first value of the first row, or None if there is no row."""
        return next(iter(self.column(sql, values)), None)

    def run(self, sql: str, values: Values = ()) -> sqlite3.Cursor:
        """Run a statement that writes, in the open transaction or else in one of its own."""
        if self.conn.in_transaction:
            return self.conn.execute(sql, values)
        with self.writing():
            return self.conn.execute(sql, values)

    def add(self, table: str, row: Mapping[str, Any], verb: str = "INSERT") -> int:
        """Insert a row and return its id. Unlike `Table.insert`, a misspelt table is an error."""
        sql = f"{verb} INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self.run(sql, list(row.values())).lastrowid or 0

    def change(self, table: str, row_id: int, **values: Any) -> None:
        """Set some columns of the row with this id."""
        columns = ", ".join(f"{name} = ?" for name in values)
        self.run(f"UPDATE {table} SET {columns} WHERE id = ?", [*values.values(), row_id])


class ConnectionPool:
    """Lends each thread a connection of its own."""

    def __init__(self, path: Path, write_queue: WriteQueue) -> None:
        self._path = path
        self._write_queue = write_queue
        self._lent = threading.local()
        self._opened: list[Db] = []
        self._idle: list[Db] = []

    def borrow(self) -> Db:
        """Return this thread's connection. It is the same one each time, until the thread gives it back."""
        if not hasattr(self._lent, "db"):
            self._lent.db = self._idle_or_new()
        db: Db = self._lent.db
        return db

    def give_back(self) -> None:
        """Let another thread use this thread's connection."""
        if hasattr(self._lent, "db"):
            self._idle.append(self._lent.db)
            del self._lent.db

    def close(self) -> None:
        while self._opened:
            self._opened.pop().close()
        self._lent = threading.local()
        self._idle = []

    def _idle_or_new(self) -> Db:
        with suppress(IndexError):
            return self._idle.pop()
        db = Db(self._path, self._write_queue)
        self._opened.append(db)
        return db

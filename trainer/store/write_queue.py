"""Writers wait here for their turn. SQLite's own wait sleeps and retries, which lets latecomers overtake."""

import os
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


class WriteQueue:
    """Lets one writer through at a time, among this process's threads and among processes."""

    def __init__(self, lock_file: Path) -> None:
        self._lock_file = lock_file
        self._in_this_process = threading.Lock()

    @contextmanager
    def turn(self, seconds: float) -> Iterator[None]:
        """Wait for a turn to write, and hold it. After `seconds` behind other threads, fail as SQLite would."""
        if not self._in_this_process.acquire(timeout=seconds):
            raise sqlite3.OperationalError("database is locked")
        try:
            with ExitStack() as held:
                self._wait_for_other_processes(held)
                yield
        finally:
            self._in_this_process.release()

    def _wait_for_other_processes(self, held: ExitStack) -> None:
        """Lock the file. Where that cannot be done, as on Windows, SQLite's own lock still keeps writers apart."""
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                file = os.open(self._lock_file, os.O_RDONLY | os.O_CREAT, 0o600)
                held.callback(os.close, file)
                fcntl.flock(file, fcntl.LOCK_EX)

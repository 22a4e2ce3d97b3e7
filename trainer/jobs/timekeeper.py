"""A thread that calls `keep_time` every second, for as long as anything is being timed.

Every process that serves the site has one. Whichever gets there first does the work, in a transaction.
"""

import logging
import threading
from collections.abc import Callable

from trainer.actions.timekeeping import keep_time
from trainer.store.faults import StorageError, is_damage
from trainer.store.folder import DataFolder


class Timekeeper:
    def __init__(self, folder: DataFolder, clock: Callable[[], float]) -> None:
        self._folder, self._clock = folder, clock
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None
        self._woken = False

    def wake(self) -> None:
        """Something timed may have begun. Returns at once."""
        with self._lock:
            self._woken = True
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="timekeeper", daemon=True)
                self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if thread := self._thread:
            thread.join()
        self._thread = None
        self._closing.clear()

    def _run(self) -> None:
        try:
            while not self._closing.is_set():
                self._woken = False
                anything_timed = self._tick()
                with self._lock:
                    if not anything_timed and not self._woken:
                        self._thread = None
                        return
                self._closing.wait(1)
        finally:
            self._folder.connections.give_back()

    def _tick(self) -> bool:
        try:
            return keep_time(self._folder.db, self._clock())
        except StorageError as error:
            logging.getLogger("trainer").error("Clocks cannot be kept just now: %s", error)
            return not is_damage(error)

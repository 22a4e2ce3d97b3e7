"""A thread that does a piece of work again and again, for as long as there is any.

Every process that serves the site has its own: one that keeps time, and one that sends marks to platforms.
"""

import logging
import threading
from collections.abc import Callable

from filelock import FileLock, Timeout

from trainer.access.signing import Signer
from trainer.actions.lti.marks import keep_in_step
from trainer.actions.timekeeping import keep_time
from trainer.store.faults import StorageError, is_damage
from trainer.store.folder import DataFolder
from trainer.store.lti import courses


class Repeater:
    """Calls `work` every few seconds in a thread, which ends when there is no more to do."""

    def __init__(self, name: str, folder: DataFolder, work: Callable[[], bool], seconds: float) -> None:
        """`work` returns whether there will be more."""
        self.work = work
        self._name = name
        self._folder = folder
        self._seconds = seconds
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None
        self._woken = False

    def wake(self) -> None:
        """Start the thread if it is not running, since there may be new work. Returns at once."""
        with self._lock:
            self._woken = True
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name=self._name, daemon=True)
                self._thread.start()

    def close(self) -> None:
        """Stop the thread, and wait for it to end. It can be woken again."""
        self._closing.set()
        if thread := self._thread:
            thread.join()
        self._thread = None
        self._closing.clear()

    def _run(self) -> None:
        try:
            while not self._closing.is_set():
                self._woken = False
                has_more = self._tick()
                with self._lock:
                    if not has_more and not self._woken:
                        self._thread = None
                        return
                self._closing.wait(self._seconds)
        finally:
            self._folder.connections.give_back()

    def _tick(self) -> bool:
        """Do the work once, and return whether to do it again."""
        try:
            return self.work()
        except StorageError as error:
            logging.getLogger("trainer").error("The %s cannot work just now: %s", self._name, error)
            return not is_damage(error)
        except Exception:
            # One bad round must not stop all clocks or marks until the next restart.
            logging.getLogger("trainer").exception("The %s failed, and will try again.", self._name)
            return True


def timekeeper(folder: DataFolder, clock: Callable[[], float]) -> Repeater:
    """The thread that ends what has run out of time. Whichever process gets there first does so, in a transaction."""
    return Repeater("timekeeper", folder, lambda: keep_time(folder.db, clock()), seconds=1)


def mark_sender(folder: DataFolder, signer: Callable[[], Signer], clock: Callable[[], float]) -> Repeater:
    """The thread that sends marks. One process sends at a time, so that a platform gets a pupil's marks in order."""
    checked: dict[int, int] = {}

    def work() -> bool:
        if not courses.active(folder.db):
            return False
        try:
            with FileLock(folder.path / "marks.lock", timeout=0):
                return keep_in_step(folder, signer(), clock(), checked)
        except Timeout:
            return True

    return Repeater("sender of marks", folder, work, seconds=2)

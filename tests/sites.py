"""The site inside a test's own process, with a clock that the test sets."""

import threading
import time
from contextlib import closing
from datetime import UTC, datetime

from trainer.access.signing import Signer
from trainer.jobs.runner import Runner
from trainer.jobs.runners import runner_lock
from trainer.store.folder import DataFolder
from trainer.store.jobs import Lane
from trainer.web import create_app
from trainer.web.site import site_of

_SECONDS_AT_REST = 0.02
_SECONDS_FOR_JOBS = 90


class Clock:
    """It stands still until `now` is changed."""

    def __init__(self):
        self.set("2027-03-10T12:00")

    def set(self, utc):
        self.now = datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp()

    def __call__(self):
        return self.now


class RunnersInAThread:
    """Runs the site's jobs without starting Python again. The tests of the server and the browser use processes."""

    def __init__(self, data):
        self._data = data
        self._thread = None
        self._starting = threading.Lock()
        self._closing = threading.Event()

    def wake(self):
        with self._starting:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="test runners", daemon=True)
                self._thread.start()

    def close(self):
        self._closing.set()
        if self._thread:
            self._thread.join()
        self._thread = None
        self._closing.clear()

    def _run(self):
        # Like a process, it has its own connection and its own cache.
        with (
            closing(DataFolder(self._data)) as folder,
            runner_lock(self._data, Lane.PUPILS, 0),
            runner_lock(self._data, Lane.TEACHERS, 0),
        ):
            runners = [Runner(folder, lane, 0) for lane in Lane]
            while not self._closing.is_set():
                took_a_step = [runner.step() for runner in runners]
                if not any(took_a_step):
                    self._closing.wait(_SECONDS_AT_REST)


def open_site(data, clock=None):
    """Return an app on the folder `data`. Given a clock, it also deals the same puzzles in every run."""
    app = create_app(data, cdn=False)
    app.testing = True
    site = site_of(app)
    site.runners = RunnersInAThread(site.folder.path)
    if clock:
        site.clock = clock
        # Practice is dealt from this key.
        site.signer = Signer("tests")
    return app


def finish_jobs(app):
    """Wait until no job is left in the queue."""
    site = site_of(app)
    deadline = time.monotonic() + _SECONDS_FOR_JOBS
    while site.folder.db.value("SELECT count(*) FROM jobs WHERE NOT finished"):
        assert time.monotonic() < deadline, "a job never finished"
        site.runners.wake()
        time.sleep(_SECONDS_AT_REST)

"""Keeping runner processes alive for as long as there are jobs.

Every process that serves the site has one of these. A runner holds a file lock for its lane and number, so however
many processes serve, each runner exists once, and its death is plain to all of them.
"""

import logging
import os
import subprocess
import sys
import threading
from pathlib import Path

from filelock import FileLock, Timeout

from trainer.store import jobs
from trainer.store.faults import StorageError, is_damage
from trainer.store.folder import DataFolder
from trainer.store.jobs import Lane

_SECONDS_BETWEEN_CHECKS = 0.25
_SECONDS_AFTER_A_FAILURE = 3
_MOST_RUNNERS = 4


def runner_count(lane: Lane) -> int:
    """How many runners a lane may have. One core is left for pages."""
    if lane is Lane.TEACHERS:
        return 1
    spare_cores = (os.cpu_count() or 1) - 1
    return max(1, min(_MOST_RUNNERS, spare_cores))


def runner_lock(data: Path, lane: Lane, number: int) -> FileLock:
    """The lock that a runner holds for as long as it lives."""
    return FileLock(data / f"jobs-{lane}-{number}.lock")


def _runners_needed(lane: Lane, taken_by: list[int | None]) -> set[int]:
    """The numbers of a runner for each unfinished job, as far as the lane allows, and of any that has taken one."""
    needed = set(range(min(len(taken_by), runner_count(lane))))
    needed.update(number for number in taken_by if number is not None)
    return needed


class Runners:
    """Watches the queue in a thread while it has jobs, and starts the runners that they need."""

    def __init__(self, folder: DataFolder, shared: bool = False) -> None:
        """If `shared`, the folder is a demonstration's, and it shares one runner a lane with those beside it."""
        self._folder = folder
        self._shared = shared
        self._home = folder.path
        if shared:
            self._home = folder.path.parent
        self._lock = threading.Lock()
        self._watcher: threading.Thread | None = None
        self._woken = False
        self._closing = threading.Event()
        self._children: dict[tuple[Lane, int], subprocess.Popen[bytes]] = {}

    def wake(self) -> None:
        """Start watching the queue, since there may be a new job. Returns at once."""
        with self._lock:
            self._woken = True
            if self._watcher is None:
                self._watcher = threading.Thread(target=self._watch, name="job runners", daemon=True)
                self._watcher.start()

    def close(self) -> None:
        """Stop watching, and kill this process's runners. Unfinished jobs stay in the queue for the next start."""
        self._closing.set()
        if watcher := self._watcher:
            watcher.join()
        while self._children:
            _name, child = self._children.popitem()
            with child:
                child.kill()
        self._watcher = None
        self._closing.clear()

    def _watch(self) -> None:
        try:
            while not self._closing.is_set():
                self._woken = False
                any_jobs = self._check()
                with self._lock:
                    if not any_jobs and not self._woken:
                        self._watcher = None
                        return
                if any_jobs:
                    self._closing.wait(_SECONDS_BETWEEN_CHECKS)
        finally:
            self._folder.connections.give_back()

    def _check(self) -> bool:
        """Start the runners that are needed and missing. Returns whether any job is unfinished."""
        try:
            by_lane = {lane: jobs.unfinished(self._folder.db, lane) for lane in Lane}
            for lane, taken_by in by_lane.items():
                for number in _runners_needed(lane, taken_by):
                    if number == 0 or not self._shared:
                        self._ensure_running(lane, number)
        except (OSError, StorageError) as error:
            logging.getLogger("trainer").error("Jobs cannot run just now: %s", error)
            self._closing.wait(_SECONDS_AFTER_A_FAILURE)
            return not is_damage(error)
        return any(by_lane.values())

    def _ensure_running(self, lane: Lane, number: int) -> None:
        if child := self._children.get((lane, number)):
            if child.poll() is None:
                return
            with self._children.pop((lane, number)):
                # A runner that gave up by itself would only do so again, if it were restarted at once.
                if child.returncode > 0 and self._closing.wait(_SECONDS_AFTER_A_FAILURE):
                    return
        if not self._is_running_elsewhere(lane, number):
            self._start(lane, number)

    def _is_running_elsewhere(self, lane: Lane, number: int) -> bool:
        try:
            with runner_lock(self._home, lane, number).acquire(timeout=0):
                return False
        except Timeout:
            return True

    def _start(self, lane: Lane, number: int) -> None:
        command = [sys.executable, "-P", "-m", "trainer.jobs", str(self._home), lane, str(number)]
        if self._shared:
            command.append("shared")
        # The runner must find the very modules that this process found.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        self._children[lane, number] = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=environment
        )

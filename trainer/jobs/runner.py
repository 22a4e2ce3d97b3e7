"""The loop that takes jobs from the queue and lets them take turns."""

import logging
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from trainer.jobs import building, games, live, mining, upkeep
from trainer.jobs.steps import Steps
from trainer.store import demonstrations, jobs
from trainer.store.folder import DataFolder
from trainer.store.jobs import Job, JobKind, Lane
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

_WORK: dict[JobKind, Callable[[DataFolder, Job], Steps]] = {
    JobKind.COMPUTER_MOVE: games.computer_move,
    JobKind.REVIEW: games.review,
    JobKind.MOMENT_PUZZLE: games.moment_puzzle,
    JobKind.BUILD_SET: building.build_set,
    JobKind.SWAP_ITEM: building.swap_item,
    JobKind.COPY_SET: building.copy_set,
    JobKind.SOLVE_POSITION: building.solve_position,
    JobKind.PAPER: building.paper,
    JobKind.MINE: mining.mine_mates,
    JobKind.BEGIN_ROUND: live.begin_round,
    JobKind.REPLY_TO_CLASS: live.reply_to_class,
    JobKind.EMPTY_LOG: upkeep.empty_log,
}
# Of processor time. A review keeps what it has found, and goes on at the next look.
LIMIT_SECONDS = 120
_REST_SECONDS = 0.02
_IDLE_SECONDS = 120
_SECONDS_BETWEEN_REPORTS = 0.5


@dataclass
class _Running:
    """A job that a runner has taken, and the time that it has had so far."""

    job: Job
    steps: Steps
    seconds_used: float = 0
    processor_seconds: float = 0
    reported_at: float = field(default_factory=time.monotonic)


class Runner:
    """Works on one lane's jobs. It begins by putting back any that an earlier runner of its number left."""

    def __init__(self, folder: DataFolder, lane: Lane, number: int) -> None:
        self._folder = folder
        self._lane = lane
        self._number = number
        self._running: list[_Running] = []
        jobs.put_back(folder.db, lane, number)

    def step(self) -> bool:
        """Take one step of the job that has had least time, and return whether there was any job.

        So a short job never waits for a long one to end.
        """
        if job := jobs.take_next(self._folder.db, self._lane, self._number):
            steps = _WORK[job.kind](self._folder, job)
            self._running.append(_Running(job, steps))
        if not self._running:
            return False
        current = min(self._running, key=lambda running: running.seconds_used)
        try:
            self._advance(current)
        except InputError as refusal:
            self._refuse(current, refusal.phrase)
        except sqlite3.OperationalError:
            # A full or locked disk ends this runner, and the next one starts the job again.
            raise
        except Exception:
            logging.getLogger("trainer").exception("Job %s failed", current.job.kind)
            self._refuse(current, _("Something went wrong on the server. Try again in a moment."))
        return True

    def _advance(self, current: _Running) -> None:
        """Take a job's next step. If that is its last, save its work and finish it."""
        db = self._folder.db
        started = time.monotonic()
        processor_before = time.process_time()
        try:
            done, total = next(current.steps)
        except StopIteration as end:
            save = end.value
            with db.writing():
                jobs.finish(db, current.job.id, save())
            self._running.remove(current)
            return
        now = time.monotonic()
        current.seconds_used += now - started
        current.processor_seconds += time.process_time() - processor_before
        if current.processor_seconds > LIMIT_SECONDS and current.job.kind is not JobKind.EMPTY_LOG:
            raise InputError(
                _("This takes over {limit} seconds. Ask for fewer puzzles at a time.", limit=LIMIT_SECONDS)
            )
        if current.job.teacher_id and now - current.reported_at > _SECONDS_BETWEEN_REPORTS:
            jobs.save_progress(db, current.job.id, done, total)
            current.reported_at = now

    def _refuse(self, current: _Running, cause: Phrase) -> None:
        jobs.finish(self._folder.db, current.job.id, refusal=cause)
        self._running.remove(current)


class DemonstrationsRunner:
    """Works on one lane's jobs in every demonstration, so that together they have one process for it."""

    def __init__(self, parent: Path, lane: Lane) -> None:
        self._parent = parent
        self._lane = lane
        self._runners: dict[Path, Runner] = {}

    def step(self) -> bool:
        """Take one step in each demonstration, and return whether any had a job."""
        self._runners = {path: self._runner_for(path) for path in demonstrations.listed(self._parent)}
        took_a_step = [runner.step() for runner in self._runners.values()]
        return any(took_a_step)

    def _runner_for(self, path: Path) -> Runner:
        return self._runners.get(path) or Runner(DataFolder(path), self._lane, 0)


def run_until_idle(runner: Runner | DemonstrationsRunner) -> None:
    """Take steps until there has been nothing to do for two minutes."""
    last_busy = time.monotonic()
    while time.monotonic() - last_busy < _IDLE_SECONDS:
        if runner.step():
            last_busy = time.monotonic()
        else:
            time.sleep(_REST_SECONDS)

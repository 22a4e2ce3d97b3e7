"""A bounded pool of processes for searches, so that no request thread runs a long one."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Collection, Hashable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from random import Random
from typing import Any, TypeVar

from trainer.engine.computer import THINKING_SECONDS, choose_move
from trainer.engine.position import Move, Position
from trainer.engine.search import Search, Unproved
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.making.goals import MATES
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import _

T = TypeVar("T")
_MOST_WORKERS = 4
_MOST_WAITING = 500
# Results that nobody comes back for are forgotten, oldest first.
_MOST_KEPT = 2000
# However long the queue, thinking ends about this long after a move was asked for.
_REPLY_SECONDS = 2.5
_LEAST_THOUGHT = 0.01


class Workers:
    def __init__(self) -> None:
        self._size = min(os.cpu_count() or 1, _MOST_WORKERS)
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._jobs: dict[Hashable, Future[Any]] = {}

    def poll(self, key: Hashable, job: Callable[..., T], *arguments: Any) -> T | None:
        """The job's result if it is ready. Starts it if it is new, or if its worker died."""
        with self._lock:
            future = self._jobs.get(key)
            if future is not None and not future.done():
                return None
            if future is not None:
                del self._jobs[key]
                with suppress(BrokenExecutor):
                    result: T = future.result()
                    return result
            if self._waiting() < _MOST_WAITING:
                self._jobs[key] = self._submit(job, *arguments)
            if len(self._jobs) > _MOST_KEPT:
                del self._jobs[next(iter(self._jobs))]
            return None

    def wait(self, seconds: float, job: Callable[..., T], *arguments: Any) -> T:
        """The job's result, for a person who has asked and is waiting."""
        with self._lock:
            future = self._submit(job, *arguments)
        try:
            return future.result(seconds)
        except (TimeoutError, BrokenExecutor):
            future.cancel()
            raise InputError(_("The computer is busy. Try again in a moment.")) from None

    def allowance(self) -> tuple[float, float]:
        """How long a move asked for now may be thought about, and when thinking must end. Less when busy."""
        with self._lock:
            share = min(1.0, self._size / (self._waiting() + 1))
        return THINKING_SECONDS * share, time.time() + _REPLY_SECONDS

    def close(self) -> None:
        with self._lock:
            if self._pool:
                self._pool.shutdown(cancel_futures=True)
            self._pool, self._jobs = None, {}

    def _waiting(self) -> int:
        return sum(not future.done() for future in self._jobs.values())

    def _submit(self, job: Callable[..., T], *arguments: Any) -> "Future[T]":
        if self._pool:
            # One dead worker breaks a whole executor, so a new one takes over.
            with suppress(BrokenExecutor):
                return self._pool.submit(job, *arguments)
            self._pool.shutdown(wait=False)
        self._pool = ProcessPoolExecutor(self._size, multiprocessing.get_context("spawn"), _begin_work)
        return self._pool.submit(job, *arguments)


def _begin_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        # Pages come before the computer's thinking.
        os.nice(12)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def think(position: Position, level: int, seed: str, seen: Collection[Position], seconds: float, end: float) -> Move:
    return choose_move(position, level, Random(seed), max(_LEAST_THOUGHT, min(seconds, end - time.time())), seen)


def solve_within(question: Puzzle, seconds: float) -> Puzzle:
    """A teacher's own position, solved. One that is too deep to prove in time is refused."""
    board, end = question.position.board, time.monotonic() + seconds
    if question.position.winner:
        raise InputError(_("The game is already over in this position."))
    if n := MATES.get(question.kind):
        try:
            Search(board, stop=lambda: time.monotonic() > end).winning_moves(question.position, n)
        except Unproved:
            raise InputError(_("This position takes too long to prove. Try it with fewer rings.")) from None
    return kind_of(question).solve(question, PuzzlePacks(board))

"""A limit on how long the making of puzzles may take. With none set, only counts of tries bound it."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Inside this block, a search for a puzzle gives up after so long, as if none fitted.

    It counts the thread's own processor time, so that a busy server finds what an idle one does.
    """
    deadline = min(_deadline.get(), time.thread_time() + seconds)
    token = _deadline.set(deadline)
    try:
        yield
    finally:
        _deadline.reset(token)


def tries(count: int) -> Iterator[int]:
    """Like `range`, but it ends early when the time is up."""
    for number in range(count):
        if time.thread_time() > _deadline.get():
            return
        yield number

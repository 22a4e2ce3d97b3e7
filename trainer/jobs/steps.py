"""The shape of a job.

A job is a generator. It yields its progress after each short step, so that jobs can take turns. At the end it returns
a function that stores its work, which is called in the transaction that marks the job finished. So a job that is
killed and run again still takes effect once.
"""

from collections.abc import Callable, Generator
from typing import Any

# How many steps are done, out of how many.
Progress = tuple[int, int]
# Its result is kept with the job, so it must suit JSON.
Save = Callable[[], Any]
Steps = Generator[Progress, None, Save]


def nothing_to_save() -> None:
    """Stand in for the saving function of a job that has nothing to store."""

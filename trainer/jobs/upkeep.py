"""Jobs that look after the data."""

import time

from trainer.jobs.steps import Steps, nothing_to_save
from trainer.store.accounts import erasing
from trainer.store.folder import DataFolder
from trainer.store.jobs import Job

_SECONDS_BETWEEN_TRIES = 0.2


def empty_log(folder: DataFolder, _job: Job) -> Steps:
    """Empty the database's log after an erasure, waiting for however long a reader needs its old pages."""
    while not erasing.try_to_empty_log(folder.db):
        time.sleep(_SECONDS_BETWEEN_TRIES)
        yield 0, 1
    return nothing_to_save

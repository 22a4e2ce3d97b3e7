"""What a running server does by itself: the daily backup, and forgetting old guesses and demonstrations."""

import itertools
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from trainer.actions.upkeep import check_and_back_up, forget_old_guesses, pack_older_backups
from trainer.store import demonstrations
from trainer.store.folder import DataFolder

_SECONDS_BETWEEN_ROUNDS = 60
_ROUNDS_BETWEEN_BACKUP_CHECKS = 30


@contextmanager
def chores(folder: DataFolder) -> Iterator[None]:
    stop = threading.Event()

    def keep_going() -> None:
        for round_number in itertools.count():
            if round_number % _ROUNDS_BETWEEN_BACKUP_CHECKS == 0:
                check_and_back_up(folder, time.time(), starting=round_number == 0)
                pack_older_backups(folder, stop.is_set)
            forget_old_guesses(folder, time.time())
            demonstrations.delete_ended(folder.path, time.time())
            if stop.wait(_SECONDS_BETWEEN_ROUNDS):
                return

    thread = threading.Thread(target=keep_going, name="chores")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()

"""One runner: `python -m trainer.jobs DATA LANE NUMBER [shared]`. The site starts it; nobody else needs to.

A shared runner's DATA is the folder of all demonstrations.
"""

import os
import signal
import sys
import threading
from pathlib import Path

from filelock import Timeout

from trainer.jobs.runner import DemonstrationsRunner, Runner, run_until_idle
from trainer.jobs.runners import runner_lock
from trainer.store.faults import StorageError
from trainer.store.folder import DataFolder
from trainer.store.jobs import Lane
from trainer.text.errors import InputError

# Pages come first, then the computer's moves, then teachers' long jobs.
_NICENESS = {Lane.PUPILS: 5, Lane.TEACHERS: 10}
_NICENESS_OF_DEMONSTRATIONS = 15


def _end_with_parent() -> None:
    # The parent holds the other end of standard input, and the system closes that however it dies.
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _give_way(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)


def main(data: str, lane_name: str, number: str, shared: str = "") -> None:
    """Run a lane's jobs until there have been none for a while, or the parent process ends."""
    lane = Lane(lane_name)
    # Ctrl-C reaches every process of a terminal, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        with runner_lock(Path(data), lane, int(number)).acquire(timeout=0.5):
            if shared:
                _give_way(_NICENESS_OF_DEMONSTRATIONS)
                run_until_idle(DemonstrationsRunner(Path(data), lane))
            else:
                _give_way(_NICENESS[lane])
                run_until_idle(Runner(DataFolder(Path(data)), lane, int(number)))
    except Timeout:
        # Another of the server's processes has started this runner too.
        pass
    except (InputError, StorageError) as error:
        sys.exit(f"Jobs cannot run just now: {error}")


if __name__ == "__main__":
    main(*sys.argv[1:])

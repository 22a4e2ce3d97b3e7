"""SIGKILL the server 50 times while 12 simulated pupils answer: `python -m tests.bench.kills`."""

import tempfile
from pathlib import Path

from tests.killing import kill_while_answering

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        count = kill_while_answering(Path(folder), kills=50, pupils=12)
    print(f"50 kills: all {count} acknowledged attempts are stored once, and the database passes its integrity check")

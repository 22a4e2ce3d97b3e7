"""SIGKILL 200 times, the whole server and one worker by turns, while 12 simulated pupils answer.

`python -m tests.bench.kills`
"""

import tempfile
from pathlib import Path

from tests.killing import kill_while_answering

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        count = kill_while_answering(Path(folder), kills=200, pupils=12)
    print(f"200 kills: all {count} acknowledged attempts are stored once, and the database passes its integrity check")

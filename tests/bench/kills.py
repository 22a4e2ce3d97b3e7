"""SIGKILL 200 times, the whole server and one worker by turns, while 12 simulated pupils answer.

`python -m tests.bench.kills`. With the argument `recall`, they play Star Hops through 50 kills.
"""

import sys
import tempfile
from pathlib import Path

from tests.killing import kill_while_answering, kill_while_recalling

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        if "recall" in sys.argv:
            count = kill_while_recalling(Path(folder), kills=50, pupils=12)
        else:
            count = kill_while_answering(Path(folder), kills=200, pupils=12)
    print(f"All {count} acknowledged attempts are stored once")

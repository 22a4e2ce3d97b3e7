"""Finding mates for a teacher's own board."""

import time

from filelock import FileLock, Timeout

from trainer.engine.board import board_of
from trainer.jobs.steps import Steps, nothing_to_save
from trainer.puzzles.making.mining import grow_packs
from trainer.store.folder import DataFolder
from trainer.store.jobs import Job
from trainer.text.errors import InputError
from trainer.text.translation import _

# How many more of each kind one press looks for.
_MORE_A_PRESS = {"mate-2": 80, "mate-3": 20}
# Of processor time, and less than any job may have. What is found by then is kept.
_SECONDS = 90


def mine_mates(folder: DataFolder, job: Job) -> Steps:
    """Add to a board's packs of mates in 2 and 3, a game at a step."""
    board = board_of(job.arguments["board"])
    packs = folder.packs(board)
    before = {kind: len(packs.pack(kind)) for kind in _MORE_A_PRESS}
    wanted = {kind: before[kind] + more for kind, more in _MORE_A_PRESS.items()}
    deadline = time.process_time() + _SECONDS
    try:
        with FileLock(folder.path / f"mining-{board.fingerprint}.lock", timeout=0):
            for size in grow_packs(board, folder.packs_folder, wanted, seed=0, play_each=map):
                yield size - sum(before.values()), sum(_MORE_A_PRESS.values())
                if time.process_time() > deadline:
                    break
    except Timeout:
        raise InputError(_("Mates are being found for this board already.")) from None
    return nothing_to_save

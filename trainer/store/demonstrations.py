"""The data folders of demonstration classes. Each has a database of its own, which no backup or figure reads.

A folder is named by the time at which it was opened, and by a secret.
"""

import secrets
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from trainer.paths import DATABASE
from trainer.store.faults import storage_errors
from trainer.text.errors import InputError
from trainer.text.translation import _

MOST_AT_ONCE = 30
LIFE_HOURS = 2
MOST_BYTES = 20_000_000
# How long one sample is copied from. Its term then still ends today.
SAMPLE_SECONDS = 6 * 3600
# When there are too many, one that is this old makes way.
_SAFE_SECONDS = 20 * 60

TOO_MANY = _("Too many demonstration classes are open just now. Try again in a few minutes.")


def parent_of_all(data: Path) -> Path:
    """The folder that holds a school's demonstrations."""
    return data / "demonstrations"


def listed(parent: Path) -> list[Path]:
    """List the demonstrations' folders, oldest first."""
    return sorted(parent.glob("[0-9]*-*"), key=_opened_at)


def _opened_at(path: Path) -> int:
    return int(path.name.partition("-")[0])


def is_alive(path: Path, now: float) -> bool:
    """Whether a demonstration exists, and is within its time and its size."""
    try:
        size = sum(file.stat().st_size for file in path.glob(f"{DATABASE}*"))
    except FileNotFoundError:
        return False
    return 0 < size <= MOST_BYTES and abs(now - _opened_at(path)) < LIFE_HOURS * 3600


def add(data: Path, now: float, sample_name: str, build_sample: Callable[[Path], None]) -> Path:
    """Copy a sample into a new folder, and return that. The sample is built first if it is not there yet."""
    parent = parent_of_all(data)
    with storage_errors(data):
        parent.mkdir(exist_ok=True)
        with FileLock(parent / "adding.lock"):
            _make_room(data, now)
            sample = parent / f"sample-{sample_name}.db"
            part = parent / "part"
            delete(part)
            if not sample.exists():
                build_sample(part)
                _delete_old_samples(parent, sample)
                (part / DATABASE).replace(sample)
            part.mkdir(exist_ok=True)
            shutil.copy(sample, part / DATABASE)
            return part.rename(parent / f"{now:.0f}-{secrets.token_hex(16)}")


def _make_room(data: Path, now: float) -> None:
    delete_ended(data, now)
    others = listed(parent_of_all(data))
    if len(others) < MOST_AT_ONCE:
        return
    if now - _opened_at(others[0]) < _SAFE_SECONDS:
        raise InputError(TOO_MANY)
    delete(others[0])


def _delete_old_samples(parent: Path, newest: Path) -> None:
    """Keep only the samples of the same period, in other languages."""
    period = newest.name.rpartition("-")[0]
    for sample in parent.glob("sample-*.db"):
        if not sample.name.startswith(period):
            sample.unlink()


def delete(path: Path) -> None:
    """Delete a demonstration. Windows keeps a file that is still open, and a later sweep gets it."""
    shutil.rmtree(path, ignore_errors=True)


def delete_ended(data: Path, now: float) -> None:
    """Delete the demonstrations that are past their time or their size."""
    for path in listed(parent_of_all(data)):
        if not is_alive(path, now):
            delete(path)


def delete_all(data: Path) -> None:
    """Delete every demonstration."""
    for path in listed(parent_of_all(data)):
        delete(path)

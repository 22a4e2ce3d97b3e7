"""Packing older backups, which are far smaller so. A packed one is an ordinary `.xz` file."""

import lzma
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from trainer.text.errors import InputError
from trainer.text.translation import _

SUFFIX = ".xz"
# Higher ones take several times as long, and gain little.
_PRESET = 1


def packed_path(backup: Path) -> Path:
    """Where a backup is once it has been packed."""
    return backup.with_name(backup.name + SUFFIX)


def pack(backup: Path) -> None:
    """Replace a backup with a packed one. The plain one goes only once the other is safely on the disk."""
    handle, name = tempfile.mkstemp(dir=backup.parent, prefix=backup.name, suffix=".part")
    part = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            with backup.open("rb") as plain, lzma.open(file, "wb", preset=_PRESET) as packed:
                shutil.copyfileobj(plain, packed)
            file.flush()
            os.fsync(handle)
        # Its time says when the backup was made.
        shutil.copystat(backup, part)
        part.replace(packed_path(backup))
    finally:
        part.unlink(missing_ok=True)
    backup.unlink()


@contextmanager
def unpacked(backup: Path) -> Iterator[Path]:
    """Give a backup as a plain file: itself, or a temporary copy if it is packed."""
    if backup.suffix != SUFFIX or not backup.is_file():
        yield backup
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / backup.stem
        try:
            with lzma.open(backup) as packed, copy.open("wb") as plain:
                shutil.copyfileobj(packed, plain)
        except (lzma.LZMAError, EOFError):
            raise InputError(_("{file} is damaged, or is not a backup.", file=str(backup))) from None
        shutil.copystat(backup, copy)
        yield copy

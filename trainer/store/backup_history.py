"""Which automatic backups there are, in the order in which they were made, and which to let go.

Dates decide nothing here: one start with a wrong clock would make every backup look old.
"""

from contextlib import suppress
from datetime import date
from pathlib import Path

KEEP = {"daily": 14, "upgrade": 3}
# No automatic backup outlives this many later daily ones, which lets a teacher say when erased data is gone.
KEEP_DAYS = 30
_ORDER = "backup-order.txt"


def _names_in_order(folder: Path) -> list[str]:
    """Oldest first, with some that have since been deleted. Those that were never listed go by their dates."""
    order = folder / _ORDER
    listed = order.read_text(encoding="utf-8", errors="replace").split() if order.exists() else []
    present = [path.name for kind in KEEP for path in (folder / "backups").glob(f"{kind}-????-??-??*.db")]
    unlisted = sorted(set(present) - set(listed), key=lambda name: name.partition("-")[2])
    return unlisted + listed


def _present(folder: Path, kind: str = "") -> list[Path]:
    paths = (folder / "backups" / Path(name).name for name in _names_in_order(folder) if name.startswith(kind))
    return [path for path in paths if path.is_file()]


def latest_backup(folder: Path) -> Path | None:
    return next(reversed(_present(folder)), None)


def latest_daily(folder: Path) -> date | None:
    for path in reversed(_present(folder, "daily")):
        with suppress(ValueError):
            return date.fromisoformat(path.stem.removeprefix("daily-"))
    return None


def add_and_prune(folder: Path, newest: Path) -> None:
    """Only once there is a fresh copy may old ones go."""
    names = [name for name in _names_in_order(folder) if name != newest.name] + [newest.name]
    dailies = [name for name in names if name.startswith("daily")]
    first_kept = names.index(dailies[-KEEP_DAYS]) if len(dailies) >= KEEP_DAYS else 0
    kept = names[first_kept:]
    written = folder / f"{_ORDER}.part"
    written.write_text("\n".join(kept) + "\n", encoding="utf-8")
    written.replace(folder / _ORDER)
    for kind, count in KEEP.items():
        paths = _present(folder, kind)
        for path in paths:
            if path not in paths[-count:] or path.name not in kept:
                path.unlink()

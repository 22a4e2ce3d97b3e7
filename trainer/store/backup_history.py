"""Which automatic backups there are, in the order in which they were made, and which to let go.

Dates decide nothing here: one start with a wrong clock would make every backup look old.
"""

from contextlib import suppress
from datetime import date
from pathlib import Path

from trainer.store import packing

KEEP = {"daily": 14, "upgrade": 3}
# No automatic backup outlives this many later daily ones, which lets a teacher say when erased data is gone.
KEEP_DAYS = 30
_ORDER = "backup-order.txt"


def _names_in_order(folder: Path) -> list[str]:
    """The backups' names, oldest first, with some that have since been deleted.

    Those that were never listed come first, in the order of their dates.
    """
    order_file = folder / _ORDER
    listed = []
    if order_file.exists():
        listed = order_file.read_text(encoding="utf-8", errors="replace").split()
    present: set[str] = set()
    for kind in KEEP:
        for ending in (".db", f".db{packing.SUFFIX}"):
            present.update(map(_listed_name, (folder / "backups").glob(f"{kind}-????-??-??*{ending}")))
    unlisted = sorted(present - set(listed), key=_date_in_name)
    return unlisted + listed


def _listed_name(path: Path) -> str:
    """A backup's name in the list, which packing does not change."""
    return path.name.removesuffix(packing.SUFFIX)


def _date_in_name(name: str) -> str:
    return name.partition("-")[2]


def _present(folder: Path, kind: str = "") -> list[Path]:
    """The backups that exist, of one kind or of all, oldest first."""
    names = [name for name in _names_in_order(folder) if name.startswith(kind)]
    present = []
    for name in names:
        path = folder / "backups" / Path(name).name
        if path.is_file():
            present.append(path)
        elif packing.packed_path(path).is_file():
            present.append(packing.packed_path(path))
    return present


def due_for_packing(folder: Path) -> list[Path]:
    """The plain daily backups but the latest. That one, and those from before an upgrade, stay ready to open."""
    return [path for path in _present(folder, "daily")[:-1] if path.suffix != packing.SUFFIX]


def latest_backup(folder: Path) -> Path | None:
    """The automatic backup that was made last, if there is any."""
    backups = _present(folder)
    if not backups:
        return None
    return backups[-1]


def latest_daily(folder: Path) -> date | None:
    """The date in the name of the daily backup that was made last, if there is any."""
    for path in reversed(_present(folder, "daily")):
        with suppress(ValueError):
            return date.fromisoformat(_date_in_name(_listed_name(path)).removesuffix(".db"))
    return None


def add_and_prune(folder: Path, newest: Path) -> None:
    """List a new backup, and delete those that are too old or too many. Old ones go only once there is a fresh one."""
    names = [name for name in _names_in_order(folder) if name != newest.name]
    names.append(newest.name)
    young_enough = _without_too_old(names)
    _write_order(folder, young_enough)
    for kind, count in KEEP.items():
        paths = _present(folder, kind)
        for path in paths:
            if path not in paths[-count:] or _listed_name(path) not in young_enough:
                path.unlink()
                # A kill during packing can leave both.
                packing.packed_path(path).unlink(missing_ok=True)


def _without_too_old(names: list[str]) -> list[str]:
    """The names from the oldest of the latest `KEEP_DAYS` daily backups onwards."""
    dailies = [name for name in names if name.startswith("daily")]
    if len(dailies) < KEEP_DAYS:
        return names
    first_kept = names.index(dailies[-KEEP_DAYS])
    return names[first_kept:]


def _write_order(folder: Path, names: list[str]) -> None:
    part = folder / f"{_ORDER}.part"
    part.write_text("\n".join(names) + "\n", encoding="utf-8")
    part.replace(folder / _ORDER)

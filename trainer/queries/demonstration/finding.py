"""Which demonstrations there are."""

from pathlib import Path

from trainer.school.administration import Switch
from trainer.store import demonstrations, settings
from trainer.store.folder import DataFolder


def offers_demonstration(school: DataFolder) -> bool:
    """Whether anyone may open a demonstration class at this school."""
    return settings.is_on(school.db, Switch.DEMONSTRATIONS)


def open_demonstrations(school: DataFolder, now: float) -> dict[str, Path]:
    """Return the folders of the demonstrations that can still be used, by name."""
    if not offers_demonstration(school):
        return {}
    paths = demonstrations.listed(demonstrations.parent_of_all(school.path))
    return {path.name: path for path in paths if demonstrations.is_alive(path, now)}

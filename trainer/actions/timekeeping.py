"""What happens because time passes, with nobody asking."""

from trainer.actions.downtime import give_back_downtime
from trainer.store import matches, settings
from trainer.store.connection import Db


def keep_time(db: Db, now: float) -> bool:
    """Returns whether anything is still being timed."""
    if not matches.any_clock_runs(db, min(now, settings.alive_at(db))):
        return False
    give_back_downtime(db, now)
    return True

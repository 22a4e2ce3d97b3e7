"""Time while the server was down or asleep is charged to nobody."""

from trainer.store import settings
from trainer.store.connection import Db
from trainer.store.live import activities
from trainer.store.play import matches

_SECONDS_BETWEEN_BEATS = 2
# A longer silence means that no process was running.
_LONGEST_SILENCE = 6


def give_back_downtime(db: Db, now: float) -> None:
    """Call it before a clock is charged. While any clock runs, the timekeeper calls it every second."""
    if 0 <= now - settings.alive_at(db) < _SECONDS_BETWEEN_BEATS:
        return
    with db.writing():
        alive_at = settings.alive_at(db)
        if now - alive_at > _LONGEST_SILENCE:
            matches.give_time_back(db, alive_at, now)
            for activity in activities.running(db):
                if activity.deadline and not activity.is_forgotten(now):
                    activities.change(
                        db, activity, deadline=activity.deadline + now - max(alive_at, activity.touched_at)
                    )
        settings.save_alive_at(db, now)

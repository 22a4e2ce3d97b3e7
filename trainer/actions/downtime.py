"""Time while the server was down or asleep is charged to nobody."""

from trainer.store import settings
from trainer.store.connection import Db
from trainer.store.live import activities
from trainer.store.play import matches

_SECONDS_BETWEEN_BEATS = 2
# A longer silence means that no process was running.
_LONGEST_SILENCE = 6
# A request's time may be this far behind. One that is further behind shows that the clock was set back.
_SLOWEST_REQUEST = 60


def give_back_downtime(db: Db, now: float) -> None:
    """Put every clock and deadline back by the time for which no server ran, and note that one runs now.

    Call it before a clock is charged. While any clock runs, the timekeeper calls it every second.
    """
    if 0 <= now - settings.alive_at(db) < _SECONDS_BETWEEN_BEATS:
        return
    with db.writing():
        alive_at = settings.alive_at(db)
        if now - alive_at > _LONGEST_SILENCE:
            matches.give_time_back(db, alive_at, now)
            _extend_deadlines(db, alive_at, now)
        if alive_at - now > _SLOWEST_REQUEST:
            _follow_clock_back(db, alive_at - now, now)
        settings.save_alive_at(db, now)


def _follow_clock_back(db: Db, seconds: float, now: float) -> None:
    """The server's clock was set back, so move what was timed by the old one back too."""
    matches.move_turns_back(db, seconds, begun_after=now + _SLOWEST_REQUEST)
    for activity in activities.running(db):
        if activity.deadline and activity.touched_at > now + _SLOWEST_REQUEST:
            activities.change(
                db, activity, deadline=activity.deadline - seconds, touched_at=activity.touched_at - seconds
            )


def _extend_deadlines(db: Db, alive_at: float, now: float) -> None:
    for activity in activities.running(db):
        if activity.deadline and not activity.is_forgotten(now):
            down_since = max(alive_at, activity.touched_at)
            activities.change(db, activity, deadline=activity.deadline + now - down_since)

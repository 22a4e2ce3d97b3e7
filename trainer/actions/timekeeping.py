"""What happens because time passes, with nobody asking."""

from trainer.actions.downtime import give_back_downtime
from trainer.actions.live.activities import end_activity
from trainer.actions.live.rounds import reveal
from trainer.actions.live.tournament import give_walkovers, pair_free_players
from trainer.school.activity import FORGOTTEN_SECONDS, Activity, ActivityKind
from trainer.store import settings
from trainer.store.connection import Db
from trainer.store.live import activities
from trainer.store.play import matches


def keep_time(db: Db, now: float) -> bool:
    """End the questions and activities whose time is up, give walkovers, and pair free players.

    Returns whether anything is still being timed.
    """
    running = activities.running(db)
    has_deadline = any(activity.deadline for activity in running)
    if has_deadline or _any_clock_ran(db, now):
        give_back_downtime(db, now)
    elif not running:
        return False
    for activity in activities.running(db):
        if activity.is_forgotten(now) or activity.seconds_left(now) == 0:
            _time_is_up(db, activity, now)
        elif activity.kind is ActivityKind.TOURNAMENT:
            give_walkovers(db, activity, now)
            pair_free_players(db, activity, now)
    return True


def _any_clock_ran(db: Db, now: float) -> bool:
    """Whether any match's clock was running when a server was last alive."""
    last_alive_at = min(now, settings.alive_at(db))
    return matches.any_clock_runs(db, last_alive_at)


def _time_is_up(db: Db, activity: Activity, now: float) -> None:
    with db.writing():
        # The teacher, or another process, may have been quicker.
        if activities.find(db, activity.id) != activity:
            return
        if activity.kind is ActivityKind.ROUND and not activity.is_forgotten(now):
            reveal(db, activity, now)
        else:
            forgotten_at = max(activity.touched_at, activity.deadline or 0) + FORGOTTEN_SECONDS
            end_activity(db, activity, min(now, forgotten_at))

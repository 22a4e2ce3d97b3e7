"""Beginning, joining and ending a live activity of any kind."""

from collections import Counter
from contextlib import suppress
from typing import Any

from trainer.access.ownership import or_404, own_class
from trainer.access.visitor import Visitor
from trainer.actions.once import acts_once
from trainer.school.activity import Activity, ActivityKind, Phase
from trainer.school.wall import wall_form
from trainer.store import events
from trainer.store.connection import Db
from trainer.store.faults import StorageError
from trainer.store.live import activities, class_answers
from trainer.store.play import game_lists


def begin_activity(db: Db, class_id: int, kind: ActivityKind, now: float, **columns: Any) -> Activity:
    """Begin an activity, and call the class to it. It takes the place of one that is still running."""
    end_running_activity(db, class_id, now)
    activity_id = activities.add(db, class_id, kind, now, **columns)
    events.announce(db, events.live_topic(class_id))
    events.announce(db, events.calls_topic(class_id))
    return or_404(activities.find(db, activity_id))


def end_running_activity(db: Db, class_id: int, now: float) -> None:
    """End whatever a class is doing, if it is doing anything."""
    activity = activities.newest(db, class_id)
    if activity:
        end_activity(db, activity, now)


def end_activity(db: Db, activity: Activity, now: float) -> None:
    """End an activity unless it is over already, and tell every page that shows it or one of its games."""
    if activity.has_ended:
        return
    activities.close_question(db, activity)
    activities.change(db, activity, phase=Phase.ENDED, touched_at=now, deadline=None)
    events.announce(db, events.calls_topic(activity.class_id))
    for game in game_lists.of_tournament(db, activity.id):
        events.announce(db, events.game_topic(game.key))


def join(db: Db, activity: Activity, learner_id: int, now: float) -> None:
    """Put a pupil who has not yet joined in the smallest team."""
    # Mostly they have joined, and finding that out takes no lock.
    if activities.team_of(db, activity.id, learner_id) is not None:
        return
    with db.writing():
        joined = activities.participants(db, activity.id)
        if learner_id in joined:
            return
        sizes = Counter(participant.team for participant in joined.values())
        smallest = min(range(activity.teams), key=lambda team: sizes[team])
        activities.put_in_team(db, activity.id, learner_id, smallest, now)


def ensure_joined(visitor: Visitor, activity: Activity) -> int | None:
    """Add the visitor to an activity that is still running, and return their team if they have one."""
    if not activity.has_ended:
        # A page must still open with a full disk.
        with suppress(StorageError):
            join(visitor.db, activity, visitor.learner_id, visitor.now)
    return activities.team_of(visitor.db, activity.id, visitor.learner_id)


@acts_once
def hide_sum(visitor: Visitor, class_id: int, typed: str | None) -> None:
    """Take a sum off every wall of the class. With None, all hidden sums are shown again."""
    db = visitor.db
    school_class = own_class(visitor, class_id)
    if typed is None:
        class_answers.show_all_sums(db, school_class.id)
    else:
        form = or_404(wall_form(typed))
        class_answers.hide_sum(db, school_class.id, str(form))
    activity = activities.newest(db, school_class.id)
    if activity:
        events.announce(db, events.activity_topic(activity.id))

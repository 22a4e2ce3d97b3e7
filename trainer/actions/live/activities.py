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
    """It takes the place of one that is still running."""
    for earlier in activities.of_class(db, class_id, 1):
        end_activity(db, earlier, now)
    activity = or_404(activities.find(db, activities.add(db, class_id, kind, now, **columns)))
    events.announce(db, events.live_topic(class_id))
    events.announce(db, events.calls_topic(class_id))
    return activity


def end_activity(db: Db, activity: Activity, now: float) -> None:
    if not activity.has_ended:
        activities.close_question(db, activity)
        activities.change(db, activity, phase=Phase.ENDED, touched_at=now, deadline=None)
        events.announce(db, events.calls_topic(activity.class_id))
        for game in game_lists.of_tournament(db, activity.id):
            events.announce(db, events.game_topic(game.key))


def join(db: Db, activity: Activity, learner_id: int, now: float) -> None:
    """A latecomer joins the smallest team."""
    if activities.team_of(db, activity.id, learner_id) is None:
        with db.writing():
            joined = activities.participants(db, activity.id)
            sizes = Counter(one.team for one in joined.values())
            if learner_id not in joined:
                activities.put_in_team(
                    db, activity.id, learner_id, min(range(activity.teams), key=sizes.__getitem__), now
                )


def ensure_joined(visitor: Visitor, activity: Activity) -> int | None:
    """Returns the pupil's team."""
    if not activity.has_ended:
        # A page must still open with a full disk.
        with suppress(StorageError):
            join(visitor.db, activity, visitor.learner_id, visitor.now)
    return activities.team_of(visitor.db, activity.id, visitor.learner_id)


@acts_once
def hide_sum(visitor: Visitor, class_id: int, stated: str | None) -> None:
    """From every wall of the class. With None, all are shown again."""
    db, school_class = visitor.db, own_class(visitor, class_id)
    if stated is None:
        class_answers.show_all_sums(db, school_class.id)
    else:
        class_answers.hide_sum(db, school_class.id, str(or_404(wall_form(stated))))
    for activity in activities.of_class(db, school_class.id, 1):
        events.announce(db, events.activity_topic(activity.id))

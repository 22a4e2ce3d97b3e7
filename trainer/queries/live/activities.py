"""Finding a class's live activity."""

from trainer.access.ownership import NotFound, NotLoggedIn, or_404
from trainer.access.visitor import Visitor
from trainer.school.activity import Activity
from trainer.school.assignment import Assignment
from trainer.school.people import Learner
from trainer.store.accounts import learners
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.store.live import activities

# For this long after its end, a pupil's page still shows how it went.
_AFTERGLOW_SECONDS = 600
_LISTED = 8


def running_in(db: Db, class_id: int, now: float) -> Activity | None:
    activity = next(iter(activities.of_class(db, class_id, 1)), None)
    return activity if activity and not activity.has_ended and not activity.is_forgotten(now) else None


def latest_in(db: Db, class_id: int) -> list[Activity]:
    return activities.of_class(db, class_id, _LISTED)


def for_pupil(visitor: Visitor) -> Activity | None:
    """The one that is running, or has only just ended."""
    pupil = visitor.learner
    if pupil is None or pupil.class_id is None or not pupil.gets_sets:
        return None
    activity = next(iter(activities.of_class(visitor.db, pupil.class_id, 1)), None)
    if activity is None or activity.is_forgotten(visitor.now):
        return None
    return None if activity.has_ended and visitor.now - activity.touched_at > _AFTERGLOW_SECONDS else activity


def of_own_class(visitor: Visitor, activity_id: int) -> Activity:
    """For a pupil. It may have ended long ago: an answer from a page that was left open is kept."""
    if visitor.learner is None or visitor.learner.class_id is None:
        raise NotLoggedIn
    activity = or_404(activities.find(visitor.db, activity_id))
    if (
        activity.class_id != visitor.learner.class_id
        and activities.team_of(visitor.db, activity_id, visitor.learner_id) is None
    ):
        raise NotFound
    return activity


def arrivals(db: Db, activity: Activity) -> list[Learner]:
    joined = activities.participants(db, activity.id)
    return [pupil for pupil in learners.of_class(db, activity.class_id) if pupil.id in joined]


def sets_for_rounds(db: Db, class_id: int) -> list[Assignment]:
    return assignments.with_puzzles(db, class_id)

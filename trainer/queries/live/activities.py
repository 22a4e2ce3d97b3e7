"""Finding a class's live activity."""

from trainer.access.ownership import NotFound, NotLoggedIn, or_404
from trainer.access.visitor import Visitor
from trainer.school.activity import Activity
from trainer.school.assignment import Assignment
from trainer.school.people import Learner, SchoolClass
from trainer.store.accounts import learners
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.store.live import activities

# For this long after its end, a pupil's page still shows how it went.
_AFTERGLOW_SECONDS = 600
_LISTED = 8


def running_in(db: Db, class_id: int, now: float) -> Activity | None:
    """The activity that a class is doing now, if there is one."""
    activity = activities.newest(db, class_id)
    if activity is None or activity.has_ended or activity.is_forgotten(now):
        return None
    return activity


def for_projector(visitor: Visitor, school_class: SchoolClass) -> Activity | None:
    """The activity that a teacher's class is doing now, if there is one."""
    return running_in(visitor.db, school_class.id, visitor.now)


def latest_in(visitor: Visitor, school_class: SchoolClass) -> list[Activity]:
    """A class's last few activities, newest first."""
    return activities.of_class(visitor.db, school_class.id, _LISTED)


def for_pupil(visitor: Visitor) -> Activity | None:
    """The activity that the visitor's class is doing, or has only just ended."""
    pupil = visitor.learner
    if pupil is None or pupil.class_id is None or not pupil.gets_sets:
        return None
    activity = activities.newest(visitor.db, pupil.class_id)
    if activity is None or activity.is_forgotten(visitor.now):
        return None
    if activity.has_ended and visitor.now - activity.touched_at > _AFTERGLOW_SECONDS:
        return None
    return activity


def of_own_class(visitor: Visitor, activity_id: int) -> Activity:
    """An activity of the pupil's class, or one that they joined before they were moved.

    It may have ended long ago: an answer from a page that was left open is kept.
    """
    if visitor.learner is None or visitor.learner.class_id is None:
        raise NotLoggedIn
    activity = or_404(activities.find(visitor.db, activity_id))
    if activity.class_id == visitor.learner.class_id:
        return activity
    if activities.team_of(visitor.db, activity_id, visitor.learner_id) is None:
        raise NotFound
    return activity


def arrivals(db: Db, activity: Activity) -> list[Learner]:
    """The pupils who have joined an activity, in the order of the class list."""
    joined = activities.participants(db, activity.id)
    return [pupil for pupil in learners.of_class(db, activity.class_id) if pupil.id in joined]


def sets_for_rounds(visitor: Visitor, school_class: SchoolClass) -> list[Assignment]:
    """The class's sets from which a round can be made."""
    return assignments.with_puzzles(visitor.db, school_class.id)

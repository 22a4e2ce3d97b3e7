"""Look-up and ownership in one step. What belongs to someone else does not exist."""

from typing import TypeVar

from trainer.access.visitor import Visitor
from trainer.games.guided import StoredGame
from trainer.learning.history import StoredWork
from trainer.learning.places import LivePlace
from trainer.school.activity import Activity
from trainer.school.administration import Account
from trainer.school.assignment import Assignment, AssignmentKind, Item
from trainer.school.people import Learner, SavedBoard, SchoolClass
from trainer.store import jobs
from trainer.store.accounts import admins, learners
from trainer.store.assignments import assignments
from trainer.store.classes import boards, classes
from trainer.store.connection import Db
from trainer.store.jobs import Job
from trainer.store.learn import works
from trainer.store.live import activities
from trainer.store.play import games
from trainer.text.errors import InputError
from trainer.text.translation import _

T = TypeVar("T")


class NotFound(Exception):
    """There is no such thing, or it is someone else's."""


class UsedInvitation(NotFound):
    """The invitation to a game has been taken up by someone else."""


class NotLoggedIn(Exception):
    """This is for a teacher or for a pupil of a class, and the visitor is not one."""


def or_404(thing: T | None) -> T:
    if thing is None:
        raise NotFound
    return thing


def teacher_id(visitor: Visitor) -> int:
    if visitor.teacher_id is None:
        raise NotLoggedIn
    return visitor.teacher_id


def account_in_use(db: Db, account_id: int) -> Account:
    """Return a teacher's account. A closed one is refused."""
    account = admins.open_account(db, account_id)
    if account is None:
        raise InputError(_("This account has been closed."))
    return account


def own_class(visitor: Visitor, class_id: int | None) -> SchoolClass:
    school_class = or_404(classes.find(visitor.db, or_404(class_id)))
    if school_class.teacher_id != teacher_id(visitor) and visitor.teacher_id not in classes.teacher_ids(
        visitor.db, school_class.id
    ):
        raise NotFound
    return school_class


def own_pupil(visitor: Visitor, pupil_id: int | None) -> tuple[Learner, SchoolClass]:
    pupil = or_404(learners.as_listed(visitor.db, or_404(pupil_id)))
    return pupil, own_class(visitor, pupil.class_id)


def own_assignment(visitor: Visitor, assignment_id: int | None) -> tuple[Assignment, SchoolClass]:
    assignment = or_404(assignments.find(visitor.db, or_404(assignment_id)))
    return assignment, own_class(visitor, assignment.class_id)


def own_set(visitor: Visitor, set_id: int | None) -> tuple[Assignment, SchoolClass]:
    assignment, school_class = own_assignment(visitor, set_id)
    if assignment.kind is not AssignmentKind.SET:
        raise NotFound
    return assignment, school_class


def own_item(visitor: Visitor, set_id: int, item_id: int) -> tuple[Item, Assignment, SchoolClass]:
    assignment, school_class = own_set(visitor, set_id)
    return or_404(assignments.item(visitor.db, set_id, item_id)), assignment, school_class


def own_activity(visitor: Visitor, activity_id: int) -> tuple[Activity, SchoolClass]:
    activity = or_404(activities.find(visitor.db, activity_id))
    return activity, own_class(visitor, activity.class_id)


def own_board(visitor: Visitor, board_id: int) -> SavedBoard:
    for board in boards.of_teacher(visitor.db, teacher_id(visitor)):
        if board.id == board_id:
            return board
    raise NotFound


def own_work(visitor: Visitor, work_id: int) -> StoredWork:
    work = or_404(works.by_id(visitor.db, work_id))
    if work.learner_id != visitor.learner_id:
        raise NotFound
    place = work.place
    if isinstance(place, LivePlace) and activities.is_open(visitor.db, place.activity_id, place.number):
        raise InputError(_("This opens once the teacher has revealed the answer."))
    return work


def own_game(visitor: Visitor, key: str) -> StoredGame:
    """Both players of a match can use the address of its invitation."""
    stored = games.find(visitor.db, key)
    if stored and stored.learner_id == visitor.learner_id:
        return stored
    return or_404(games.find(visitor.db, or_404(games.key_in_match(visitor.db, key, visitor.learner_id))))


def own_job(visitor: Visitor, job_id: int | None) -> Job:
    job = or_404(jobs.find(visitor.db, or_404(job_id)))
    as_teacher = job.teacher_id is not None and job.teacher_id == visitor.teacher_id
    if not as_teacher and job.learner_id != visitor.learner_id:
        raise NotFound
    return job

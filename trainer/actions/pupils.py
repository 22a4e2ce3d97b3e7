"""Renaming, moving, archiving and erasing a pupil, and replacing their card."""

from trainer.access.ownership import own_class, own_pupil
from trainer.access.visitor import Visitor
from trainer.actions.classes import check_room_in_class
from trainer.actions.once import acts_once
from trainer.school.people import Learner
from trainer.store import erasing, events, jobs, learners, logins, works
from trainer.store.backup_history import KEEP_DAYS
from trainer.store.connection import Db
from trainer.store.jobs import JobKind
from trainer.text.errors import InputError
from trainer.text.translation import _

# How many more daily backups an erased pupil's data can outlast.
BACKUP_DAYS = KEEP_DAYS


def _announce(db: Db, pupil: Learner, *class_ids: int) -> None:
    """To every grid that shows the pupil, also those of a class that they have left."""
    for class_id in class_ids:
        events.announce(db, events.class_topic(class_id))
    for set_id in works.sets_begun_by(db, pupil.id):
        events.announce(db, events.set_topic(set_id))


@acts_once
def save_pupil(visitor: Visitor, pupil_id: int, name: str, class_id: int | None) -> None:
    pupil, group = own_pupil(visitor, pupil_id)
    target = own_class(visitor, class_id)
    if target != group:
        check_room_in_class(visitor.db, target.id, 1)
    learners.change(visitor.db, pupil.id, name=name, class_id=target.id)
    _announce(visitor.db, pupil, group.id, target.id)


@acts_once
def archive_pupil(visitor: Visitor, pupil_id: int, archived: bool) -> None:
    pupil, group = own_pupil(visitor, pupil_id)
    learners.change(visitor.db, pupil.id, archived=archived)
    _announce(visitor.db, pupil, group.id)


@acts_once
def replace_card(visitor: Visitor, pupil_id: int) -> int:
    """The old code stops working, and every browser that used it is logged out. Returns the class's id."""
    pupil, group = own_pupil(visitor, pupil_id)
    learners.replace_code(visitor.db, pupil.id)
    logins.end_all_of_learner(visitor.db, pupil.id)
    return group.id


def erase_pupil(visitor: Visitor, pupil_id: int, sure: bool) -> tuple[int, bool]:
    """Returns the class's id, and whether the last trace is gone already. If not, a job sees to it."""
    class_id = _delete_pupil(visitor, pupil_id, sure)
    return class_id, erasing.try_to_empty_log(visitor.db)


@acts_once
def _delete_pupil(visitor: Visitor, pupil_id: int, sure: bool) -> int:
    pupil, group = own_pupil(visitor, pupil_id)
    if not sure:
        raise InputError(_("Tick the box to confirm. Nothing has been erased."))
    _announce(visitor.db, pupil, group.id)
    learners.delete(visitor.db, pupil.id)
    # In this transaction, so that not even a crash leaves the name in the log.
    jobs.add(visitor.db, JobKind.EMPTY_LOG, {})
    return group.id

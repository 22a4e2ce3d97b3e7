"""Erasing a learner for good, at their own wish or their teacher's."""

from dataclasses import replace
from typing import NamedTuple

from trainer.access.ownership import NotFound, or_404, own_pupil
from trainer.access.visitor import Visitor
from trainer.actions.accounts.logins import log_out
from trainer.actions.classes.pupils import announce_pupil
from trainer.actions.once import acts_once
from trainer.school.people import Learner
from trainer.store import events, jobs
from trainer.store.accounts import erasing, learners
from trainer.store.backup_history import KEEP_DAYS
from trainer.store.connection import Db
from trainer.store.jobs import JobKind
from trainer.store.lti import courses
from trainer.store.play import matches
from trainer.text.errors import InputError
from trainer.text.translation import _

# How many more daily backups erased data can outlast.
BACKUP_DAYS = KEEP_DAYS


class Erasure(NamedTuple):
    """The class that a pupil was erased from, and whether the last trace is gone. If it is not, a job sees to it."""

    class_id: int
    all_gone: bool


def erase_pupil(visitor: Visitor, pupil_id: int, sure: bool) -> Erasure:
    """Erase one of the teacher's pupils, with all their work. It is refused unless she is `sure`."""
    class_id = _delete_pupil(visitor, pupil_id, sure)
    all_gone = erasing.try_to_empty_log(visitor.db)
    return Erasure(class_id, all_gone)


@acts_once
def _delete_pupil(visitor: Visitor, pupil_id: int, sure: bool) -> int:
    pupil, school_class = own_pupil(visitor, pupil_id)
    announce_pupil(visitor.db, pupil, school_class.id)
    delete_learner(visitor.db, pupil, sure)
    return school_class.id


def erase_own_data(visitor: Visitor, sure: bool) -> bool:
    """Erase the guest who is logged in, and log out. Returns whether the last trace is gone already."""
    _delete_guest(visitor, sure)
    log_out(visitor, guest_too=True)
    return erasing.try_to_empty_log(visitor.db)


@acts_once
def _delete_guest(visitor: Visitor, sure: bool) -> None:
    guest = or_404(visitor.learner)
    if guest.class_id:
        raise NotFound
    delete_learner(visitor.db, guest, sure)


def delete_learner(db: Db, learner: Learner, sure: bool) -> None:
    """Delete a learner and all her work, in the open transaction. It is refused unless someone is `sure`."""
    if not sure:
        raise InputError(_("Tick the box to confirm. Nothing has been erased."))
    for match in matches.of_learner_in_play(db, learner.id):
        matches.save(db, replace(match, offer=None, phrase=None))
    learners.delete(db, learner.id)
    courses.delete_unconfirmed(db)
    events.announce(db, events.OWNERS_TOPIC)
    # In this transaction, so that not even a crash leaves the name in the log.
    jobs.add(db, JobKind.EMPTY_LOG, {})

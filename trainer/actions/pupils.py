"""Renaming, moving and archiving a pupil, and replacing their card."""

from trainer.access.ownership import own_class, own_pupil
from trainer.access.visitor import Visitor
from trainer.actions.classes import check_room_in_class
from trainer.actions.once import acts_once
from trainer.actions.sets import note_sets_of_class
from trainer.school.people import Learner
from trainer.store import events, learners, logins, works
from trainer.store.connection import Db


def announce_pupil(db: Db, pupil: Learner, *class_ids: int) -> None:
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
        note_sets_of_class(visitor.db, group.id, pupil.id, since=0)
        note_sets_of_class(visitor.db, target.id, pupil.id, since=visitor.now)
    learners.change(visitor.db, pupil.id, name=name, class_id=target.id)
    announce_pupil(visitor.db, pupil, group.id, target.id)


@acts_once
def archive_pupil(visitor: Visitor, pupil_id: int, archived: bool) -> None:
    pupil, group = own_pupil(visitor, pupil_id)
    learners.change(visitor.db, pupil.id, archived=archived)
    announce_pupil(visitor.db, pupil, group.id)


@acts_once
def replace_card(visitor: Visitor, pupil_id: int) -> int:
    """The old code stops working, and every browser that used it is logged out. Returns the class's id."""
    pupil, group = own_pupil(visitor, pupil_id)
    for learner_id in learners.with_merged(visitor.db, pupil.id):
        learners.replace_code(visitor.db, learner_id)
        logins.end_all_of_learner(visitor.db, learner_id)
        # So that undoing a merge tells the teacher the guest's new code.
        learners.change(visitor.db, learner_id, code_used=False)
    return group.id

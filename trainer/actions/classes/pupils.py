"""Renaming, moving and archiving a pupil, and replacing their card."""

from trainer.access.ownership import or_404, own_class, own_pupil
from trainer.access.visitor import Visitor
from trainer.actions.assignments.sets import note_leaving, note_sets_of_class
from trainer.actions.classes.classes import check_room_in_class
from trainer.actions.once import acts_once
from trainer.school.people import Learner
from trainer.store import events
from trainer.store.accounts import learners, logins
from trainer.store.classes import listings
from trainer.store.connection import Db
from trainer.store.learn import works


def announce_pupil(db: Db, pupil: Learner, *class_ids: int) -> None:
    """Tell every grid that shows a pupil that it has changed, also those of a class that they have left."""
    for class_id in class_ids:
        events.announce(db, events.class_topic(class_id))
    for set_id in works.sets_begun_by(db, pupil.id):
        events.announce(db, events.set_topic(set_id))


@acts_once
def save_pupil(visitor: Visitor, pupil_id: int, name: str, class_id: int | None) -> None:
    """Rename one of the teacher's pupils, or move them to another of her classes."""
    pupil, _old_class = own_pupil(visitor, pupil_id)
    new_class = own_class(visitor, class_id)
    place_pupil(visitor.db, pupil, name, new_class.id, visitor.now)


def place_pupil(db: Db, pupil: Learner, name: str, class_id: int, now: float) -> None:
    """Give a pupil this name and this class, in the caller's transaction. Their work goes with them."""
    old_class_id = or_404(pupil.class_id)
    if class_id != old_class_id:
        check_room_in_class(db, class_id, 1)
        note_leaving(db, old_class_id, pupil.id, now)
        note_sets_of_class(db, class_id, pupil.id, since=now)
    if name != pupil.name or class_id != old_class_id:
        # So that the old class's list, imported again, still finds them.
        listings.remember(db, pupil.id, old_class_id, pupil.name)
        learners.change(db, pupil.id, name=name, class_id=class_id, namesake=None)
        learners.number_namesakes(db, pupil.id)
    announce_pupil(db, pupil, old_class_id, class_id)


@acts_once
def archive_pupil(visitor: Visitor, pupil_id: int, archived: bool) -> None:
    """Archive a pupil, or bring them back."""
    pupil, school_class = own_pupil(visitor, pupil_id)
    if archived and not pupil.archived:
        note_leaving(visitor.db, school_class.id, pupil.id, visitor.now)
    if pupil.archived and not archived:
        note_sets_of_class(visitor.db, school_class.id, pupil.id, since=visitor.now)
    learners.change(visitor.db, pupil.id, archived=archived)
    announce_pupil(visitor.db, pupil, school_class.id)


@acts_once
def replace_card(visitor: Visitor, pupil_id: int) -> int:
    """Give a pupil a new code, and log out every browser that used the old one. Returns the class's id."""
    pupil, school_class = own_pupil(visitor, pupil_id)
    for learner_id in learners.with_merged(visitor.db, pupil.id):
        learners.replace_code(visitor.db, learner_id)
        logins.end_all_of_learner(visitor.db, learner_id)
        # So that undoing a merge tells the teacher the guest's new code.
        learners.change(visitor.db, learner_id, code_used=False)
    return school_class.id

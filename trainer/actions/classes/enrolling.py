"""Making classes from a list, or adding to them."""

from collections.abc import Callable

from trainer.access.ownership import teacher_id
from trainer.access.visitor import Visitor
from trainer.actions.assignments.sets import note_sets_of_class
from trainer.actions.classes.classes import check_room_in_class
from trainer.actions.classes.pupils import place_pupil
from trainer.actions.once import acts_once
from trainer.queries.classes.class_lists import ClassPlan, Decision, hashed_keys
from trainer.roster.lists.entry import MAX_NAME, within_limits
from trainer.store import events
from trainer.store.accounts import learners
from trainer.store.classes import classes, listings
from trainer.store.connection import Db


def add_pupil(db: Db, class_id: int, name: str, now: float) -> int:
    check_room_in_class(db, class_id, 1)
    learner_id = learners.add(db, now, name, class_id)
    note_sets_of_class(db, class_id, learner_id, since=now)
    events.announce(db, events.class_topic(class_id))
    return learner_id


@acts_once
def enrol(visitor: Visitor, plan: Callable[[], list[ClassPlan]], as_namesakes: bool) -> list[int]:
    """Returns the first class's id, and how many pupils were added, and were brought back or moved.

    The plan is made here, under the write lock, so that two previews of one list add it once.
    """
    class_ids, added, brought = [], 0, 0
    for part in plan() or [ClassPlan("", None, [])]:
        within_limits([line.name for line in part.lines])
        db, teacher = visitor.db, teacher_id(visitor)
        class_id = part.school_class.id if part.school_class else classes.add(db, teacher, part.name, visitor.zone)
        class_ids.append(class_id)
        for line in part.lines:
            known = None if as_namesakes else part.known.get(line.key)
            if known is None or known.decision is Decision.NEW:
                learner_id = add_pupil(db, class_id, line.name, visitor.now)
                added += 1
            else:
                learner_id = known.pupil.id
            if known and known.decision is Decision.BRING:
                learners.change(db, learner_id, archived=False)
                place_pupil(db, known.pupil, known.pupil.name, class_id, visitor.now)
                brought += 1
            listings.remember(db, learner_id, class_id, line.entry.name[:MAX_NAME], hashed_keys(visitor, line))
    return [class_ids[0], added, brought]

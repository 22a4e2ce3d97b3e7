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
    """Add a new pupil to a class that has room, and return their id."""
    check_room_in_class(db, class_id, 1)
    learner_id = learners.add(db, now, name, class_id)
    note_sets_of_class(db, class_id, learner_id, since=now)
    events.announce(db, events.class_topic(class_id))
    return learner_id


@acts_once
def enrol(visitor: Visitor, make_plans: Callable[[], list[ClassPlan]], as_namesakes: bool) -> list[int]:
    """Carry out an import. With `as_namesakes`, every line is a new pupil, whoever has the same name.

    Returns the first class's id, how many pupils were added, and how many were brought back or moved. That is a plain
    list because a receipt stores it. The plans are made here, under the write lock, so that two previews of one list
    add it once.
    """
    db = visitor.db
    plans = make_plans() or [ClassPlan(name="", school_class=None, lines=[])]
    class_ids = []
    added = 0
    brought = 0
    for plan in plans:
        # This also refuses a list with nobody on it.
        within_limits([line.name for line in plan.lines])
        class_id = _find_or_add_class(visitor, plan)
        class_ids.append(class_id)
        for line in plan.lines:
            known = plan.known.get(line.key)
            if as_namesakes or known is None or known.decision is Decision.NEW:
                learner_id = add_pupil(db, class_id, line.name, visitor.now)
                added += 1
            elif known.decision is Decision.BRING:
                learner_id = known.pupil.id
                learners.change(db, learner_id, archived=False)
                place_pupil(db, known.pupil, known.pupil.name, class_id, visitor.now)
                brought += 1
            else:
                learner_id = known.pupil.id
            listings.remember(db, learner_id, class_id, line.entry.name[:MAX_NAME], hashed_keys(visitor, line))
    return [class_ids[0], added, brought]


def _find_or_add_class(visitor: Visitor, plan: ClassPlan) -> int:
    if plan.school_class:
        return plan.school_class.id
    return classes.add(visitor.db, teacher_id(visitor), plan.name, visitor.zone)

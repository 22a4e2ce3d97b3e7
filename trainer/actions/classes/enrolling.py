"""Making classes from a list, or adding to them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from trainer.access.ownership import or_404, teacher_id
from trainer.access.visitor import Visitor
from trainer.actions.assignments.sets import note_sets_of_class
from trainer.actions.classes.classes import check_room_in_class
from trainer.actions.classes.pupils import place_pupil
from trainer.actions.once import acts_once
from trainer.queries.classes.class_lists import roll_of_teacher
from trainer.queries.classes.recognising import ClassPlan, Decision, Known, as_listed
from trainer.roster.lists.corrections import Line
from trainer.roster.lists.entry import MAX_NAME, within_limits
from trainer.store import events
from trainer.store.accounts import learners
from trainer.store.classes import classes, listings
from trainer.store.connection import Db
from trainer.text.errors import InputError
from trainer.text.translation import _

_TRIES = 3


class Enrolled(NamedTuple):
    """What an import did to one class. `brought` counts those who were moved there or brought back."""

    class_id: int
    added: int
    brought: int = 0
    renamed: int = 0


class _PlansAreOld(Exception):
    """The teacher's classes have changed since the plans were made."""


def add_pupil(db: Db, class_id: int, name: str, now: float) -> int:
    """Add a new pupil to a class that has room, and return their id."""
    check_room_in_class(db, class_id, 1)
    learner_id = learners.add(db, now, name, class_id)
    note_sets_of_class(db, class_id, learner_id, since=now)
    events.announce(db, events.class_topic(class_id))
    return learner_id


def enrol(visitor: Visitor, make_plans: Callable[[], list[ClassPlan]], as_namesakes: bool) -> list[Enrolled]:
    """Carry out an import. With `as_namesakes`, every line is a new pupil, whoever has the same name.

    Comparing names is slow, so the plans are made before the write lock is taken. If the teacher's classes have
    changed by then they are made again, so two previews of one list add it once.
    """
    for _try in range(_TRIES):
        roll = roll_of_teacher(visitor)
        plans = make_plans() or [ClassPlan(name="", school_class=None, lines=[])]
        with suppress(_PlansAreOld):
            return enrolled_from(_carry_out(visitor, plans, roll, as_namesakes))
    raise InputError(_("The computer is busy. Try again in a moment."))


def enrolled_from(receipt: list[Any]) -> list[Enrolled]:
    """Read what an import did from its receipt. That of an earlier release holds one class's figures."""
    if isinstance(receipt[0], int):
        return [Enrolled(*receipt)]
    return [Enrolled(*figures) for figures in receipt]


@acts_once
def _carry_out(visitor: Visitor, plans: list[ClassPlan], roll: list[object], as_namesakes: bool) -> list[Enrolled]:
    if roll_of_teacher(visitor) != roll:
        raise _PlansAreOld
    if as_namesakes:
        plans = [replace(plan, known={}) for plan in plans]
    return [_enrol_class(visitor, plan) for plan in plans]


def _enrol_class(visitor: Visitor, plan: ClassPlan) -> Enrolled:
    db = visitor.db
    # This also refuses a list with nobody on it.
    within_limits([line.name for line in plan.lines])
    class_id = _find_or_add_class(visitor, plan)
    renamed = {line.key for line in plan.renamed}
    for line in plan.lines:
        known = plan.known.get(line.key)
        if known is None or known.decision is Decision.NEW:
            learner_id = add_pupil(db, class_id, line.name, visitor.now)
        else:
            learner_id = known.pupil.id
            _update_pupil(visitor, known, class_id, line, is_renamed=line.key in renamed)
        listed = as_listed(visitor, line)
        listings.remember(db, learner_id, class_id, line.entry.name[:MAX_NAME], listed.keys, listed.key_kinds)
    return Enrolled(
        class_id=class_id,
        added=len(plan.newcomers),
        brought=sum(known.decision is Decision.BRING for known in plan.known.values()),
        renamed=len(renamed),
    )


def _update_pupil(visitor: Visitor, known: Known, listed_class_id: int, line: Line, is_renamed: bool) -> None:
    pupil = known.pupil
    name = pupil.name
    if is_renamed:
        name = line.name
    if known.decision is Decision.BRING:
        learners.change(visitor.db, pupil.id, archived=False)
        place_pupil(visitor.db, pupil, name, listed_class_id, visitor.now)
    elif is_renamed:
        place_pupil(visitor.db, pupil, name, or_404(pupil.class_id), visitor.now)


def _find_or_add_class(visitor: Visitor, plan: ClassPlan) -> int:
    if plan.school_class:
        return plan.school_class.id
    return classes.add(visitor.db, teacher_id(visitor), plan.name, visitor.zone)

"""Who needs what in a class."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.engine.table import TableEntry
from trainer.learning.lessons import SLIPS
from trainer.learning.mastery import MasteryLevel
from trainer.queries.assignments.grid import Grid, grid_of
from trainer.queries.classes.classes import present_pupils
from trainer.school.assignment import Assignment, AssignmentKind, State
from trainer.school.people import Learner, SchoolClass
from trainer.school.reports import EntryTally, weakest
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.store.learn import mastery, tallies


class ClassSlip(NamedTuple):
    slip: str
    times: int
    pupils: list[Learner]


@dataclass(frozen=True)
class Needs:
    levels: dict[TableEntry, MasteryLevel]
    weakest: list[tuple[TableEntry, EntryTally]]
    slips: list[ClassSlip]
    # Sets with stuck pupils come first.
    grids: list[tuple[Assignment, Grid]]


def class_slips(db: Db, class_id: int) -> list[ClassSlip]:
    """Each slip, commonest first, with how often it was made lately and by whom."""
    by_pupil = [(pupil, tallies.slips(db, pupil.id)) for pupil in present_pupils(db, class_id)]
    total = sum((slips for _pupil, slips in by_pupil), Counter[str]())
    return [
        ClassSlip(slip, times, [pupil for pupil, slips in by_pupil if slips[slip]])
        for slip, times in total.most_common()
        if slip in SLIPS
    ]


def weakest_facts(db: Db, class_id: int) -> tuple[TableEntry, ...]:
    return weakest(mastery.of_class(db, class_id))


def class_needs(visitor: Visitor, school_class: SchoolClass) -> Needs:
    db = visitor.db
    facts = mastery.of_class(db, school_class.id)
    given = [one for one in assignments.of_class(db, school_class.id) if one.state is State.GIVEN and not one.closed_at]
    opened = [one for one in given if one.kind is AssignmentKind.SET and (one.opens_at or 0) <= visitor.now]
    grids = [(one, grid_of(db, one)) for one in opened]
    return Needs(
        {fact: tally.level for fact, tally in facts.items()},
        [(fact, facts[fact]) for fact in weakest(facts)],
        class_slips(db, school_class.id),
        sorted(grids, key=lambda pair: not pair[1].stuck),
    )

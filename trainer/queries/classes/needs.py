"""Who needs what in a class."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.engine.table import TableEntry
from trainer.learning.lessons import SLIPS
from trainer.learning.mastery import MasteryLevel
from trainer.queries.assignments.grid import Grid, grids_of
from trainer.queries.classes.classes import present_pupils
from trainer.school.assignment import Assignment, AssignmentKind, State
from trainer.school.people import Learner, SchoolClass, listed_names
from trainer.school.reports import EntryTally, weakest
from trainer.store.assignments import assignments
from trainer.store.classes import class_work
from trainer.store.connection import Db
from trainer.store.learn import mastery
from trainer.sums.slips import Slip
from trainer.text.translation import Phrase


class ClassSlip(NamedTuple):
    """A slip, how often a class has made it lately, and who did."""

    slip: Slip
    times: int
    pupils: list[Learner]

    @property
    def name(self) -> Phrase:
        """What teachers' pages call the slip."""
        return SLIPS[self.slip][0]

    @property
    def pupils_names(self) -> str:
        """The names of those who made it."""
        return listed_names(self.pupils)


@dataclass(frozen=True)
class Needs:
    """What a class knows and gets wrong, and who is behind with its open sets."""

    levels: dict[TableEntry, MasteryLevel]
    weakest: list[tuple[TableEntry, EntryTally]]
    slips: list[ClassSlip]
    # The open sets on which somebody is stuck, and then those that somebody has not begun.
    behind: list[tuple[Assignment, Grid]]


def class_slips(db: Db, class_id: int) -> list[ClassSlip]:
    """The slips that a class has made lately, commonest first."""
    by_pupil = class_work.recent_slips(db, class_id)
    times_made = Counter[str]()
    makers: dict[str, list[Learner]] = {}
    for pupil in present_pupils(db, class_id):
        for slip, times in by_pupil.get(pupil.id, Counter()).items():
            times_made[slip] += times
            makers.setdefault(slip, []).append(pupil)
    return [
        ClassSlip(slip=Slip(slip), times=times, pupils=makers[slip])
        for slip, times in times_made.most_common()
        if slip in SLIPS
    ]


def weakest_facts(visitor: Visitor, class_id: int) -> tuple[TableEntry, ...]:
    """The entries of the table of which a class is least sure."""
    return weakest(mastery.of_class(visitor.db, class_id))


def class_needs(visitor: Visitor, school_class: SchoolClass) -> Needs:
    """Read what the page “Who needs what” shows."""
    tallies = mastery.of_class(visitor.db, school_class.id)
    return Needs(
        levels={entry: tally.level for entry, tally in tallies.items()},
        weakest=[(entry, tallies[entry]) for entry in weakest(tallies)],
        slips=class_slips(visitor.db, school_class.id),
        behind=_sets_with_pupils_behind(visitor, school_class),
    )


def _sets_with_pupils_behind(visitor: Visitor, school_class: SchoolClass) -> list[tuple[Assignment, Grid]]:
    every_assignment = assignments.of_class(visitor.db, school_class.id)
    open_sets = [assignment for assignment in every_assignment if _is_open_set(assignment, visitor.now)]
    grids = grids_of(visitor.db, open_sets)
    with_stuck = []
    with_not_begun = []
    for assignment in open_sets:
        grid = grids[assignment.id]
        if grid.stuck:
            with_stuck.append((assignment, grid))
        elif grid.not_begun:
            with_not_begun.append((assignment, grid))
    return with_stuck + with_not_begun


def _is_open_set(assignment: Assignment, now: float) -> bool:
    if assignment.kind is not AssignmentKind.SET or assignment.state is not State.GIVEN:
        return False
    has_opened = (assignment.opens_at or 0) <= now
    return has_opened and not assignment.closed_at

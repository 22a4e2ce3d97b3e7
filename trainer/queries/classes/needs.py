"""Who needs what in a class."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.arithmetic.patterns import example_of, name_of
from trainer.arithmetic.strategies import advice_on
from trainer.learning.lessons import SLIPS
from trainer.queries.assignments.grid import Grid, grids_of
from trainer.queries.classes.classes import present_pupils
from trainer.school.assignment import Assignment, AssignmentKind, State
from trainer.school.people import Learner, SchoolClass, listed_names
from trainer.store.assignments import assignments
from trainer.store.classes import class_work
from trainer.store.connection import Db
from trainer.store.learn import memories
from trainer.sums.slips import Slip
from trainer.text.translation import Phrase

_WEAKEST_SHOWN = 8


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


class WeakFact(NamedTuple):
    """A fact or a pattern, the pupils who have missed it and not yet proved it again, and their misses."""

    key: str
    pupils: list[Learner]
    misses: int

    @property
    def name(self) -> Phrase:
        """What teachers' pages call it."""
        return name_of(self.key)

    @property
    def advice(self) -> Phrase:
        """How it is usually taught."""
        return advice_on(example_of(self.key))

    @property
    def pupils_names(self) -> str:
        """The names of those who need it."""
        return listed_names(self.pupils)


@dataclass(frozen=True)
class Needs:
    """What a class gets wrong, and who is stuck on its open sets."""

    weakest: list[WeakFact]
    slips: list[ClassSlip]
    stuck: list[tuple[Assignment, Grid]]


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


def weakest_facts(visitor: Visitor, class_id: int, among: list[Learner] | None = None) -> list[WeakFact]:
    """List the facts that most of a class, or of some of its pupils, have missed and not yet proved again."""
    pupils = {pupil.id: pupil for pupil in among or present_pupils(visitor.db, class_id)}
    misses: dict[str, dict[int, int]] = {}
    for key, learner_id, times in memories.unsettled(visitor.db, list(pupils)):
        misses.setdefault(key, {})[learner_id] = times
    weak = [
        WeakFact(key, [pupil for pupil in pupils.values() if pupil.id in by_pupil], sum(by_pupil.values()))
        for key, by_pupil in misses.items()
    ]
    weak.sort(key=lambda fact: (-len(fact.pupils), -fact.misses, fact.key))
    return weak[:_WEAKEST_SHOWN]


def class_needs(visitor: Visitor, school_class: SchoolClass) -> Needs:
    """Read what the page “Who needs what” shows."""
    every_assignment = assignments.of_class(visitor.db, school_class.id)
    open_sets = [assignment for assignment in every_assignment if _is_open_set(assignment, visitor.now)]
    grids = grids_of(visitor.db, open_sets, visitor.now)
    return Needs(
        weakest=weakest_facts(visitor, school_class.id),
        slips=class_slips(visitor.db, school_class.id),
        stuck=[(assignment, grids[assignment.id]) for assignment in open_sets if grids[assignment.id].stuck],
    )


def _is_open_set(assignment: Assignment, now: float) -> bool:
    if assignment.kind is not AssignmentKind.SET or assignment.state is not State.GIVEN:
        return False
    has_opened = (assignment.opens_at or 0) <= now
    return has_opened and not assignment.closed_at

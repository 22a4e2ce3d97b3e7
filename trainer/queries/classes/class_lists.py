"""What importing a list would do. The preview shows this, and the import carries it out."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from trainer.access.ownership import teacher_id
from trainer.access.visitor import Visitor
from trainer.queries.classes.classes import own_classes
from trainer.roster.lists.corrections import EACH, Corrections, Line, corrected_lines, typed_line, which_classes
from trainer.roster.lists.entry import MAX_PUPILS
from trainer.roster.lists.matching import Person, match_people
from trainer.roster.lists.reading import ListReading, class_key
from trainer.school.people import Learner, SchoolClass
from trainer.store.accounts import learners
from trainer.store.classes import classes, listings


class Where(StrEnum):
    """Where a pupil is, as seen from the class that a list is for."""

    HERE = "here"
    ARCHIVED = "archived"
    # In another class now, and once in this one.
    MOVED = "moved"
    ELSEWHERE = "elsewhere"


class Decision(StrEnum):
    """What to do with a line that seems to be a pupil: leave that pupil be, bring them here, or add a new one."""

    LEAVE = "leave"
    BRING = "bring"
    NEW = "new"


@dataclass(frozen=True)
class Known:
    """A pupil whom a line seems to be, and what is to be done."""

    pupil: Learner
    where: Where
    is_sure: bool
    decision: Decision

    @property
    def is_surely_here(self) -> bool:
        """Whether the pupil is beyond doubt in the class already, so that there is nothing to check."""
        return self.where is Where.HERE and self.is_sure


@dataclass
class ClassPlan:
    """What will be done with the lines of a list that go to one class."""

    name: str
    # None if the class has yet to be made.
    school_class: SchoolClass | None
    lines: list[Line]
    # By the keys of lines.
    known: dict[str, Known] = field(default_factory=dict)
    # In the class, and not on the list.
    unlisted: list[Learner] = field(default_factory=list)

    @property
    def class_id(self) -> int | None:
        """The id of the class, if it exists already."""
        if self.school_class is None:
            return None
        return self.school_class.id

    @property
    def newcomers(self) -> list[Line]:
        """The lines that will become new pupils."""
        newcomers = []
        for line in self.lines:
            known = self.known.get(line.key)
            if known is None or known.decision is Decision.NEW:
                newcomers.append(line)
        return newcomers

    @property
    def namesakes(self) -> list[str]:
        """The names that are on the list more than once."""
        counts = Counter(line.name for line in self.lines)
        return [name for name, count in counts.items() if count > 1]


@dataclass(frozen=True)
class ImportPlan:
    """What will be done with a whole list, which may hold several classes."""

    reading: ListReading
    # Which of the list's classes to take. Empty while the teacher has yet to say.
    which: str
    lines: list[Line]
    classes: list[ClassPlan]

    @property
    def names(self) -> list[str]:
        """The names on the ticked lines."""
        return [line.name for line in self.lines if line.is_taken]

    @property
    def known(self) -> dict[str, Known]:
        """The pupils whom lines seem to be, by the keys of those lines."""
        by_line: dict[str, Known] = {}
        for plan in self.classes:
            by_line.update(plan.known)
        return by_line

    @property
    def outline(self) -> str:
        """A text that changes when the plan is no longer the one that the teacher saw."""
        sheets = [(sheet.number, sheet.columns) for sheet in self.reading.sheets]
        class_ids = [plan.class_id for plan in self.classes]
        return repr((self.reading.encoding, sheets, self.which, class_ids))

    def lines_by_row(self, sheet: int | None) -> dict[int, list[Line]]:
        """The lines that came from one sheet, by row. With None, those that were typed in."""
        rows: dict[int, list[Line]] = {}
        for line in self.lines:
            if line.sheet == sheet:
                rows.setdefault(line.entry.row, []).append(line)
        return rows


def plan_import(
    visitor: Visitor, school_class: SchoolClass | None, class_name: str, reading: ListReading, corrections: Corrections
) -> ImportPlan:
    """Plan the import of a list into a class, or with None into the class or classes that it names."""
    which = which_classes(reading, corrections.which, class_name)
    lines = corrected_lines(reading, corrections, which)
    plans = []
    for name, taken in _lines_by_class(lines, which, class_name).items():
        if school_class and name == class_name:
            target: SchoolClass | None = school_class
        else:
            target = _class_called(visitor, name, loosely=which == EACH)
        plans.append(ClassPlan(name=name, school_class=target, lines=taken))
    # A class that is too big is refused, and comparing all its names would only delay that.
    small_enough = [plan for plan in plans if len(plan.lines) <= MAX_PUPILS]
    _Recogniser(visitor, small_enough, corrections.answers).fill_in_plans(near=True)
    return ImportPlan(reading=reading, which=which, lines=lines, classes=plans)


def plan_names(visitor: Visitor, school_class: SchoolClass | None, class_name: str, names: list[str]) -> ClassPlan:
    """Plan the import of names that were sent with no preview, where there is nobody to ask about a near match."""
    lines = [typed_line(str(place), name) for place, name in enumerate(names)]
    target = school_class or _class_called(visitor, class_name, loosely=False)
    plan = ClassPlan(name=class_name, school_class=target, lines=lines)
    _Recogniser(visitor, [plan], answers={}).fill_in_plans(near=False)
    return plan


def _lines_by_class(lines: list[Line], which: str, class_name: str) -> dict[str, list[Line]]:
    """The ticked lines, by the name of the class that they go to. There are none until the teacher has said `which`."""
    if not which:
        return {}
    by_class: dict[str, list[Line]] = {}
    for line in lines:
        if not line.is_taken:
            continue
        name = class_name
        if which == EACH and line.entry.class_name:
            name = line.entry.class_name
        by_class.setdefault(name, []).append(line)
    return by_class


def _class_called(visitor: Visitor, name: str, *, loosely: bool) -> SchoolClass | None:
    """The teacher's current class of that name. `loosely` also takes another spelling, such as “5 «а»” for “5A”."""
    exact = classes.named(visitor.db, teacher_id(visitor), name)
    if exact or not loosely:
        return exact
    for school_class in own_classes(visitor):
        if not school_class.archived and class_key(school_class.name) == class_key(name):
            return school_class
    return None


def hashed_keys(visitor: Visitor, line: Line) -> frozenset[str]:
    """The ids that a list gives a pupil, hashed so that they can be stored."""
    return frozenset(visitor.signer.keyed_hash("listed", key) for key in line.entry.keys)


def as_person(pupil: Learner, listing: listings.Listing) -> Person:
    """A pupil with every name and id by which a list might know them."""
    # The class's own exports tell namesakes apart by their numbers.
    names = (pupil.name, pupil.listed_name, *listing.names)
    return Person(names, frozenset(listing.keys))


class _Recogniser:
    """Finds which lines of some plans are pupils whom the teacher has already. Each pupil is given to one line."""

    def __init__(self, visitor: Visitor, plans: list[ClassPlan], answers: dict[str, str]) -> None:
        self._visitor = visitor
        self._plans = plans
        self._answers = answers
        self._unclaimed: dict[int, Learner] = {}
        for school_class in own_classes(visitor):
            for pupil in learners.of_class(visitor.db, school_class.id):
                self._unclaimed[pupil.id] = pupil
        self._listings = listings.of_pupils(visitor.db, self._unclaimed)
        self._people = {pupil.id: as_person(pupil, self._listings[pupil.id]) for pupil in self._unclaimed.values()}

    def fill_in_plans(self, *, near: bool) -> None:
        """Look in each line's own class first, and then in the teacher's others. `near` also takes similar names."""
        for plan in self._plans:
            self._match(plan, (Where.HERE, Where.ARCHIVED), near=False)
        for plan in self._plans:
            self._match(plan, (Where.MOVED,), near=False)
            self._match(plan, (Where.HERE, Where.ARCHIVED, Where.MOVED), near=near)
            self._match(plan, (Where.ELSEWHERE,), near=False)
        for plan in self._plans:
            plan.unlisted = self._unclaimed_in(plan, (Where.HERE,))

    def _match(self, plan: ClassPlan, places: tuple[Where, ...], *, near: bool) -> None:
        """Match a plan's remaining lines with the unclaimed pupils in these places."""
        pupils = self._unclaimed_in(plan, places)
        lines = [line for line in plan.lines if line.key not in plan.known]
        listed = [Person((line.name, line.entry.name), hashed_keys(self._visitor, line)) for line in lines]
        candidates = [self._people[pupil.id] for pupil in pupils]
        for place, match in match_people(listed, candidates, near).items():
            line = lines[place]
            pupil = pupils[match.place]
            del self._unclaimed[pupil.id]
            where = self._where(pupil, plan)
            if where is Where.ELSEWHERE:
                usual = self._usual_for_outsider(plan, pupil, listed[place])
            else:
                usual = _usual_for_own_pupil(plan, where, match.is_sure)
            decision = self._answer_about(line, pupil) or usual
            plan.known[line.key] = Known(pupil=pupil, where=where, is_sure=match.is_sure, decision=decision)

    def _unclaimed_in(self, plan: ClassPlan, places: tuple[Where, ...]) -> list[Learner]:
        pupils = [pupil for pupil in self._unclaimed.values() if self._where(pupil, plan) in places]
        return sorted(pupils, key=lambda pupil: (pupil.archived, pupil.class_archived, pupil.id))

    def _where(self, pupil: Learner, plan: ClassPlan) -> Where:
        if pupil.class_id == plan.class_id:
            if pupil.archived:
                return Where.ARCHIVED
            return Where.HERE
        if plan.class_id in self._listings[pupil.id].class_ids:
            return Where.MOVED
        return Where.ELSEWHERE

    def _usual_for_outsider(self, plan: ClassPlan, pupil: Learner, listed: Person) -> Decision:
        """What to do, unless the teacher says otherwise, about a pupil who has never been in the plan's class."""
        own_class_is_listed_too = any(other.class_id == pupil.class_id for other in self._plans)
        if own_class_is_listed_too:
            return Decision.BRING
        shared_ids = listed.keys & self._people[pupil.id].keys
        if plan.school_class and shared_ids:
            return Decision.LEAVE
        return Decision.NEW

    def _answer_about(self, line: Line, pupil: Learner) -> Decision | None:
        """The teacher's own decision. It names its pupil, as the class may have changed since the preview."""
        for decision in Decision:
            if self._answers.get(line.key) == f"{decision}:{pupil.id}":
                return decision
        return None


def _usual_for_own_pupil(plan: ClassPlan, where: Where, is_sure: bool) -> Decision:
    """What to do, unless the teacher says otherwise, about a pupil who is or was in the plan's class."""
    # A near name sent on its own is more likely a new pupil than a slip. Either way the preview asks.
    if not is_sure and len(plan.lines) == 1:
        return Decision.NEW
    if where is Where.ARCHIVED:
        return Decision.BRING
    return Decision.LEAVE

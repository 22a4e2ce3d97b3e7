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
    HERE = "here"
    ARCHIVED = "archived"
    # In another class now, and once in this one.
    MOVED = "moved"
    ELSEWHERE = "elsewhere"


class Decision(StrEnum):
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


@dataclass
class ClassPlan:
    name: str
    # None if the class has yet to be made.
    school_class: SchoolClass | None
    lines: list[Line]
    known: dict[str, Known] = field(default_factory=dict)
    # In the class, and not on the list.
    unlisted: list[Learner] = field(default_factory=list)

    @property
    def newcomers(self) -> list[Line]:
        return [line for line in self.lines if line.key not in self.known or self.known[line.key].decision == "new"]

    @property
    def namesakes(self) -> list[str]:
        return [name for name, count in Counter(line.name for line in self.lines).items() if count > 1]


@dataclass(frozen=True)
class ImportPlan:
    reading: ListReading
    which: str
    lines: list[Line]
    classes: list[ClassPlan]

    @property
    def names(self) -> list[str]:
        return [line.name for line in self.lines if line.is_taken]

    @property
    def known(self) -> dict[str, Known]:
        return {key: known for plan in self.classes for key, known in plan.known.items()}

    @property
    def outline(self) -> str:
        """Changes when the plan is no longer the one that the teacher saw."""
        sheets = [(sheet.number, sheet.columns) for sheet in self.reading.sheets]
        return repr(
            (
                self.reading.encoding,
                sheets,
                self.which,
                [plan.school_class and plan.school_class.id for plan in self.classes],
            )
        )

    def lines_by_row(self, sheet: int | None) -> dict[int, list[Line]]:
        rows: dict[int, list[Line]] = {}
        for line in self.lines:
            if line.sheet == sheet:
                rows.setdefault(line.entry.row, []).append(line)
        return rows


def plan_import(
    visitor: Visitor, school_class: SchoolClass | None, class_name: str, reading: ListReading, corrections: Corrections
) -> ImportPlan:
    which = which_classes(reading, corrections.which, class_name)
    lines = corrected_lines(reading, corrections, which)
    by_class: dict[str, list[Line]] = {}
    for line in lines:
        if line.is_taken and which:
            by_class.setdefault((which == EACH and line.entry.class_name) or class_name, []).append(line)
    plans = [
        ClassPlan(
            name,
            school_class if school_class and name == class_name else _class_called(visitor, name, which == EACH),
            taken,
        )
        for name, taken in by_class.items()
    ]
    # A class that is too big is refused, and comparing all its names would only delay that.
    _find_known(visitor, [plan for plan in plans if len(plan.lines) <= MAX_PUPILS], corrections.answers, near=True)
    return ImportPlan(reading, which, lines, plans)


def plan_names(visitor: Visitor, school_class: SchoolClass | None, class_name: str, names: list[str]) -> ClassPlan:
    """For names sent with no preview, where there is nobody to ask about a near match."""
    lines = [typed_line(str(place), name) for place, name in enumerate(names)]
    plan = ClassPlan(class_name, school_class or _class_called(visitor, class_name), lines)
    _find_known(visitor, [plan], {}, near=False)
    return plan


def _class_called(visitor: Visitor, name: str, loosely: bool = False) -> SchoolClass | None:
    current = (one for one in own_classes(visitor) if loosely and not one.archived)
    return classes.named(visitor.db, teacher_id(visitor), name) or next(
        (one for one in current if class_key(one.name) == class_key(name)), None
    )


def hashed_keys(visitor: Visitor, line: Line) -> frozenset[str]:
    return frozenset(visitor.signer.keyed_hash("listed", key) for key in line.entry.keys)


def as_person(pupil: Learner, listing: listings.Listing) -> Person:
    # The class's own exports tell namesakes apart by their numbers.
    return Person((pupil.name, pupil.listed_name, *listing.names), frozenset(listing.keys))


def _find_known(visitor: Visitor, plans: list[ClassPlan], answers: dict[str, str], near: bool) -> None:
    """In each line's own class first, and then in the teacher's others."""
    db = visitor.db
    free = {pupil.id: pupil for one in own_classes(visitor) for pupil in learners.of_class(db, one.id)}
    history = {pupil_id: listings.of_pupil(db, pupil_id) for pupil_id in free}
    people = {pupil.id: as_person(pupil, history[pupil.id]) for pupil in free.values()}
    listed_classes = {plan.school_class.id for plan in plans if plan.school_class}

    def look(plan: ClassPlan, pupils: list[Learner], near: bool) -> None:
        lines = [line for line in plan.lines if line.key not in plan.known]
        listed = [Person((line.name, line.entry.name), hashed_keys(visitor, line)) for line in lines]
        for place, match in match_people(listed, [people[pupil.id] for pupil in pupils], near).items():
            pupil, key = free.pop(pupils[match.place].id), lines[place].key
            where = _where(pupil, history[pupil.id], plan.school_class)
            if where is not Where.ELSEWHERE:
                # A near name sent on its own is more likely a new pupil than a slip. Either way the preview asks.
                is_same = match.is_sure or bool(plan.known) or len(lines) > 1
                usual = Decision.NEW if not is_same else Decision.BRING if where is Where.ARCHIVED else Decision.LEAVE
            elif pupil.class_id in listed_classes:
                usual = Decision.BRING
            else:
                usual = (
                    Decision.LEAVE if plan.school_class and listed[place].keys & people[pupil.id].keys else Decision.NEW
                )
            plan.known[key] = Known(pupil, where, match.is_sure, _answered(answers.get(key, ""), pupil) or usual)

    def of(plan: ClassPlan, where: tuple[Where, ...]) -> list[Learner]:
        found = [pupil for pupil in free.values() if _where(pupil, history[pupil.id], plan.school_class) in where]
        return sorted(found, key=lambda pupil: (pupil.archived, pupil.class_archived, pupil.id))

    for plan in plans:
        look(plan, of(plan, (Where.HERE, Where.ARCHIVED)), near=False)
    for plan in plans:
        look(plan, of(plan, (Where.MOVED,)), near=False)
        look(plan, of(plan, (Where.HERE, Where.ARCHIVED, Where.MOVED)), near)
        look(plan, of(plan, (Where.ELSEWHERE,)), near=False)
    for plan in plans:
        plan.unlisted = of(plan, (Where.HERE,))


def _where(pupil: Learner, listing: listings.Listing, school_class: SchoolClass | None) -> Where:
    if school_class and pupil.class_id == school_class.id:
        return Where.ARCHIVED if pupil.archived else Where.HERE
    return Where.MOVED if school_class and school_class.id in listing.class_ids else Where.ELSEWHERE


def _answered(answer: str, pupil: Learner) -> Decision | None:
    """An answer names the pupil that it is about, as the class may have changed since the preview."""
    return next((decision for decision in Decision if answer == f"{decision}:{pupil.id}"), None)

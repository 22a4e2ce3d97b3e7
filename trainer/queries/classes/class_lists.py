"""What importing a list would do. The preview shows this, and the import carries it out."""

from dataclasses import dataclass

from trainer.access.ownership import teacher_id
from trainer.access.visitor import Visitor
from trainer.queries.classes.classes import own_classes
from trainer.queries.classes.recognising import ClassPlan, Known, Recogniser
from trainer.roster.lists.corrections import EACH, Corrections, Line, corrected_lines, typed_line, which_classes
from trainer.roster.lists.entry import MAX_PUPILS
from trainer.roster.lists.reading import ListReading, class_key
from trainer.school.people import SchoolClass
from trainer.store.accounts import learners
from trainer.store.classes import classes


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
    Recogniser(visitor, small_enough, corrections.answers).fill_in_plans(near=True)
    return ImportPlan(reading=reading, which=which, lines=lines, classes=plans)


def plan_names(visitor: Visitor, school_class: SchoolClass | None, class_name: str, names: list[str]) -> ClassPlan:
    """Plan the import of names that were sent with no preview, where there is nobody to ask about a near match."""
    lines = [typed_line(str(place), name) for place, name in enumerate(names)]
    target = school_class or _class_called(visitor, class_name, loosely=False)
    plan = ClassPlan(name=class_name, school_class=target, lines=lines)
    Recogniser(visitor, [plan], answers={}).fill_in_plans(near=False)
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


def roll_of_teacher(visitor: Visitor) -> list[object]:
    """Read all that a plan depends on, so that it can be told whether a plan is still true."""
    roll: list[object] = []
    for school_class in own_classes(visitor):
        roll.append((school_class.id, school_class.name, school_class.archived))
        roll += learners.names_in_class(visitor.db, school_class.id)
    return roll

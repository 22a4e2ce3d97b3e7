"""What a term changed: check-ups before and after, and the facts known week by week."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.arithmetic.topics import Topic, is_trivial
from trainer.queries.classes.classes import present_pupils
from trainer.queries.classes.groups import groups_of
from trainer.queries.markbook.columns import Column, Columns
from trainer.queries.markbook.markbook import counted_assignments
from trainer.school.class_count import ClassCount
from trainer.school.groups import Group
from trainer.school.marking import average, whole_percent
from trainer.school.people import SchoolClass
from trainer.school.times import day_in
from trainer.store.assignments import assignments
from trainer.store.learn import memories
from trainer.text.translation import _

_WEEKS_SHOWN = 40


class BeforeAndAfter(NamedTuple):
    """The average percents of those of a group who finished both check-ups."""

    group: str
    pupils: int
    sums: int
    before: int
    after: int


class Comparison(NamedTuple):
    """A check-up, its latest repeat, and how the class and each group did in both."""

    first: Column
    last: Column
    rows: list[BeforeAndAfter]


class GroupFacts(NamedTuple):
    """How many facts a group's pupils know now, on average."""

    group: str
    pupils: int
    answers: int
    known_each: int


@dataclass(frozen=True)
class TermReport:
    pupil_count: int
    comparisons: list[Comparison]
    # By each week's Monday: how many facts had become known by its end, for each pupil on average.
    weeks: dict[date, float]
    groups: list[GroupFacts]
    counts: dict[str, ClassCount]
    tables_to: int

    def percent_known(self, topic: Topic) -> int | None:
        """The share of a topic's facts that the pupils know, trivial ones aside. None if nobody has met any."""
        keys = [key for key in topic.followed(self.tables_to) if not is_trivial(key)]
        met = [self.counts[key] for key in keys if key in self.counts]
        if not met:
            return None
        return whole_percent(sum(count.known for count in met), len(keys) * self.pupil_count)


def term_report(visitor: Visitor, school_class: SchoolClass) -> TermReport:
    """Read what this school year has changed in a class."""
    pupils = present_pupils(visitor.db, school_class.id)
    pupil_ids = [pupil.id for pupil in pupils]
    groups = [Group(0, str(_("The whole class")), pupils), *groups_of(visitor, school_class)]
    groups = [group for group in groups if group.pupils]
    totals = memories.totals(visitor.db, pupil_ids)
    return TermReport(
        pupil_count=len(pupils),
        comparisons=_comparisons(visitor, school_class, groups),
        weeks=_weeks(memories.became_known(visitor.db, pupil_ids), day_in(visitor.now, school_class.zone), len(pupils)),
        groups=[_group_facts(group, totals) for group in groups],
        counts=memories.counted(visitor.db, pupil_ids),
        tables_to=school_class.tables_to,
    )


def _comparisons(visitor: Visitor, school_class: SchoolClass, groups: list[Group]) -> list[Comparison]:
    check_ups = [assignment for assignment in counted_assignments(visitor, school_class) if assignment.is_check_up]
    series: dict[int, list[Column]] = {}
    for column in Columns(visitor.folder, school_class, visitor.now).of(check_ups):
        if _finished(column):
            series.setdefault(column.assignment.follows_id or column.assignment.id, []).append(column)
    comparisons = []
    for first, *later in series.values():
        if later:
            sums = sum(len(assignments.item_ids(visitor.db, one.assignment.id)) for one in (first, later[-1]))
            rows = [_before_and_after(group, first, later[-1], sums) for group in groups]
            comparisons.append(Comparison(first, later[-1], [row for row in rows if row]))
    return comparisons


def _finished(column: Column) -> dict[int, int]:
    """What each pupil who finished a check-up earned. A teacher's own mark is no measurement."""
    return {key: mark.earned for key, mark in column.marks.items() if mark.earned is not None and not mark.unfinished}


def _before_and_after(group: Group, first: Column, last: Column, sums_each: int) -> BeforeAndAfter | None:
    before = _finished(first)
    after = _finished(last)
    both = [pupil.id for pupil in group.pupils if pupil.id in before and pupil.id in after]
    if not both:
        return None
    return BeforeAndAfter(
        group=group.name,
        pupils=len(both),
        sums=sums_each * len(both),
        before=average(before[pupil_id] for pupil_id in both) or 0,
        after=average(after[pupil_id] for pupil_id in both) or 0,
    )


def _weeks(became_known: dict[int, int], today: date, pupil_count: int) -> dict[date, float]:
    if not became_known:
        return {}
    this_monday = today - timedelta(today.weekday())
    mondays = [this_monday - timedelta(weeks=ago) for ago in reversed(range(_WEEKS_SHOWN))]
    weeks = {}
    for monday in mondays:
        # The line begins with the last week in which nothing was known.
        if monday.toordinal() + 14 > min(became_known):
            by_sunday = sum(count for day, count in became_known.items() if day < monday.toordinal() + 7)
            weeks[monday] = by_sunday / pupil_count
    return weeks


def _group_facts(group: Group, totals: dict[int, tuple[int, int]]) -> GroupFacts:
    each = [totals.get(pupil.id, (0, 0)) for pupil in group.pupils]
    known = sum(known for known, _answers in each)
    return GroupFacts(group.name, len(each), sum(answers for _known, answers in each), round(known / len(each)))

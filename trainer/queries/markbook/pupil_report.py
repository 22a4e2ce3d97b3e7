"""How pupils are getting on, for their teacher's page and for their parents' sheet."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.engine.table import Operation
from trainer.learning.history import Score
from trainer.learning.lessons import recurring
from trainer.learning.path_progress import PathProgress
from trainer.queries.classes.classes import own_classes
from trainer.queries.learn.facts import Knowledge
from trainer.queries.learn.path import path_progress
from trainer.queries.markbook.markbook import ColumnMark, Markbook, Period, markbook_of, terms_of
from trainer.school.marking import Term
from trainer.school.people import Learner, SchoolClass
from trainer.school.trends import Trend, trend_of
from trainer.store.classes import class_work, listings
from trainer.store.connection import Db
from trainer.store.learn import memories, tallies
from trainer.store.markbook import report_figures
from trainer.store.play import game_lists
from trainer.store.play.game_lists import GameResults

_LATEST_SUMS = 400


@dataclass(frozen=True, kw_only=True)
class PupilReport:
    """One pupil's marks, path, sums and games."""

    pupil: Learner
    marks: list[ColumnMark] = field(default_factory=list)
    average: int | None = None
    missing: int = 0
    path: PathProgress
    # All her unaided sums, and how the latest have gone.
    sums: dict[str, Score]
    trends: dict[Operation, Trend]
    knowledge: Knowledge
    slips: list[tuple[str, int]]
    games: GameResults


def pupil_reports(visitor: Visitor, class_id: int, pupils: list[Learner], book: Markbook) -> list[PupilReport]:
    """Read the reports of any number of one class's pupils, in a fixed number of statements."""
    paths = class_work.path_progress(visitor.db, class_id)
    slips = class_work.recent_slips(visitor.db, class_id)
    return [
        replace(
            report,
            marks=book.marks_of(report.pupil),
            average=book.averages.get(report.pupil.id),
            missing=book.missing[report.pupil.id],
        )
        for report in _reports_without_marks(visitor.db, pupils, paths, slips)
    ]


def own_report(visitor: Visitor, child: Learner) -> PupilReport:
    """Read the report of the child who is logged in. It has no marks, which are her teacher's to give out."""
    paths = {child.id: path_progress(visitor)}
    slips = {child.id: tallies.slips(visitor.db, child.id)}
    return _reports_without_marks(visitor.db, [child], paths, slips)[0]


def _reports_without_marks(
    db: Db, pupils: list[Learner], paths: dict[int, PathProgress], slips: dict[int, Counter[str]]
) -> list[PupilReport]:
    pupil_ids = [pupil.id for pupil in pupils]
    sums = report_figures.latest_sums(db, pupil_ids, _LATEST_SUMS)
    totals = tallies.by_operation_of_each(db, pupil_ids)
    remembered = memories.of_each(db, pupil_ids)
    games = game_lists.results_of_each(db, pupil_ids)
    return [
        PupilReport(
            pupil=pupil,
            path=paths[pupil.id],
            trends=_trends(sums[pupil.id]),
            sums=totals[pupil.id],
            knowledge=Knowledge(remembered[pupil.id], pupil.fact_settings),
            slips=recurring(slips.get(pupil.id, Counter())),
            games=games[pupil.id],
        )
        for pupil in pupils
    ]


def _trends(results: dict[str, list[bool]]) -> dict[Operation, Trend]:
    return {operation: trend_of(results[operation]) for operation in Operation if operation in results}


class EarlierYear(NamedTuple):
    """A closed year of a pupil's class, and her average in it."""

    term: Term
    average: int


def earlier_years(visitor: Visitor, pupil: Learner, school_class: SchoolClass) -> list[EarlierYear]:
    """List the closed years in which a pupil has marks."""
    years = []
    for term in terms_of(visitor, school_class):
        if term.closed_at:
            period = Period(date.fromisoformat(term.first_day), date.fromisoformat(term.last_day))
            average = markbook_of(visitor, school_class, period).averages.get(pupil.id)
            if average is not None:
                years.append(EarlierYear(term, average))
    return years


class FormerClass(NamedTuple):
    """A class that a pupil has left, and her average there."""

    school_class: SchoolClass
    average: int


def marks_in_former_classes(visitor: Visitor, pupil: Learner) -> list[FormerClass]:
    """List the teacher's classes that a pupil has left, if she has marks in them."""
    former_ids = listings.of_pupil(visitor.db, pupil.id).class_ids - {pupil.class_id}
    former_classes = []
    for school_class in own_classes(visitor):
        if school_class.id not in former_ids:
            continue
        average = markbook_of(visitor, school_class, Period()).averages.get(pupil.id)
        if average is not None:
            former_classes.append(FormerClass(school_class, average))
    return former_classes

"""A teacher's page about one pupil."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for

from trainer.access.visitor import Visitor
from trainer.learning.lessons import SLIPS
from trainer.learning.rating import points
from trainer.queries.classes.pupils import pupil_overview
from trainer.queries.learn.progress import HistoryPage
from trainer.queries.markbook.comments import comment_about
from trainer.queries.markbook.markbook import ColumnMark
from trainer.queries.markbook.pupil_report import (
    EarlierYear,
    FormerClass,
    PupilReport,
    earlier_years,
    marks_in_former_classes,
)
from trainer.queries.play.games import GameRecord, GamesPage
from trainer.school.people import Learner, SchoolClass
from trainer.sums.slips import Slip
from trainer.text.translation import Phrase, _, n_
from trainer.web.helpers.reading import sent_number
from trainer.web.markbook.report_view import ReportView

_MARKS_LISTED = 10


class SlipToWatch(NamedTuple):
    name: Phrase
    times: Phrase


@dataclass(frozen=True)
class PupilView:
    """A pupil's marks, sums, games and latest answers."""

    url: str
    # None before the pupil's first rated puzzle, and the average before their first mark.
    rating: Phrase | None
    average: Phrase | None
    # Newest first.
    latest_marks: list[ColumnMark]
    has_more_marks: bool
    # The classes that the pupil has left, each with their average there.
    former_classes: list[FormerClass]
    earlier_years: list[EarlierYear]
    comment: str
    report: PupilReport
    in_words: ReportView
    record: GameRecord
    practise_heading: str
    slips: list[SlipToWatch]
    games: GamesPage
    history: HistoryPage
    earlier_answers_url: str | None


def pupil_view(visitor: Visitor, pupil: Learner, school_class: SchoolClass) -> PupilView:
    """Decide what a pupil's page shows. The address may ask for earlier games or earlier answers."""
    overview = pupil_overview(
        visitor, pupil, school_class, skip_games=sent_number("skip") or 0, before_attempt=sent_number("before")
    )
    report = overview.report
    newest_first = list(reversed(report.marks))
    return PupilView(
        url=url_for("pupils.show", pupil_id=pupil.id),
        rating=_rating(pupil),
        average=_average(report),
        latest_marks=newest_first[:_MARKS_LISTED],
        has_more_marks=len(newest_first) > _MARKS_LISTED,
        former_classes=marks_in_former_classes(visitor, pupil),
        earlier_years=earlier_years(visitor, pupil, school_class),
        comment=comment_about(visitor, pupil.id),
        report=report,
        in_words=ReportView(report, school_class.scale),
        record=overview.record,
        practise_heading=str(_("needs practice")).capitalize(),
        slips=[_slip_to_watch(slip, times) for slip, times in report.slips],
        games=overview.games,
        history=overview.history,
        earlier_answers_url=_earlier_answers_url(pupil, overview.history),
    )


def _rating(pupil: Learner) -> Phrase | None:
    if not pupil.rating.rated:
        return None
    return _("Rating {points}", points=points(pupil.rating.skill))


def _average(report: PupilReport) -> Phrase | None:
    if report.average is None:
        return None
    if report.missing:
        return _("average {percent}%, {n} missing", percent=report.average, n=report.missing)
    return _("average {percent}%", percent=report.average)


def _slip_to_watch(slip: str, times: int) -> SlipToWatch:
    name = SLIPS[Slip(slip)][0]
    return SlipToWatch(name, n_("{n} time", "{n} times", times))


def _earlier_answers_url(pupil: Learner, history: HistoryPage) -> str | None:
    if not history.has_more:
        return None
    return url_for("pupils.show", before=history.attempts[-1].id, pupil_id=pupil.id)

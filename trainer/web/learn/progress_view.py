"""A learner's progress page."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.arithmetic.patterns import example_of
from trainer.engine.table import OPERATION_NAMES
from trainer.learning.history import Score, StoredWork
from trainer.learning.lessons import SLIPS, course
from trainer.learning.path import step_for_lesson
from trainer.learning.progress import NO_LIMITS, PuzzleProgress
from trainer.learning.puzzle_view import PuzzleView
from trainer.puzzles.kinds import ALL_KINDS
from trainer.queries.learn.progress import Month, ProgressReport, progress_report, read_month
from trainer.sums.slips import Slip
from trainer.text.translation import Phrase, _
from trainer.web.drawing.cached import cached_url_for
from trainer.web.helpers.wording import day_in_words
from trainer.web.learn.facts_view import FactChip, FactSquare, fact_chip, own_squares
from trainer.web.learn.practice import replay_url
from trainer.web.screen.puzzle import own_question

_SLIPS_SHOWN = 4
_FACTS_SHOWN = 10
# Points of rating left free above and below the curve.
_CURVE_MARGIN = 10


class Day(NamedTuple):
    """A day of the calendar. One that is still to come has no address."""

    number: int
    url: str
    answers: int
    has_star: bool

    @property
    def css_class(self) -> str:
        if self.has_star:
            return "star"
        if self.answers:
            return "worked"
        return ""


@dataclass(frozen=True, kw_only=True)
class Calendar:
    title: str
    earlier_url: str
    later_url: str
    weekdays: list[str]
    # None stands for a day of another month.
    weeks: list[list[Day | None]]


@dataclass(frozen=True, kw_only=True)
class Curve:
    low: int
    high: int
    points: str
    in_words: Phrase


class Bar(NamedTuple):
    name: Phrase
    score: Score

    @property
    def width(self) -> float:
        return round(100 * self.score.hits / self.score.total, 0)


class SlipRow(NamedTuple):
    name: Phrase
    times: int
    lesson: Phrase
    url: str


class ReplayRow(NamedTuple):
    question: Phrase
    url: str
    from_game: bool


@dataclass(frozen=True, kw_only=True)
class ProgressView:
    report: ProgressReport
    squares: list[FactSquare]
    to_practise: list[FactChip]
    explains_new_rule: bool
    calendar: Calendar
    rating_heading: Phrase
    curve: Curve | None
    slips: list[SlipRow]
    first_tries: list[Bar]
    right_sums: list[Bar]
    replays: list[ReplayRow]


def progress_view(visitor: Visitor, typed_month: str) -> ProgressView:
    """Return the page, with the calendar at a month such as `2027-03`, or else at this one."""
    month = read_month(visitor, typed_month)
    report = progress_report(visitor, month)
    knowledge = report.knowledge
    rating_heading = _("Puzzle rating")
    if report.rating_curve:
        rating_heading = _("Rating {points}", points=report.rating_curve[-1])
    return ProgressView(
        report=report,
        squares=own_squares(knowledge),
        to_practise=[fact_chip(example_of(key), knowledge) for key in knowledge.to_practise[:_FACTS_SHOWN]],
        explains_new_rule=bool(visitor.learner and visitor.learner.knew_by_old_rule and not knowledge.known_count),
        slips=[_slip_row(slip, times) for slip, times in report.slips[:_SLIPS_SHOWN]],
        calendar=_calendar(month, report, visitor.today),
        rating_heading=rating_heading,
        curve=_curve(report.rating_curve),
        first_tries=_bars([(name, kind.title) for name, kind in ALL_KINDS.items()], report.by_kind),
        right_sums=_bars(OPERATION_NAMES.items(), report.by_operation),
        replays=[_replay_row(work) for work in report.to_replay],
    )


def _calendar(month: Month, report: ProgressReport, today: date) -> Calendar:
    def shown(day: date) -> Day | None:
        if day.month != month.first_day.month:
            return None
        url = ""
        if day <= today:
            url = cached_url_for("daily.resume", day=day)
        answers = report.answers_by_day.get(day.isoformat(), 0)
        return Day(number=day.day, url=url, answers=answers, has_star=day in report.dailies_done)

    return Calendar(
        title=day_in_words(month.first_day, "LLLL y").capitalize(),
        earlier_url=_month_url(month.before),
        later_url=_month_url(month.after),
        weekdays=[day_in_words(day, "EEEEEE") for day in month.weeks[0]],
        weeks=[list(map(shown, week)) for week in month.weeks],
    )


def _month_url(first_day: date | None) -> str:
    if first_day is None:
        return ""
    return cached_url_for("progress.overview", month=f"{first_day:%Y-%m}")


def _curve(ratings: list[int]) -> Curve | None:
    """Fit the ratings into the template's picture, which has room from (38, 8) to (296, 122)."""
    if len(ratings) < 2:
        return None
    low = min(ratings) - _CURVE_MARGIN
    high = max(ratings) + _CURVE_MARGIN
    points = []
    for index, rating in enumerate(ratings):
        x = 38 + 258 * index / (len(ratings) - 1)
        y = 122 - 114 * (rating - low) / (high - low)
        points.append(f"{x:.1f},{y:.1f}")
    in_words = _("Your rating went from {first} to {last}.", first=ratings[0], last=ratings[-1])
    return Curve(low=low, high=high, points=" ".join(points), in_words=in_words)


def _bars(names: Iterable[tuple[str, Phrase]], scores: Mapping[str, Score]) -> list[Bar]:
    return [Bar(name, scores[key]) for key, name in names if key in scores]


def _slip_row(slip: str, times: int) -> SlipRow:
    name, slug = SLIPS[Slip(slip)]
    if slug is None:
        return SlipRow(name=name, times=times, lesson=_("Star Hops"), url=cached_url_for("recall.resume"))
    url = cached_url_for("path.step", number=step_for_lesson(slug).number)
    return SlipRow(name=name, times=times, lesson=_(course()[slug].title), url=url)


def _replay_row(work: StoredWork) -> ReplayRow:
    puzzle = work.progress.puzzle
    question = own_question(PuzzleView(PuzzleProgress(puzzle), NO_LIMITS, stamp=""), names_squares=False)
    words = question.heading
    if puzzle.kind == "justify":
        words = question.advice
    return ReplayRow(Phrase("{words}", {"words": words}), replay_url(work), work.from_game)

"""What a learner has done, and what they know."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta

from trainer.access.ownership import NotFound
from trainer.access.visitor import Visitor
from trainer.engine.table import TableEntry
from trainer.learning.daily import FIRST_DAY
from trainer.learning.history import StoredAttempt, StoredWork
from trainer.learning.lessons import recurring
from trainer.learning.mastery import MasteryLevel
from trainer.learning.rating import points
from trainer.queries.learn.daily import streak_of
from trainer.queries.learn.rush import rush_scores
from trainer.queries.play.games import GameRecord, game_record
from trainer.store.connection import Db, Row
from trainer.store.learn import attempts, mastery, ratings, rounds, tallies, works

_LATEST = 8
_CURVE_POINTS = 120


@dataclass(frozen=True)
class Month:
    first_day: date
    before: date | None
    after: date | None
    weeks: list[list[date]]


@dataclass(frozen=True)
class ProgressReport:
    streak: int
    best_minute: int | None
    answers_by_day: dict[str, int]
    dailies_done: set[date]
    rating_curve: list[int]
    by_kind: dict[str, Row]
    by_operation: dict[str, Row]
    levels: dict[TableEntry, MasteryLevel]
    slips: list[tuple[str, int]]
    to_replay: list[StoredWork]
    latest: list[StoredAttempt]
    games: GameRecord
    best_rush: int


def month_view(visitor: Visitor, typed: str) -> Month:
    """For `2027-03`, or else for this month."""
    first = this_month = visitor.today.replace(day=1)
    if typed:
        try:
            first = min(max(date.fromisoformat(f"{typed}-01"), FIRST_DAY), this_month)
        except ValueError:
            raise NotFound from None
    before = (first - timedelta(1)).replace(day=1) if first > FIRST_DAY else None
    after = (first + timedelta(31)).replace(day=1) if first < this_month else None
    return Month(first, before, after, calendar.Calendar().monthdatescalendar(first.year, first.month))


def progress_report(visitor: Visitor) -> ProgressReport:
    db, learner_id = visitor.db, visitor.learner_id
    days = tallies.days_done(db, learner_id)
    return ProgressReport(
        streak=streak_of(visitor, days),
        best_minute=rounds.best(db, learner_id),
        answers_by_day=tallies.answers_by_day(db, learner_id),
        dailies_done={done.day for done in days},
        rating_curve=_thinned([points(skill) for skill in ratings.skill_curve(db, learner_id)]),
        by_kind=tallies.by_kind(db, learner_id),
        by_operation=tallies.by_operation(db, learner_id),
        levels={fact: known.level for fact, known in mastery.of_learner(db, learner_id).items()},
        slips=recurring(tallies.slips(db, learner_id)),
        to_replay=works.to_replay(db, learner_id, _LATEST),
        latest=attempts.history(db, learner_id, None, _LATEST),
        games=game_record(db, learner_id),
        best_rush=max(rush_scores(db, learner_id).values(), default=0),
    )


def _thinned(curve: list[int]) -> list[int]:
    """Counted back from the end, so that the present rating is always on it."""
    stride = len(curve) // _CURVE_POINTS + 1
    return curve[::-stride][::-1]


@dataclass(frozen=True)
class HistoryPage:
    attempts: list[StoredAttempt]
    has_more: bool


def history_page(db: Db, learner_id: int, before: int | None, size: int) -> HistoryPage:
    latest = attempts.history(db, learner_id, before, size + 1)
    return HistoryPage(latest[:size], len(latest) > size)


def attempts_at(visitor: Visitor, work: StoredWork) -> list[StoredAttempt]:
    return attempts.of_work(visitor.db, work.id)

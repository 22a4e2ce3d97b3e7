"""What a learner has done, and what she knows."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta

from trainer.access.ownership import NotFound
from trainer.access.visitor import Visitor
from trainer.engine.table import TableEntry
from trainer.learning.daily import FIRST_DAY
from trainer.learning.history import Score, StoredAttempt, StoredWork
from trainer.learning.lessons import recurring
from trainer.learning.mastery import MasteryLevel
from trainer.learning.rating import points
from trainer.queries.learn.daily import current_streak
from trainer.queries.learn.facts import Knowledge, own_knowledge
from trainer.queries.learn.rush import best_rush
from trainer.queries.play.games import GameRecord, game_record
from trainer.store.learn import attempts, mastery, ratings, rounds, tallies, works

_LATEST = 8
_CURVE_POINTS = 120


@dataclass(frozen=True)
class Month:
    """A month of the calendar, and the first days of those beside it that can be looked at."""

    first_day: date
    before: date | None
    after: date | None
    weeks: list[list[date]]


@dataclass(frozen=True)
class ProgressReport:
    """The figures of a learner's progress page. Those by day are of one month."""

    knowledge: Knowledge
    streak: int
    best_minute: int | None
    answers_by_day: dict[str, int]
    dailies_done: set[date]
    rating_curve: list[int]
    by_kind: dict[str, Score]
    by_operation: dict[str, Score]
    levels: dict[TableEntry, MasteryLevel]
    slips: list[tuple[str, int]]
    to_replay: list[StoredWork]
    latest: list[StoredAttempt]
    games: GameRecord
    best_rush: int


def read_month(visitor: Visitor, typed: str) -> Month:
    """Read a month such as `2027-03` from an address. With none, it is this month."""
    this_month = visitor.today.replace(day=1)
    first = this_month
    if typed:
        try:
            first = min(max(date.fromisoformat(f"{typed}-01"), FIRST_DAY), this_month)
        except ValueError:
            raise NotFound from None
    before = None
    if first > FIRST_DAY:
        before = (first - timedelta(1)).replace(day=1)
    after = None
    if first < this_month:
        after = (first + timedelta(31)).replace(day=1)
    weeks = calendar.Calendar().monthdatescalendar(first.year, first.month)
    return Month(first_day=first, before=before, after=after, weeks=weeks)


def progress_report(visitor: Visitor, month: Month) -> ProgressReport:
    """Read all that the visitor's progress page shows."""
    db = visitor.db
    learner_id = visitor.learner_id
    first_day = month.weeks[0][0]
    last_day = month.weeks[-1][-1]
    return ProgressReport(
        knowledge=own_knowledge(visitor),
        streak=current_streak(visitor),
        best_minute=rounds.best(db, learner_id),
        answers_by_day=tallies.answers_by_day(db, learner_id, first_day, last_day),
        dailies_done={done.day for done in tallies.days_done(db, learner_id, first_day, last_day)},
        rating_curve=[points(skill) for skill in ratings.skill_curve(db, learner_id, _CURVE_POINTS)],
        by_kind=tallies.by_kind(db, learner_id),
        by_operation=tallies.by_operation(db, learner_id),
        levels={entry: known.level for entry, known in mastery.of_learner(db, learner_id).items()},
        slips=recurring(tallies.slips(db, learner_id)),
        to_replay=works.to_replay(db, learner_id, _LATEST),
        latest=attempts.history(db, learner_id, None, _LATEST),
        games=game_record(db, learner_id),
        best_rush=best_rush(visitor),
    )


@dataclass(frozen=True)
class HistoryPage:
    """Some attempts, newest first, and whether there are earlier ones."""

    attempts: list[StoredAttempt]
    has_more: bool


def history_page(visitor: Visitor, learner_id: int, before: int | None, size: int) -> HistoryPage:
    """Read a learner's latest attempts, or those before the one with an id."""
    latest = attempts.history(visitor.db, learner_id, before, size + 1)
    return HistoryPage(latest[:size], has_more=len(latest) > size)


def attempts_at(visitor: Visitor, work: StoredWork) -> list[StoredAttempt]:
    """List the attempts at one piece of work, in order."""
    return attempts.of_work(visitor.db, work.id)

"""Counts over one learner's history."""

from collections import Counter
from datetime import UTC, date, datetime

from trainer.learning.daily import PUZZLES_A_DAY, DayDone
from trainer.learning.marks import PuzzleMark, mark_of
from trainer.school.times import zone_named
from trainer.store.connection import Db, Row
from trainer.store.settings import last_day_without_tiers

# Slips are looked for among this many of a learner's latest attempts, so that a habit outgrown is let go.
RECENT_ATTEMPTS = 200


def days_done(db: Db, learner_id: int) -> list[DayDone]:
    """Being shown all five does not make a day, except among the days that counted so already."""
    sql = """SELECT daily_date, min(begun_at) AS begun, day, zone FROM works
        WHERE learner_id = ? AND daily_date IS NOT NULL AND outcome IS NOT NULL
        GROUP BY daily_date HAVING count(DISTINCT number) >= ? AND (max(stars) > 0 OR daily_date <= ?)"""
    return [
        DayDone(date.fromisoformat(daily_date), datetime.fromtimestamp(begun, UTC), zone_named(zone))
        for daily_date, begun, begun_on, zone in db.tuples(sql, [learner_id, PUZZLES_A_DAY, last_day_without_tiers(db)])
        if begun_on <= daily_date
    ]


def answers_by_day(db: Db, learner_id: int) -> dict[str, int]:
    sql = "SELECT day, count(*) FROM attempts WHERE learner_id = ? AND action = 'answer' GROUP BY day"
    return dict(db.tuples(sql, [learner_id]))


def by_kind(db: Db, learner_id: int) -> dict[str, Row]:
    """First tries among finished puzzles. One that is met again has no first try, and is left out."""
    sql = """SELECT kind, outcome, mistakes > 0, hints > 0, reopened > 0, count(*) FROM works
        WHERE learner_id = ? AND outcome IS NOT NULL AND NOT superseded AND source != 'replay'
        AND coalesce(lesson_round, 0) = 0 GROUP BY 1, 2, 3, 4, 5"""
    found: dict[str, Row] = {}
    for kind, *counts, times in db.tuples(sql, [learner_id]):
        tally = found.setdefault(kind, {"hits": 0, "total": 0})
        tally["total"] += times
        if mark_of(*counts) is PuzzleMark.FIRST_TRY:
            tally["hits"] += times
    return found


def by_operation(db: Db, learner_id: int) -> dict[str, Row]:
    sql = """SELECT operation, sum(known) AS hits, count(*) AS total FROM attempts
        WHERE learner_id = ? AND operation IS NOT NULL GROUP BY operation"""
    return {row["operation"]: row for row in db.all(sql, [learner_id])}


def slips(db: Db, learner_id: int) -> Counter[str]:
    sql = """SELECT slip FROM (SELECT slip FROM attempts WHERE learner_id = ? ORDER BY id DESC LIMIT ?)
        WHERE slip IS NOT NULL"""
    return Counter(db.column(sql, [learner_id, RECENT_ATTEMPTS]))


def latest_sums(db: Db, learner_id: int, count: int) -> dict[str, list[bool]]:
    """By operation, and oldest first: whether each unaided sum was right."""
    sql = """SELECT operation, known FROM attempts WHERE learner_id = ? AND operation IS NOT NULL AND NOT aided
        ORDER BY id DESC LIMIT ?"""
    results: dict[str, list[bool]] = {}
    for operation, known in reversed(db.tuples(sql, [learner_id, count])):
        results.setdefault(operation, []).append(bool(known))
    return results

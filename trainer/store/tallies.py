"""Counts over one learner's history."""

from collections import Counter
from datetime import UTC, date, datetime

from trainer.learning.daily import PUZZLES_A_DAY, DayDone
from trainer.school.times import zone_named
from trainer.store.connection import Db, Row

# Slips are looked for among this many of a learner's latest attempts, so that a habit outgrown is let go.
RECENT_ATTEMPTS = 200


def days_done(db: Db, learner_id: int) -> list[DayDone]:
    sql = """SELECT daily_date, min(begun_at) AS begun, day, zone FROM works
        WHERE learner_id = ? AND daily_date IS NOT NULL AND NOT superseded AND outcome IS NOT NULL
        GROUP BY daily_date HAVING count(*) >= ?"""
    return [
        DayDone(date.fromisoformat(daily_date), datetime.fromtimestamp(begun, UTC), zone_named(zone))
        for daily_date, begun, begun_on, zone in db.tuples(sql, [learner_id, PUZZLES_A_DAY])
        if begun_on <= daily_date
    ]


def answers_by_day(db: Db, learner_id: int) -> dict[str, int]:
    sql = "SELECT day, count(*) FROM attempts WHERE learner_id = ? AND action = 'answer' GROUP BY day"
    return dict(db.tuples(sql, [learner_id]))


def by_kind(db: Db, learner_id: int) -> dict[str, Row]:
    sql = """SELECT kind, sum(score = 1) AS hits, count(*) AS total FROM works
        WHERE learner_id = ? AND score IS NOT NULL GROUP BY kind"""
    return {row["kind"]: row for row in db.all(sql, [learner_id])}


def by_operation(db: Db, learner_id: int) -> dict[str, Row]:
    sql = """SELECT operation, sum(known) AS hits, count(*) AS total FROM attempts
        WHERE learner_id = ? AND operation IS NOT NULL GROUP BY operation"""
    return {row["operation"]: row for row in db.all(sql, [learner_id])}


def slips(db: Db, learner_id: int) -> Counter[str]:
    sql = """SELECT slip FROM (SELECT slip FROM attempts WHERE learner_id = ? ORDER BY id DESC LIMIT ?)
        WHERE slip IS NOT NULL"""
    return Counter(db.column(sql, [learner_id, RECENT_ATTEMPTS]))

"""Counts over one learner's history. Most are read from the `tallies` table, which triggers keep up to date."""

import json
from collections import Counter
from datetime import UTC, date, datetime

from trainer.learning.daily import PUZZLES_A_DAY, DayDone
from trainer.learning.history import Score
from trainer.learning.marks import PuzzleMark, mark_of
from trainer.school.times import zone_named
from trainer.store.connection import Db
from trainer.store.settings import last_day_without_tiers

# Slips are looked for among this many of a learner's latest attempts, so that a habit outgrown is let go.
RECENT_ATTEMPTS = 200


def _scores(db: Db, learner_id: int, name: str) -> dict[str, Score]:
    sql = "SELECT key, hits, total FROM tallies WHERE learner_id = ? AND name = ? AND total > 0"
    return {key: Score(hits, total) for key, hits, total in db.tuples(sql, [learner_id, name])}


def days_done(db: Db, learner_id: int, first: date = date.min, last: date = date.max) -> list[DayDone]:
    """List the daily fives that were begun on their own date, and finished.

    Being shown all five does not make a day, except among the days that counted so already.
    """
    sql = """SELECT daily_date, min(begun_at) AS begun, day, zone FROM works
        WHERE learner_id = ? AND daily_date BETWEEN ? AND ? AND outcome IS NOT NULL
        GROUP BY daily_date HAVING count(DISTINCT number) >= ? AND (max(stars) > 0 OR daily_date <= ?)"""
    values = [learner_id, first.isoformat(), last.isoformat(), PUZZLES_A_DAY, last_day_without_tiers(db)]
    return [
        DayDone(day=date.fromisoformat(daily_date), begun=datetime.fromtimestamp(begun, UTC), zone=zone_named(zone))
        for daily_date, begun, begun_on, zone in db.tuples(sql, values)
        if begun_on <= daily_date
    ]


def answers_by_day(db: Db, learner_id: int, first: date, last: date) -> dict[str, int]:
    """Count a learner's answers on each day from one to the other."""
    sql = "SELECT key, total FROM tallies WHERE learner_id = ? AND name = 'answers' AND key BETWEEN ? AND ?"
    return dict(db.tuples(sql, [learner_id, first.isoformat(), last.isoformat()]))


def days_practised(db: Db, learner_id: int) -> int:
    """Count the days on which a learner gave any answer, right or wrong."""
    sql = "SELECT count(*) FROM tallies WHERE learner_id = ? AND name = 'answers' AND total > 0"
    return int(db.value(sql, [learner_id]))


def by_kind(db: Db, learner_id: int) -> dict[str, Score]:
    """Count the first tries among each kind's finished puzzles. One that is met again is left out."""
    finished = Counter[str]()
    first_tries = Counter[str]()
    for key, score in _scores(db, learner_id, "first meetings").items():
        kind, *how_it_went = json.loads(key)
        finished[kind] += score.total
        if mark_of(*how_it_went) is PuzzleMark.FIRST_TRY:
            first_tries[kind] += score.total
    return {kind: Score(first_tries[kind], total) for kind, total in finished.items()}


def by_operation(db: Db, learner_id: int) -> dict[str, Score]:
    """Count the true sums among a learner's unaided ones, for each operation."""
    return by_operation_of_each(db, [learner_id])[learner_id]


def by_operation_of_each(db: Db, learner_ids: list[int]) -> dict[int, dict[str, Score]]:
    """Count the true sums of several learners. Every page that says how many sums were right gets it here."""
    sql = """SELECT learner_id, key, hits, total FROM tallies
        WHERE learner_id IN (SELECT value FROM json_each(?)) AND name = 'sums' AND total > 0"""
    scores: dict[int, dict[str, Score]] = {learner_id: {} for learner_id in learner_ids}
    for learner_id, sign, hits, total in db.tuples(sql, [json.dumps(learner_ids)]):
        scores[learner_id][sign] = Score(hits, total)
    return scores


def slips(db: Db, learner_id: int) -> Counter[str]:
    """Count each slip among a learner's latest attempts."""
    sql = """SELECT slip FROM (SELECT slip FROM attempts WHERE learner_id = ? ORDER BY id DESC LIMIT ?)
        WHERE slip IS NOT NULL"""
    return Counter(db.column(sql, [learner_id, RECENT_ATTEMPTS]))

"""Reading what one learner has done."""

import json
from collections import Counter
from datetime import UTC, date, datetime

from trainer.engine.table import Fact
from trainer.learning.daily import PUZZLES_A_DAY, DayDone
from trainer.learning.mastery import Mastery
from trainer.school.times import zone_named
from trainer.store.attempts import WORKS, Source, StoredAttempt, StoredWork, stored_attempt, stored_work
from trainer.store.connection import Db, Row

# Slips are looked for among this many of a learner's latest attempts, so that a habit outgrown is let go.
RECENT_ATTEMPTS = 200


def marks_under(db: Db, learner_id: int, source: Source, prefix: str) -> dict[str, float | None]:
    """The score of each piece of work whose slot starts with `prefix`; None while it is unfinished."""
    sql = f"""SELECT json_group_object(slot, score) FROM works
        WHERE learner_id = ?1 AND {source.sql} AND slot >= ?2 AND slot < ?2 || '~'"""
    return dict(json.loads(db.value(sql, [learner_id, prefix])))


def recent_works(db: Db, learner_id: int, count: int) -> list[StoredWork]:
    sql = f"{WORKS} WHERE learner_id = ? ORDER BY works.id DESC LIMIT ?"
    return [stored_work(row) for row in db.all(sql, [learner_id, count])]


def latest_in(db: Db, learner_id: int, source: Source, prefix: str) -> StoredWork | None:
    """The piece of work with the highest slot under a prefix."""
    sql = (
        f"{WORKS} WHERE learner_id = ?1 AND {source.sql} AND slot >= ?2 AND slot < ?2 || '~' ORDER BY slot DESC LIMIT 1"
    )
    row = db.one(sql, [learner_id, prefix])
    return stored_work(row) if row else None


def to_replay(db: Db, learner_id: int, count: int) -> list[StoredWork]:
    """Puzzles that were failed and not solved since, and game moments that are waiting."""
    sql = f"""{WORKS} WHERE works.id IN (
        SELECT max(id) FROM works WHERE learner_id = ? AND source != 'lesson' GROUP BY puzzle_id)
        AND (score = 0 OR (source = 'replay' AND outcome IS NULL)) ORDER BY works.id DESC LIMIT ?"""
    return [stored_work(row) for row in db.all(sql, [learner_id, count])]


def days_done(db: Db, learner_id: int) -> list[DayDone]:
    rows = db.all(
        """SELECT substr(slot, 1, 10) AS daily, min(begun_at) AS begun, day, zone FROM works
        WHERE learner_id = ? AND source = 'daily' AND outcome IS NOT NULL AND slot NOT LIKE 'merged/%'
        GROUP BY daily HAVING count(*) >= ?""",
        [learner_id, PUZZLES_A_DAY],
    )
    return [
        DayDone(date.fromisoformat(row["daily"]), datetime.fromtimestamp(row["begun"], UTC), zone_named(row["zone"]))
        for row in rows
        if row["day"] <= row["daily"]
    ]


def mastery(db: Db, learner_id: int, under_review: bool = False) -> dict[Fact, Mastery]:
    sql = f"""SELECT json_group_array(json_array(fact, hits, misses, run, millis, due)) FROM mastery
        WHERE learner_id = ? {"AND due IS NOT NULL" * under_review}"""
    return {Fact.from_key(key): Mastery(*rest) for key, *rest in json.loads(db.value(sql, [learner_id]))}


def answers_by_day(db: Db, learner_id: int) -> dict[str, int]:
    sql = "SELECT day, count(*) AS n FROM attempts WHERE learner_id = ? AND action = 'answer' GROUP BY day"
    return {row["day"]: row["n"] for row in db.all(sql, [learner_id])}


def by_kind(db: Db, learner_id: int) -> dict[str, Row]:
    sql = """SELECT kind, sum(score = 1) AS hits, count(*) AS total FROM works
        WHERE learner_id = ? AND score IS NOT NULL GROUP BY kind"""
    return {row["kind"]: row for row in db.all(sql, [learner_id])}


def by_operation(db: Db, learner_id: int) -> dict[str, Row]:
    sql = """SELECT operation, sum(known) AS hits, count(*) AS total FROM attempts
        WHERE learner_id = ? AND operation IS NOT NULL GROUP BY operation"""
    return {row["operation"]: row for row in db.all(sql, [learner_id])}


def skill_curve(db: Db, learner_id: int) -> list[float]:
    return db.column(
        "SELECT skill_after FROM works WHERE learner_id = ? AND skill_after IS NOT NULL ORDER BY id", [learner_id]
    )


def slips(db: Db, learner_id: int) -> Counter[str]:
    sql = """SELECT slip FROM (SELECT slip FROM attempts WHERE learner_id = ? ORDER BY id DESC LIMIT ?)
        WHERE slip IS NOT NULL"""
    return Counter(db.column(sql, [learner_id, RECENT_ATTEMPTS]))


def history(db: Db, learner_id: int, before: int | None, count: int) -> list[tuple[StoredAttempt, Row]]:
    """Attempts, newest first, each with the row that says where it was made."""
    rows = db.all(
        """SELECT attempts.*, kind FROM attempts LEFT JOIN works ON works.id = work_id
        WHERE attempts.learner_id = ? AND attempts.id < ? ORDER BY attempts.id DESC LIMIT ?""",
        [learner_id, before or 2**62, count],
    )
    return [(stored_attempt(row), row) for row in rows]


def lessons(db: Db, learner_id: int) -> dict[str, int]:
    """How often each lesson was finished. One that was only skipped is here with 0."""
    return dict(
        json.loads(
            db.value("SELECT json_group_object(slug, times_done) FROM lessons WHERE learner_id = ?", [learner_id])
        )
    )


def mark_lesson(db: Db, learner_id: int, slug: str, times_done: int) -> None:
    db.run(
        """INSERT INTO lessons VALUES (?, ?, ?)
        ON CONFLICT (learner_id, slug) DO UPDATE SET times_done = max(times_done, excluded.times_done)""",
        [learner_id, slug, times_done],
    )


def waiting_moment(db: Db, learner_id: int) -> int | None:
    """The id of a puzzle from one of the learner's games that they have not finished."""
    sql = """SELECT id FROM works WHERE learner_id = ? AND source = 'replay'
        AND slot >= 'game/' AND slot < 'game/~' AND outcome IS NULL LIMIT 1"""
    found: int | None = db.value(sql, [learner_id])
    return found

"""Attempts, which are only ever appended."""

import json
from typing import Literal, NamedTuple

from trainer.arithmetic.patterns import followed_as
from trainer.engine.table import TableEntry
from trainer.learning.history import StoredAttempt, When
from trainer.learning.progress import Attempt
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.kind import Answer, Result
from trainer.store.connection import Db, Row


class AttemptAt(NamedTuple):
    """Which step of which puzzle, quick round or game an attempt is."""

    column: Literal["work_id", "round_id", "game_id"]
    parent_id: int
    step: int


def _attempt(row: Row) -> StoredAttempt:
    return StoredAttempt(
        id=row["id"],
        at=row["at"],
        action=row["action"],
        answer=Answer(row["pick"], row["sum"]),
        verdict=row["verdict"],
        result=Result(row["cost"]),
        hints=row["hints"],
        slip=row["slip"],
        feedback=Feedback.load(json.loads(row["feedback"])),
        work_id=row["work_id"],
        round_id=row["round_id"],
        square=row["square"],
        kind=row.get("kind"),
        asked=row["asked"],
    )


def append(db: Db, learner_id: int, where: AttemptAt, attempt: Attempt, when: When, millis: int | None) -> int:
    """Store an attempt, and return its id."""
    grade = attempt.grade
    row = {
        "learner_id": learner_id,
        where.column: where.parent_id,
        "step": where.step,
        "at": when.at,
        "day": when.day,
        "action": attempt.action,
        "pick": attempt.answer.pick,
        "sum": attempt.answer.sum,
        "verdict": grade.verdict,
        "cost": grade.result,
        "hints": attempt.hints,
        "aided": attempt.aided,
        "arithmetic": grade.arithmetic,
        "slip": grade.slip,
        "square": attempt.square,
        "millis": millis,
        "feedback": json.dumps(grade.feedback.dump(), ensure_ascii=False, separators=(",", ":")),
    }
    if evidence := grade.evidence:
        row |= {"fact": evidence.entry.key, "known": evidence.known, "operation": evidence.operation}
    if stated := grade.stated:
        row["asked"] = str(stated.fact)
        row["fact_key"] = followed_as(stated.fact)
        row["is_right"] = stated.is_right
        row["is_recall"] = stated.is_recall
        if stated.result is not None:
            row["result_typed"] = str(stated.result)
    return db.add("attempts", row)


def of_work(db: Db, work_id: int) -> list[StoredAttempt]:
    return [_attempt(row) for row in db.all("SELECT * FROM attempts WHERE work_id = ? ORDER BY step", [work_id])]


def at_step(db: Db, work_id: int, step: int) -> StoredAttempt | None:
    row = db.one("SELECT * FROM attempts WHERE work_id = ? AND step = ?", [work_id, step])
    if row is None:
        return None
    return _attempt(row)


def of_round(db: Db, round_id: int | None) -> list[StoredAttempt]:
    return [_attempt(row) for row in db.all("SELECT * FROM attempts WHERE round_id = ? ORDER BY step", [round_id])]


def history(db: Db, learner_id: int, before: int | None, count: int) -> list[StoredAttempt]:
    """List a learner's latest attempts, or those before the one with an id. The newest is first."""
    sql = """SELECT attempts.*, kind FROM attempts LEFT JOIN works ON works.id = work_id
        WHERE attempts.learner_id = ? AND attempts.id < ? ORDER BY attempts.id DESC LIMIT ?"""
    return [_attempt(row) for row in db.all(sql, [learner_id, before or 2**62, count])]


def in_order(db: Db, learner_id: int) -> list[Row]:
    """What a learner's mastery and rating are worked out from."""
    sql = "SELECT id, fact, known, aided, millis FROM attempts WHERE learner_id = ? ORDER BY id"
    return db.all(sql, [learner_id])


def times_known_in_game(db: Db, game_id: int, entry: TableEntry) -> int:
    return int(db.value("SELECT count(*) FROM attempts WHERE game_id = ? AND fact = ? AND known", [game_id, entry.key]))

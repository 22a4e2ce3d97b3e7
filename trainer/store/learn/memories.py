"""What each learner remembers of each fact."""

import json
from collections.abc import Sequence
from dataclasses import fields
from datetime import date
from typing import Any

from trainer.arithmetic.memory import UNMET, Memory, Try
from trainer.school.class_count import ClassCount
from trainer.store.connection import Db

_NAMES = [column.name for column in fields(Memory)]
_COLUMNS = ", ".join(_NAMES)
_TIMES = _NAMES.index("times")


def _memory(values: list[Any]) -> Memory:
    values[_TIMES] = tuple(map(int, values[_TIMES].split()))
    return Memory(*values)


def find(db: Db, learner_id: int, key: str) -> Memory:
    """Return a learner's record of one fact, which is empty if she has not met it."""
    for row in db.tuples(f"SELECT {_COLUMNS} FROM memories WHERE learner_id = ? AND key = ?", [learner_id, key]):
        return _memory(list(row))
    return UNMET


def of_learner(db: Db, learner_id: int) -> dict[str, Memory]:
    """Return a learner's record of every fact that she has met, by its key."""
    return of_each(db, [learner_id])[learner_id]


def of_each(db: Db, learner_ids: Sequence[int], keys: Sequence[str] | None = None) -> dict[int, dict[str, Memory]]:
    """Return several learners' records, of every fact or only of some."""
    sql = f"SELECT learner_id, key, {_COLUMNS} FROM memories WHERE learner_id IN (SELECT value FROM json_each(?))"
    values = [json.dumps(learner_ids)]
    if keys is not None:
        sql += " AND key IN (SELECT value FROM json_each(?))"
        values.append(json.dumps(keys))
    by_learner: dict[int, dict[str, Memory]] = {learner_id: {} for learner_id in learner_ids}
    for learner_id, key, *row in db.tuples(sql, values):
        by_learner[learner_id][key] = _memory(row)
    return by_learner


def due_keys(db: Db, learner_id: int, today: date) -> list[str]:
    """List the facts whose wait is over."""
    sql = "SELECT key FROM memories WHERE learner_id = ?1 AND (due_day <= ?2 OR last_day > ?2 + 1)"
    return db.column(sql, [learner_id, today.toordinal()])


def ever_known(db: Db, learner_id: int) -> int:
    """Count the facts that a learner has known, even if she has missed them since."""
    return int(db.value("SELECT count(first_known_day) FROM memories WHERE learner_id = ?", [learner_id]))


def being_learnt(db: Db, learner_id: int, count: int = 8) -> list[str]:
    """List the facts that a learner has missed and not yet proved again, latest first."""
    sql = "SELECT key FROM memories WHERE learner_id = ? AND owes_a_day ORDER BY last_at DESC LIMIT ?"
    return db.column(sql, [learner_id, count])


def save(db: Db, learner_id: int, key: str, memory: Memory) -> None:
    """Store a learner's record of one fact."""
    row = vars(memory) | {"learner_id": learner_id, "key": key, "times": " ".join(map(str, memory.times))}
    db.add("memories", row | {"is_known": memory.is_known}, "REPLACE")


def counted(db: Db, learner_ids: Sequence[int]) -> dict[str, ClassCount]:
    """Count how some pupils stand on each fact that any of them has met."""
    sql = """SELECT key, count(*), sum(is_weak), sum(is_known) FROM memories
        WHERE learner_id IN (SELECT value FROM json_each(?)) GROUP BY key"""
    return {key: ClassCount(*counts) for key, *counts in db.tuples(sql, [json.dumps(learner_ids)])}


def became_known(db: Db, learner_ids: Sequence[int]) -> dict[int, int]:
    """Count the facts that some pupils first knew on each day, by its ordinal."""
    sql = """SELECT first_known_day, count(*) FROM memories
        WHERE learner_id IN (SELECT value FROM json_each(?)) AND first_known_day GROUP BY 1"""
    return dict(db.tuples(sql, [json.dumps(learner_ids)]))


def totals(db: Db, learner_ids: Sequence[int]) -> dict[int, tuple[int, int]]:
    """Return how many facts each of some pupils knows, and how many answers that rests on."""
    sql = """SELECT learner_id, sum(is_known), sum(tries) FROM memories
        WHERE learner_id IN (SELECT value FROM json_each(?)) GROUP BY 1"""
    return {learner_id: (known, tries) for learner_id, known, tries in db.tuples(sql, [json.dumps(learner_ids)])}


def latest_key(db: Db, learner_ids: Sequence[int]) -> str | None:
    """Return the fact that was last answered by any of some pupils."""
    sql = """SELECT fact_key FROM attempts WHERE id IN (
        SELECT (SELECT max(id) FROM attempts WHERE learner_id = value) FROM json_each(?))
        AND fact_key IS NOT NULL ORDER BY id DESC"""
    key: str | None = db.value(sql, [json.dumps(learner_ids)])
    return key


def wrong_answers(db: Db, learner_ids: Sequence[int], key: str) -> list[tuple[int, str, str]]:
    """List some pupils' wrong answers to a fact, oldest first: her id, the sum, and the result that she typed."""
    sql = """SELECT learner_id, asked, result_typed FROM attempts
        WHERE learner_id IN (SELECT value FROM json_each(?)) AND fact_key = ? AND is_right = 0
        AND result_typed IS NOT NULL ORDER BY id"""
    return db.tuples(sql, [json.dumps(learner_ids), key])


def unsettled(db: Db, learner_ids: Sequence[int]) -> list[tuple[str, int, int]]:
    """List each fact that one of some pupils has missed and not yet proved again: its key, her id, and her misses."""
    sql = """SELECT key, learner_id, misses FROM memories
        WHERE learner_id IN (SELECT value FROM json_each(?)) AND owes_a_day"""
    return db.tuples(sql, [json.dumps(learner_ids)])


def rebuild(db: Db, learner_id: int) -> None:
    """Work out a learner's records again from her attempts."""
    sql = """SELECT fact_key, is_right, is_recall, aided, day, at, millis FROM attempts
        WHERE learner_id = ? AND fact_key IS NOT NULL ORDER BY id"""
    rebuilt: dict[str, Memory] = {}
    for key, is_right, is_recall, aided, day, at, millis in db.tuples(sql, [learner_id]):
        answer = Try(is_right, is_recall, aided, date.fromisoformat(day).toordinal(), at, millis)
        rebuilt[key] = rebuilt.get(key, UNMET).after(answer)
    db.run("DELETE FROM memories WHERE learner_id = ?", [learner_id])
    for key, memory in rebuilt.items():
        save(db, learner_id, key, memory)

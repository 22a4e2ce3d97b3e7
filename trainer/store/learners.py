"""Learners and their codes."""

from collections import Counter
from dataclasses import replace
from typing import Any

from trainer.learning.rating import Rating
from trainer.school.codes import new_code
from trainer.school.people import Learner
from trainer.store.connection import Db, Row

COLUMNS = """learners.id, learners.name, code, skill, rated, form, class_id, learners.archived, code_used, merged_into,
    character, ring_look, board_look, tier AS class_tier, play AS class_play, signs AS class_signs,
    classes.name AS class_name, classes.zone AS class_zone, board, classes.archived AS class_archived"""
WITH_CLASS = "LEFT JOIN classes ON classes.id = class_id"
_SELECT = f"SELECT {COLUMNS} FROM learners {WITH_CLASS}"


def from_row(db: Db, row: Row) -> Learner:
    return Learner(
        row["id"],
        row["name"],
        row["code"],
        Rating(row["skill"], row["rated"], row["form"]),
        row["class_id"],
        row["class_name"],
        row["class_zone"],
        row["board"],
        bool(row["archived"]),
        bool(row["class_archived"]),
        bool(row["code_used"]),
        row["merged_into"],
        _account_id(db, row["id"], row["merged_into"]),
        row["class_tier"],
        row["character"],
        row["ring_look"],
        row["board_look"],
        row["class_play"],
        row["class_signs"],
    )


def _account_id(db: Db, learner_id: int, merged_into: int | None) -> int:
    while merged_into is not None:
        learner_id, merged_into = merged_into, db.value("SELECT merged_into FROM learners WHERE id = ?", [merged_into])
    return learner_id


def account_of(db: Db, learner_id: int) -> Learner | None:
    """The learner who now holds this one's work: themselves, unless they have been merged."""
    learner = by_id(db, learner_id)
    return by_id(db, learner.account_id) if learner and learner.merged_into else learner


def with_merged(db: Db, learner_id: int) -> list[int]:
    """A learner, and all whose codes open their work."""
    sql = """WITH RECURSIVE family (id) AS (SELECT ? UNION SELECT learners.id FROM learners, family
        WHERE merged_into = family.id) SELECT id FROM family"""
    return db.column(sql, [learner_id])


def by_id(db: Db, learner_id: int) -> Learner | None:
    row = db.one(f"{_SELECT} WHERE learners.id = ?", [learner_id])
    return from_row(db, row) if row else None


def by_code(db: Db, code: str) -> Learner | None:
    row = db.one(f"{_SELECT} WHERE code = ?", [code])
    return from_row(db, row) if row else None


def of_class(db: Db, class_id: int) -> list[Learner]:
    """Archived pupils too, in the order of the class list."""
    rows = db.all(f"{_SELECT} WHERE class_id = ? AND merged_into IS NULL ORDER BY learners.id", [class_id])
    bearers, met = Counter(row["name"] for row in rows), Counter[str]()
    pupils = []
    for pupil in (from_row(db, row) for row in rows):
        met[pupil.name] += 1
        pupils.append(replace(pupil, namesake=met[pupil.name]) if bearers[pupil.name] > 1 else pupil)
    return pupils


def as_listed(db: Db, learner_id: int) -> Learner | None:
    """A pupil with their number among namesakes. None for a guest."""
    pupil = by_id(db, learner_id)
    if pupil is None or pupil.class_id is None or pupil.merged_into:
        return None
    sql = "SELECT id FROM learners WHERE class_id = ? AND name = ? AND merged_into IS NULL ORDER BY id"
    bearers = db.column(sql, [pupil.class_id, pupil.name])
    if len(bearers) > 1 and pupil.id in bearers:
        return replace(pupil, namesake=bearers.index(pupil.id) + 1)
    return pupil


def _unused_code(db: Db) -> str:
    code = new_code()
    while by_code(db, code):
        code = new_code()
    return code


def add(db: Db, now: float, name: str = "", class_id: int | None = None) -> int:
    with db.writing():
        row = {"code": _unused_code(db), "name": name, "class_id": class_id, "created_at": now}
        return db.add("learners", row | vars(Rating()))


def change(db: Db, learner_id: int, **values: Any) -> None:
    db.change("learners", learner_id, **values)


def replace_code(db: Db, learner_id: int) -> None:
    with db.writing():
        db.change("learners", learner_id, code=_unused_code(db))


def delete(db: Db, learner_id: int) -> None:
    """With everything that is theirs."""
    db.run("DELETE FROM learners WHERE id = ?", [learner_id])

"""Classes, their pupils and boards, and what a whole class knows."""

from dataclasses import dataclass
from typing import Any

from trainer.engine.board import Board
from trainer.engine.table import Fact
from trainer.school.reports import FactTally
from trainer.school.roster import MAX_PUPILS, new_names
from trainer.store import learners
from trainer.store.connection import Db, Row
from trainer.text.errors import InputError
from trainer.text.translation import _


@dataclass(frozen=True)
class SchoolClass:
    id: int
    teacher_id: int
    name: str
    zone: str
    # Its own board's digits, if it has one.
    board: str | None
    archived: bool


def find(db: Db, class_id: int) -> SchoolClass | None:
    row = db.one("SELECT * FROM classes WHERE id = ?", [class_id])
    return SchoolClass(**row) if row else None


def of_teacher(db: Db, teacher_id: int) -> list[SchoolClass]:
    return [
        SchoolClass(**row) for row in db.all("SELECT * FROM classes WHERE teacher_id = ? ORDER BY name", [teacher_id])
    ]


def sizes(db: Db, teacher_id: int) -> dict[int, int]:
    sql = """SELECT class_id, count(*) AS n FROM classes JOIN learners ON class_id = classes.id
        WHERE teacher_id = ? AND NOT learners.archived GROUP BY class_id"""
    return {row["class_id"]: row["n"] for row in db.all(sql, [teacher_id])}


def named(db: Db, teacher_id: int, name: str) -> SchoolClass | None:
    """The teacher's current class of that name, so that importing twice makes one class."""
    current = (one for one in of_teacher(db, teacher_id) if not one.archived)
    return next((one for one in current if one.name.casefold() == name.casefold()), None)


def add(db: Db, teacher_id: int, name: str, zone: str) -> int:
    return db.add("classes", {"teacher_id": teacher_id, "name": name, "zone": zone})


def change(db: Db, class_id: int, **values: Any) -> None:
    db.change("classes", class_id, **values)


def enrol(db: Db, class_id: int, names: list[str], now: float, only_new: bool = True) -> int:
    """Add pupils, and return how many. With `only_new`, those already in the class are passed over."""
    with db.writing():
        present = [pupil.name for pupil in learners.of_class(db, class_id)]
        names = new_names(present, names) if only_new else names
        if len(present) + len(names) > MAX_PUPILS:
            raise InputError(_("A class may have at most {limit} pupils.", limit=MAX_PUPILS))
        for name in names:
            learners.add(db, now, name, class_id)
    return len(names)


def archived_pupils(db: Db, class_id: int) -> set[int]:
    return set(db.column("SELECT id FROM learners WHERE class_id = ? AND archived", [class_id]))


def last_seen(db: Db, class_id: int) -> dict[int, float | None]:
    sql = """SELECT id, (SELECT at FROM attempts WHERE learner_id = learners.id ORDER BY id DESC LIMIT 1) AS at
        FROM learners WHERE class_id = ?"""
    return {row["id"]: row["at"] for row in db.all(sql, [class_id])}


def fact_tallies(db: Db, class_id: int) -> dict[Fact, FactTally]:
    sql = """SELECT fact, count(*) AS met, sum(due IS NOT NULL) AS unsure, sum(misses) AS misses
        FROM learners JOIN mastery ON learner_id = id WHERE class_id = ? AND NOT archived GROUP BY fact"""
    return {Fact.from_key(row.pop("fact")): FactTally(**row) for row in db.all(sql, [class_id])}


def boards(db: Db, teacher_id: int) -> list[Row]:
    return db.all("SELECT id, name, digits FROM boards WHERE teacher_id = ? ORDER BY id", [teacher_id])


def add_board(db: Db, teacher_id: int, name: str, board: Board) -> None:
    sql = """INSERT INTO boards (teacher_id, name, digits) VALUES (?, ?, ?)
        ON CONFLICT (teacher_id, digits) DO UPDATE SET name = excluded.name"""
    db.run(sql, [teacher_id, name, board.digits])

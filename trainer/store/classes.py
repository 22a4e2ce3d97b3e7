"""Classes."""

from typing import Any

from trainer.school.people import SchoolClass
from trainer.store.connection import Db


def find(db: Db, class_id: int) -> SchoolClass | None:
    row = db.one("SELECT * FROM classes WHERE id = ?", [class_id])
    return SchoolClass(**row) if row else None


def of_teacher(db: Db, teacher_id: int) -> list[SchoolClass]:
    return [
        SchoolClass(**row) for row in db.all("SELECT * FROM classes WHERE teacher_id = ? ORDER BY name", [teacher_id])
    ]


def sizes(db: Db, teacher_id: int) -> dict[int, int]:
    sql = """SELECT class_id, count(*) AS n FROM classes JOIN learners ON class_id = classes.id
        WHERE teacher_id = ? AND NOT learners.archived AND merged_into IS NULL GROUP BY class_id"""
    return {row["class_id"]: row["n"] for row in db.all(sql, [teacher_id])}


def named(db: Db, teacher_id: int, name: str) -> SchoolClass | None:
    """The teacher's current class of that name, so that importing twice makes one class."""
    current = (one for one in of_teacher(db, teacher_id) if not one.archived)
    return next((one for one in current if one.name.casefold() == name.casefold()), None)


def add(db: Db, teacher_id: int, name: str, zone: str) -> int:
    return db.add("classes", {"teacher_id": teacher_id, "name": name, "zone": zone})


def change(db: Db, class_id: int, **values: Any) -> None:
    db.change("classes", class_id, **values)


def last_seen(db: Db, class_id: int) -> dict[int, float | None]:
    sql = """SELECT id, (SELECT at FROM attempts WHERE learner_id = learners.id AND action != 'reopen'
        ORDER BY id DESC LIMIT 1) AS at
        FROM learners WHERE class_id = ?"""
    return {row["id"]: row["at"] for row in db.all(sql, [class_id])}

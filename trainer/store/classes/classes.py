"""Classes."""

from typing import Any

from trainer.school.people import SchoolClass
from trainer.store.connection import Db

_OWN = "SELECT id FROM classes WHERE teacher_id = ?1 UNION SELECT class_id FROM colleagues WHERE teacher_id = ?1"


def find(db: Db, class_id: int) -> SchoolClass | None:
    row = db.one("SELECT * FROM classes WHERE id = ?", [class_id])
    return SchoolClass(**row) if row else None


def of_teacher(db: Db, teacher_id: int) -> list[SchoolClass]:
    return [
        SchoolClass(**row) for row in db.all(f"SELECT * FROM classes WHERE id IN ({_OWN}) ORDER BY name", [teacher_id])
    ]


def teacher_ids(db: Db, class_id: int) -> list[int]:
    sql = "SELECT teacher_id FROM classes WHERE id = ?1 UNION ALL SELECT teacher_id FROM colleagues WHERE class_id = ?1"
    return db.column(sql, [class_id])


def set_teachers(db: Db, class_id: int, teachers: list[int]) -> None:
    first, *others = dict.fromkeys(teachers)
    db.change("classes", class_id, teacher_id=first)
    db.run("DELETE FROM colleagues WHERE class_id = ?", [class_id])
    for teacher_id in others:
        db.add("colleagues", {"class_id": class_id, "teacher_id": teacher_id})


def sizes(db: Db, teacher_id: int) -> dict[int, int]:
    sql = f"""SELECT class_id, count(*) AS n FROM learners
        WHERE class_id IN ({_OWN}) AND NOT archived AND merged_into IS NULL GROUP BY class_id"""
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

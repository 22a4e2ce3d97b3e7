"""Classes and their teachers."""

from typing import Any

from trainer.school.assignment import MissingWork
from trainer.school.people import SchoolClass
from trainer.store.connection import Db

_OWN = "SELECT id FROM classes WHERE teacher_id = ?1 UNION SELECT class_id FROM colleagues WHERE teacher_id = ?1"


def find(db: Db, class_id: int) -> SchoolClass | None:
    """The class with this id, if there is one."""
    row = db.one("SELECT * FROM classes WHERE id = ?", [class_id])
    if row is None:
        return None
    return SchoolClass(**row)


def of_teacher(db: Db, teacher_id: int) -> list[SchoolClass]:
    """The classes that a teacher has or shares, by name. Archived ones are among them."""
    rows = db.all(f"SELECT * FROM classes WHERE id IN ({_OWN}) ORDER BY name", [teacher_id])
    return [SchoolClass(**row) for row in rows]


def teacher_ids(db: Db, class_id: int) -> list[int]:
    """The ids of everyone who teaches a class."""
    sql = "SELECT teacher_id FROM classes WHERE id = ?1 UNION ALL SELECT teacher_id FROM colleagues WHERE class_id = ?1"
    return db.column(sql, [class_id])


def set_teachers(db: Db, class_id: int, teachers: list[int]) -> None:
    """Make these, and nobody else, the teachers of a class. There must be at least one."""
    first, *others = dict.fromkeys(teachers)
    db.change("classes", class_id, teacher_id=first)
    db.run("DELETE FROM colleagues WHERE class_id = ?", [class_id])
    for teacher_id in others:
        db.add("colleagues", {"class_id": class_id, "teacher_id": teacher_id})


def sizes(db: Db, teacher_id: int) -> dict[int, int]:
    """How many pupils each of a teacher's classes has, not counting archived ones. An empty class is left out."""
    sql = f"""SELECT class_id, count(*) FROM learners
        WHERE class_id IN ({_OWN}) AND NOT archived AND merged_into IS NULL GROUP BY class_id"""
    return dict(db.tuples(sql, [teacher_id]))


def named(db: Db, teacher_id: int, name: str) -> SchoolClass | None:
    """The teacher's current class of that name, so that importing twice makes one class."""
    for school_class in of_teacher(db, teacher_id):
        if not school_class.archived and school_class.name.casefold() == name.casefold():
            return school_class
    return None


def add(db: Db, teacher_id: int, name: str, zone: str) -> int:
    """Make an empty class, and return its id."""
    return db.add("classes", {"teacher_id": teacher_id, "name": name, "zone": zone, "missing": MissingWork.ZERO})


def change(db: Db, class_id: int, **values: Any) -> None:
    """Set some of a class's columns."""
    db.change("classes", class_id, **values)

"""What the markbook keeps of its own: the teacher's overrides, and her terms."""

from typing import NamedTuple

from trainer.school.marking import Override
from trainer.store.connection import Db


class Term(NamedTuple):
    name: str
    first_day: str
    last_day: str


def overrides(db: Db, assignment_id: int) -> dict[tuple[str, int], Override]:
    """By a routine's week, which is otherwise empty, and the pupil."""
    sql = "SELECT week, learner_id, percent, excused, note FROM overrides WHERE assignment_id = ?"
    return {
        (week, learner_id): Override(percent, bool(excused), note)
        for week, learner_id, percent, excused, note in db.tuples(sql, [assignment_id])
    }


def set_override(db: Db, assignment_id: int, week: str, learner_id: int, override: Override) -> None:
    """An empty one is removed."""
    place = {"assignment_id": assignment_id, "week": week, "learner_id": learner_id}
    db.run("DELETE FROM overrides WHERE assignment_id = ? AND week = ? AND learner_id = ?", list(place.values()))
    if override != Override(None, False, ""):
        db.add("overrides", place | override._asdict())


def terms(db: Db, class_id: int) -> list[Term]:
    sql = "SELECT name, first_day, last_day FROM terms WHERE class_id = ? ORDER BY first_day, name"
    return [Term(*row) for row in db.tuples(sql, [class_id])]


def save_term(db: Db, class_id: int, term: Term) -> None:
    db.add("terms", {"class_id": class_id, **term._asdict()}, "REPLACE")


def delete_term(db: Db, class_id: int, name: str) -> None:
    db.run("DELETE FROM terms WHERE class_id = ? AND name = ?", [class_id, name])


def excused_from(db: Db, learner_id: int) -> list[int]:
    return db.column("SELECT assignment_id FROM overrides WHERE learner_id = ? AND excused AND week = ''", [learner_id])

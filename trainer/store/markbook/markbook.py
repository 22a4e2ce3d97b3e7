"""What the markbook keeps of its own: the teacher's overrides, and her terms."""

import json
from collections.abc import Sequence

from trainer.school.marking import Override, Term
from trainer.store.connection import Db

# By a routine's week, which is empty for any other assignment, and the pupil's id.
Overrides = dict[tuple[str, int], Override]
_NO_OVERRIDE = Override(percent=None, excused=False, note="")


def overrides_of_each(db: Db, assignment_ids: Sequence[int]) -> dict[int, Overrides]:
    """Return what the teacher has written over the marks of several assignments, under each one's id."""
    sql = """SELECT assignment_id, week, learner_id, percent, excused, note FROM overrides
        WHERE assignment_id IN (SELECT value FROM json_each(?))"""
    by_assignment: dict[int, Overrides] = {assignment_id: {} for assignment_id in assignment_ids}
    for assignment_id, week, learner_id, percent, excused, note in db.tuples(sql, [json.dumps(assignment_ids)]):
        by_assignment[assignment_id][week, learner_id] = Override(percent=percent, excused=bool(excused), note=note)
    return by_assignment


def set_override(db: Db, assignment_id: int, week: str, learner_id: int, override: Override) -> None:
    """Replace the override of one mark. An empty one is not kept."""
    sql = "DELETE FROM overrides WHERE assignment_id = ? AND week = ? AND learner_id = ?"
    db.run(sql, [assignment_id, week, learner_id])
    if override != _NO_OVERRIDE:
        place = {"assignment_id": assignment_id, "week": week, "learner_id": learner_id}
        db.add("overrides", place | override._asdict())


def terms(db: Db, class_id: int) -> list[Term]:
    """List a class's terms, earliest first."""
    sql = "SELECT name, first_day, last_day, closed_at FROM terms WHERE class_id = ? ORDER BY first_day, name"
    return [Term(**row) for row in db.all(sql, [class_id])]


def save_term(db: Db, class_id: int, term: Term) -> None:
    """Add a term to a class, in place of any that has its name."""
    db.add("terms", {"class_id": class_id, **term._asdict()}, "REPLACE")


def delete_term(db: Db, class_id: int, name: str) -> None:
    """Delete a class's term. No mark goes with it."""
    db.run("DELETE FROM terms WHERE class_id = ? AND name = ?", [class_id, name])

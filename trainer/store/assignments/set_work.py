"""The work that pupils have done on sets, read for many sets at once."""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from trainer.school.people import Learner
from trainer.store.accounts import learners
from trainer.store.connection import Db


class SetWork(NamedTuple):
    """How one pupil's work on one item stands. The fields are columns of `works`."""

    id: int
    assignment_id: int
    learner_id: int
    item_id: int
    outcome: str | None
    mistakes: int
    hints: int
    reopened: int
    earlier_mistakes: int
    touched_at: float
    finished_at: float | None
    mark_before: str | None
    mark_at_close: str | None


def of_each_set(db: Db, assignment_ids: Sequence[int], learner_id: int | None = None) -> dict[int, list[SetWork]]:
    """List one pupil's work under each set's id, or everyone's, including that of pupils who have since left."""
    sql = f"""SELECT {", ".join(SetWork._fields)} FROM works
        WHERE assignment_id IN (SELECT value FROM json_each(?)) AND NOT superseded"""
    values: list[str | int] = [json.dumps(assignment_ids)]
    if learner_id:
        sql += " AND learner_id = ?"
        values.append(learner_id)
    by_set: dict[int, list[SetWork]] = {assignment_id: [] for assignment_id in assignment_ids}
    for row in db.tuples(sql, values):
        work = SetWork._make(row)
        by_set[work.assignment_id].append(work)
    return by_set


def listed_pupils(db: Db, learner_ids: Collection[int]) -> list[Learner]:
    """Return those of the learners whom a teacher may see beside their work, in the order of their ids.

    Guests are left out, and so are pupils who have been merged into another.
    """
    sql = f"""SELECT {learners.COLUMNS} FROM learners {learners.WITH_CLASS}
        WHERE learners.id IN (SELECT value FROM json_each(?)) AND class_id IS NOT NULL AND merged_into IS NULL
        ORDER BY learners.id"""
    return [learners.from_row(db, row) for row in db.all(sql, [json.dumps(list(learner_ids))])]

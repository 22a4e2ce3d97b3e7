"""Moving one learner's history to another, with a note of each row so that it can be moved back."""

import json
from typing import NamedTuple

from trainer.learning.characters import guest_name
from trainer.store.connection import Db
from trainer.text.translation import Phrase

# The tables whose rows move, each with the column by which attempts belong to its rows.
_MOVED = {"works": "work_id", "rounds": "round_id", "games": "game_id"}
_NOTED = "SELECT row_id FROM merged_rows WHERE source_id = ? AND what = ?"


class History(NamedTuple):
    """How much a learner has done."""

    answers: int
    puzzles: int
    games: int
    lessons: int


class Merge(NamedTuple):
    """Whose work was brought into a learner's own, and when."""

    source_id: int
    name: str
    at: float

    @property
    def shown_name(self) -> Phrase | str:
        """The name of the learner whose work was brought, or the one that they were given."""
        return self.name or guest_name(self.source_id)


def history_of(db: Db, learner_id: int) -> History:
    """Count a learner's answers, puzzles, games and finished lessons."""
    sql = """SELECT (SELECT count(*) FROM attempts WHERE learner_id = ?1 AND action = 'answer'),
        (SELECT count(*) FROM works WHERE learner_id = ?1),
        (SELECT count(*) FROM games WHERE learner_id = ?1),
        (SELECT count(*) FROM lessons WHERE learner_id = ?1 AND times_done)"""
    answers, puzzles, games, lessons = db.tuples(sql, [learner_id])[0]
    return History(answers=answers, puzzles=puzzles, games=games, lessons=lessons)


def into(db: Db, target_id: int) -> list[Merge]:
    """The merges that brought work to this learner, latest first."""
    sql = "SELECT id, name, at FROM learners JOIN merges ON source_id = id WHERE merged_into = ? ORDER BY at DESC"
    return [Merge(*row) for row in db.tuples(sql, [target_id])]


def move(db: Db, source_id: int, target_id: int, lessons_before: dict[str, int], now: float) -> None:
    """Give all the source's work to the target. `lessons_before` is the target's, and is kept for undoing this."""
    db.add("merges", {"source_id": source_id, "at": now, "lessons_before": json.dumps(lessons_before)})
    for table in _MOVED:
        db.run(f"INSERT INTO merged_rows SELECT ?1, '{table}', id FROM {table} WHERE learner_id = ?1", [source_id])
    for table in (*_MOVED, "attempts"):
        db.run(f"UPDATE {table} SET learner_id = ? WHERE learner_id = ?", [target_id, source_id])
    db.change("learners", source_id, merged_into=target_id)


def move_back(db: Db, source_id: int) -> dict[str, int]:
    """Give the source back the rows that a merge moved, and return the lessons that the target had before it.

    All the work comes back superseded, so the caller must choose which of it counts.
    """
    stored_lessons = db.value("SELECT lessons_before FROM merges WHERE source_id = ?", [source_id])
    lessons_before: dict[str, int] = json.loads(stored_lessons)
    db.run(f"UPDATE works SET superseded = 1 WHERE id IN ({_NOTED})", [source_id, "works"])
    for table, column in _MOVED.items():
        db.run(f"UPDATE {table} SET learner_id = ? WHERE id IN ({_NOTED})", [source_id, source_id, table])
        db.run(f"UPDATE attempts SET learner_id = ? WHERE {column} IN ({_NOTED})", [source_id, source_id, table])
    db.run("DELETE FROM merges WHERE source_id = ?", [source_id])
    db.change("learners", source_id, merged_into=None)
    return lessons_before

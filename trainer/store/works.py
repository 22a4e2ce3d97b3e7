"""Each learner's work on each puzzle: where it was met, and how it stands."""

import json
import sqlite3
from dataclasses import fields
from typing import NamedTuple, get_args

from trainer.learning.history import StoredWork, When
from trainer.learning.places import Place, Topic
from trainer.learning.progress import Outcome, PuzzleProgress
from trainer.puzzles.puzzle import Puzzle
from trainer.store import puzzles
from trainer.store.connection import Db, Row, Values

_COUNTS = ("steps", "mistakes", "sum_mistakes", "hints", "stage_hints", "stage_mistakes")
_PLACE_COLUMNS = {kind: [column.name for column in fields(kind)] for kind in get_args(Place)}
_SELECT = "SELECT works.*, body FROM works JOIN puzzles ON puzzles.id = puzzle_id"
# Where a merge brings two pieces of work to one place, one of them is superseded. It stays in the history.
_CURRENT = "learner_id = ? AND NOT superseded"


def _place(row: Row) -> Place:
    for kind, columns in _PLACE_COLUMNS.items():
        if row[columns[0]] is not None:
            place: Place = kind(*(row[name] for name in columns))
            return place
    raise sqlite3.DatabaseError(f"work {row['id']} has no place")


def _work(row: Row) -> StoredWork:
    outcome = Outcome(row["outcome"]) if row["outcome"] else None
    counts = {name: row[name] for name in _COUNTS}
    progress = PuzzleProgress(puzzles.from_body(row["body"]), json.loads(row["stage"]), outcome=outcome, **counts)
    return StoredWork(row["id"], row["learner_id"], _place(row), progress)


def _first(db: Db, condition: str, values: Values) -> StoredWork | None:
    row = db.one(f"{_SELECT} WHERE {condition} LIMIT 1", values)
    return _work(row) if row else None


def _all(db: Db, condition: str, values: Values) -> list[StoredWork]:
    return [_work(row) for row in db.all(f"{_SELECT} WHERE {condition}", values)]


def find(db: Db, learner_id: int, place: Place) -> StoredWork | None:
    columns = vars(place)
    at_place = " AND ".join(f"{name} = ?" for name in columns)
    return _first(db, f"{_CURRENT} AND {at_place}", [learner_id, *columns.values()])


def by_id(db: Db, work_id: int) -> StoredWork | None:
    return _first(db, "works.id = ?", [work_id])


def of_learner(db: Db, learner_id: int) -> list[StoredWork]:
    return _all(db, "learner_id = ?", [learner_id])


def _state(progress: PuzzleProgress, when: When) -> Row:
    state = {name: getattr(progress, name) for name in (*_COUNTS, "outcome", "score")}
    return state | {"stage": json.dumps(progress.stage), "touched_at": when.at}


def add(db: Db, learner_id: int, place: Place, progress: PuzzleProgress, when: When) -> int:
    with db.writing():
        row = {"learner_id": learner_id, "source": place.source, "puzzle_id": puzzles.save(db, progress.puzzle)}
        row |= {"kind": progress.puzzle.kind, "begun_at": when.at, "day": when.day, "zone": when.zone}
        return db.add("works", row | vars(place) | _state(progress, when))


def update(db: Db, work_id: int, progress: PuzzleProgress, when: When) -> None:
    db.change("works", work_id, **_state(progress, when))


def supersede(db: Db, work_id: int) -> None:
    db.change("works", work_id, superseded=True)


def daily_scores(db: Db, learner_id: int, day: str) -> dict[int, float | None]:
    """By each puzzle's number. A score is None while the puzzle is unfinished."""
    return dict(db.tuples(f"SELECT number, score FROM works WHERE {_CURRENT} AND daily_date = ?", [learner_id, day]))


def lesson_scores(db: Db, learner_id: int, lesson: str, lesson_round: int) -> dict[int, float | None]:
    sql = f"SELECT number, score FROM works WHERE {_CURRENT} AND lesson = ? AND lesson_round = ?"
    return dict(db.tuples(sql, [learner_id, lesson, lesson_round]))


def set_scores(db: Db, learner_id: int, assignment_id: int) -> dict[int, float | None]:
    """By each item's id."""
    sql = f"SELECT item_id, score FROM works WHERE {_CURRENT} AND assignment_id = ?"
    return dict(db.tuples(sql, [learner_id, assignment_id]))


def latest_practice(db: Db, learner_id: int, topic: Topic) -> StoredWork | None:
    condition = f"""{_CURRENT} AND topic_kind = ? AND topic_level = ? AND topic_fact = ?
        ORDER BY number DESC, puzzle_tag DESC"""
    return _first(db, condition, [learner_id, topic.kind, topic.level, topic.fact])


def recent_puzzles(db: Db, learner_id: int, count: int) -> list[Puzzle]:
    sql = """SELECT body FROM works JOIN puzzles ON puzzles.id = puzzle_id
        WHERE learner_id = ? ORDER BY works.id DESC LIMIT ?"""
    return [puzzles.from_body(body) for body in db.column(sql, [learner_id, count])]


def to_replay(db: Db, learner_id: int, count: int) -> list[StoredWork]:
    """Puzzles that were failed and not solved since, and game moments that are waiting."""
    condition = """works.id IN (
        SELECT max(id) FROM works WHERE learner_id = ? AND source != 'lesson' GROUP BY puzzle_id)
        AND (score = 0 OR (source = 'replay' AND outcome IS NULL)) ORDER BY works.id DESC LIMIT ?"""
    return _all(db, condition, [learner_id, count])


def waiting_moment(db: Db, learner_id: int) -> int | None:
    """The id of a puzzle from one of the learner's games that they have not finished."""
    sql = f"SELECT id FROM works WHERE {_CURRENT} AND game_id IS NOT NULL AND outcome IS NULL LIMIT 1"
    found: int | None = db.value(sql, [learner_id])
    return found


class SetWork(NamedTuple):
    id: int
    learner_id: int
    item_id: int
    outcome: str | None
    mistakes: int
    hints: int
    touched_at: float


def of_set(db: Db, assignment_id: int) -> list[SetWork]:
    """Everyone's, also of pupils who have since left."""
    sql = f"SELECT {', '.join(SetWork._fields)} FROM works WHERE assignment_id = ? AND NOT superseded"
    return [SetWork(*row) for row in db.tuples(sql, [assignment_id])]


def sets_begun_by(db: Db, learner_id: int) -> list[int]:
    sql = f"SELECT DISTINCT assignment_id FROM works WHERE {_CURRENT} AND assignment_id IS NOT NULL"
    return db.column(sql, [learner_id])

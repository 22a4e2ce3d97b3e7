"""Each learner's work on each puzzle: where it was met, and how it stands."""

import json
import sqlite3
from dataclasses import fields
from typing import NamedTuple, get_args

from trainer.learning.coaching import Coaching, dump_coaching
from trainer.learning.history import StoredWork, When
from trainer.learning.marks import PuzzleMark, mark_of
from trainer.learning.places import Drill, Place, Source
from trainer.learning.progress import Outcome, PuzzleProgress
from trainer.puzzles.puzzle import Puzzle
from trainer.store.connection import Db, Row, Values
from trainer.store.learn import puzzles

_COUNTS = (
    "steps",
    "mistakes",
    "sum_mistakes",
    "hints",
    "stage_hints",
    "stage_mistakes",
    "reopened",
    "earlier_mistakes",
)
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
    outcome = None
    if row["outcome"]:
        outcome = Outcome(row["outcome"])
    counts = {name: row[name] for name in _COUNTS}
    progress = PuzzleProgress(
        puzzles.from_body(row["body"]),
        json.loads(row["stage"]),
        outcome=outcome,
        last_wrong=row["last_wrong"],
        forgiven=tuple(row["forgiven"].split()),
        coaching=Coaching.load(row["coaching"]),
        **counts,
    )
    return StoredWork(row["id"], row["learner_id"], _place(row), progress)


def _first(db: Db, condition: str, values: Values) -> StoredWork | None:
    return next(iter(_all(db, f"{condition} LIMIT 1", values)), None)


def _all(db: Db, condition: str, values: Values) -> list[StoredWork]:
    return [_work(row) for row in db.all(f"{_SELECT} WHERE {condition}", values)]


def find(db: Db, learner_id: int, place: Place) -> StoredWork | None:
    """Return the work that counts for a learner at a place."""
    columns = vars(place)
    at_place = " AND ".join(f"{name} = ?" for name in columns)
    return _first(db, f"{_CURRENT} AND {at_place}", [learner_id, *columns.values()])


def by_id(db: Db, work_id: int) -> StoredWork | None:
    return _first(db, "works.id = ?", [work_id])


def of_learner(db: Db, learner_id: int) -> list[StoredWork]:
    return _all(db, "learner_id = ?", [learner_id])


def _state(progress: PuzzleProgress, when: When) -> Row:
    state = {name: getattr(progress, name) for name in (*_COUNTS, "outcome", "score", "last_wrong")}
    if progress.outcome and not progress.reopened:
        state["finished_at"] = when.at
    # Stars stay when a teacher reopens the puzzle.
    if progress.stars_earned:
        state["stars"] = progress.stars_earned
    state["coaching"] = dump_coaching(progress.coaching)
    return state | {"stage": json.dumps(progress.stage), "forgiven": " ".join(progress.forgiven), "touched_at": when.at}


def add(db: Db, learner_id: int, place: Place, progress: PuzzleProgress, when: When) -> int:
    """Store a new piece of work, and return its id."""
    with db.writing():
        row = {"learner_id": learner_id, "source": place.source, "puzzle_id": puzzles.save(db, progress.puzzle)}
        row |= {"kind": progress.puzzle.kind, "begun_at": when.at, "day": when.day, "zone": when.zone}
        row["class_day"] = when.class_day
        return db.add("works", row | vars(place) | _state(progress, when))


def update(db: Db, work_id: int, progress: PuzzleProgress, when: When) -> None:
    db.change("works", work_id, **_state(progress, when))


def keep_mark_before(db: Db, work_id: int, mark: PuzzleMark) -> None:
    """Note what a puzzle had come to as it is reopened. A first try stays noted."""
    db.run(
        "UPDATE works SET mark_before = ? WHERE id = ? AND ? AND mark_before IS NOT ?",
        [mark, work_id, mark.solved, PuzzleMark.FIRST_TRY],
    )


def keep_mark_at_close(db: Db, work_id: int, mark: PuzzleMark) -> None:
    """Note what a puzzle had come to when its set closed. The first such note stands."""
    db.run("UPDATE works SET mark_at_close = coalesce(mark_at_close, ?) WHERE id = ?", [mark, work_id])


def update_coaching(db: Db, work_id: int, progress: PuzzleProgress) -> None:
    """Store a step with the coach after a puzzle's end. It changes neither the mark nor when that was earned."""
    db.change("works", work_id, steps=progress.steps, coaching=dump_coaching(progress.coaching))


def set_superseded(db: Db, work_id: int, superseded: bool) -> None:
    db.change("works", work_id, superseded=superseded)


def _marks(db: Db, key: str, condition: str, values: Values) -> dict[int, PuzzleMark]:
    sql = f"SELECT {key}, outcome, mistakes, hints, reopened FROM works WHERE {_CURRENT} AND {condition}"
    return {number: mark_of(*counts) for number, *counts in db.tuples(sql, values)}


def daily_marks(db: Db, learner_id: int, day: str) -> dict[int, PuzzleMark]:
    """Of the puzzles that have been begun, by their number."""
    return _marks(db, "number", "daily_date = ?", [learner_id, day])


def lesson_marks(db: Db, learner_id: int, lesson: str, lesson_round: int) -> dict[int, PuzzleMark]:
    return _marks(db, "number", "lesson = ? AND lesson_round = ?", [learner_id, lesson, lesson_round])


def set_marks(db: Db, learner_id: int, assignment_id: int) -> dict[int, PuzzleMark]:
    """By each item's id."""
    return _marks(db, "item_id", "assignment_id = ?", [learner_id, assignment_id])


class ItemWork(NamedTuple):
    """One item of a set, and how a pupil's work on it stands."""

    # When it joined the set, if that was after the set was given.
    added_at: float | None
    mark: PuzzleMark


def on_items(db: Db, learner_id: int, assignment_ids: list[int]) -> dict[int, dict[int, ItemWork]]:
    """Return how a pupil stands on each item of some sets: by the set's id, and then by the item's, in order."""
    sql = """SELECT items.assignment_id, items.id, added_at, works.id, outcome, mistakes, hints, reopened FROM items
        LEFT JOIN works ON works.assignment_id = items.assignment_id AND learner_id = ? AND item_id = items.id
            AND NOT superseded
        WHERE items.assignment_id IN (SELECT value FROM json_each(?)) AND NOT removed ORDER BY place, items.id"""
    by_set: dict[int, dict[int, ItemWork]] = {assignment_id: {} for assignment_id in assignment_ids}
    for assignment_id, item_id, added_at, work_id, *counts in db.tuples(sql, [learner_id, json.dumps(assignment_ids)]):
        mark = PuzzleMark.NOT_BEGUN
        if work_id:
            mark = mark_of(*counts)
        by_set[assignment_id][item_id] = ItemWork(added_at, mark)
    return by_set


def practice_marks(db: Db, learner_id: int, drill: Drill, numbers: range) -> dict[int, PuzzleMark]:
    condition = "topic_kind = ? AND topic_level = ? AND topic_fact = ? AND number BETWEEN ? AND ?"
    return _marks(
        db, "number", condition, [learner_id, drill.kind, drill.level, drill.entry_key, numbers[0], numbers[-1]]
    )


def rush_marks(db: Db, learner_id: int, rush_at: int) -> dict[int, PuzzleMark]:
    return _marks(db, "number", "rush_at = ?", [learner_id, rush_at])


def rush_scores(db: Db, learner_id: int, seconds: float) -> dict[int, int]:
    """How many puzzles each rush solved in time."""
    sql = f"""SELECT rush_at, count(*) FROM works WHERE {_CURRENT} AND rush_at IS NOT NULL
        AND outcome = 'solved' AND finished_at <= rush_at / 1000.0 + ? GROUP BY rush_at"""
    return dict(db.tuples(sql, [learner_id, seconds]))


class Recalled(NamedTuple):
    """One sum of a run of recall."""

    number: int
    puzzle: Puzzle
    mark: PuzzleMark
    takes_answers: bool


def latest_recalled(db: Db, learner_id: int, run: str, count: int, up_to: int = 2**62) -> list[Recalled]:
    """List the latest sums of a run of recall, or those up to a number. The newest is first."""
    sql = f"""SELECT number, body, outcome IS NULL OR coaching IS NOT NULL, outcome, mistakes, hints, reopened
        FROM works JOIN puzzles ON puzzles.id = puzzle_id
        WHERE {_CURRENT} AND recall_run = ? AND number <= ? ORDER BY number DESC LIMIT ?"""
    return [
        Recalled(number, puzzles.from_body(body), mark_of(*counts), bool(takes_answers))
        for number, body, takes_answers, *counts in db.tuples(sql, [learner_id, run, up_to, count])
    ]


def latest_replay(db: Db, learner_id: int, work_id: int) -> StoredWork | None:
    return _first(db, f"{_CURRENT} AND replay_of = ? ORDER BY number DESC", [learner_id, work_id])


def latest_practice(db: Db, learner_id: int, drill: Drill) -> StoredWork | None:
    condition = f"""{_CURRENT} AND topic_kind = ? AND topic_level = ? AND topic_fact = ?
        ORDER BY number DESC, puzzle_tag DESC"""
    return _first(db, condition, [learner_id, drill.kind, drill.level, drill.entry_key])


def recent_puzzles(db: Db, learner_id: int, count: int) -> list[Puzzle]:
    sql = """SELECT body FROM works JOIN puzzles ON puzzles.id = puzzle_id
        WHERE learner_id = ? ORDER BY works.id DESC LIMIT ?"""
    return [puzzles.from_body(body) for body in db.column(sql, [learner_id, count])]


def to_replay(db: Db, learner_id: int, count: int, oldest_first: bool = False) -> list[StoredWork]:
    """List the puzzles that were failed and not solved since, and the game moments that are waiting."""
    order = "DESC"
    if oldest_first:
        order = "ASC"
    condition = f"""learner_id = ?1 AND (score = 0 OR (source = 'replay' AND outcome IS NULL))
        AND source NOT IN ('lesson', 'path') AND kind NOT IN ('vote', 'recall')
        AND NOT EXISTS (
            SELECT 1 FROM works AS later WHERE later.learner_id = ?1 AND later.puzzle_id = works.puzzle_id
            AND later.id > works.id AND later.source NOT IN ('lesson', 'path'))
        ORDER BY works.id {order} LIMIT ?2"""
    return _all(db, condition, [learner_id, count])


def waiting_moment(db: Db, learner_id: int) -> int | None:
    """The id of a puzzle from one of the learner's games that they have not finished."""
    sql = f"SELECT id FROM works WHERE {_CURRENT} AND game_id IS NOT NULL AND outcome IS NULL LIMIT 1"
    found: int | None = db.value(sql, [learner_id])
    return found


def sets_begun_by(db: Db, learner_id: int) -> list[int]:
    sql = f"SELECT DISTINCT assignment_id FROM works WHERE {_CURRENT} AND assignment_id IS NOT NULL"
    return db.column(sql, [learner_id])


def on_other_puzzles(db: Db, assignment_id: int, with_variants: bool) -> list[list[int]]:
    """Learner and item of each piece of work that was begun before the set was switched to or from variants."""
    sql = """SELECT works.learner_id, works.item_id FROM works JOIN items ON items.id = works.item_id
        LEFT JOIN variants ON variants.learner_id = works.learner_id AND variants.item_id = works.item_id
        WHERE works.assignment_id = ? AND NOT superseded AND NOT removed
        AND works.puzzle_id IS NOT CASE WHEN ? THEN variants.puzzle_id ELSE items.puzzle_id END ORDER BY 1, 2"""
    return [list(row) for row in db.tuples(sql, [assignment_id, with_variants])]


def on_steps(db: Db, learner_id: int, keys: list[str]) -> list[StoredWork]:
    return _all(
        db, f"{_CURRENT} AND path_step IN ({', '.join('?' * len(keys))}) ORDER BY works.id", [learner_id, *keys]
    )


def between_days(db: Db, learner_id: int, source: Source, first_day: str, last_day: str) -> list[StoredWork]:
    condition = "learner_id = ? AND source = ? AND coalesce(class_day, day) BETWEEN ? AND ? ORDER BY works.id LIMIT 100"
    return _all(db, condition, [learner_id, source, first_day, last_day])

"""A class's live activities: where each stands, its questions, and who takes part."""

from typing import Any

from trainer.engine.board import board_of
from trainer.engine.position import Move, Position
from trainer.games.game import Turn
from trainer.puzzles.puzzle import Puzzle
from trainer.school.activity import Activity, ActivityKind, Participant, Phase, Question
from trainer.store import events
from trainer.store.connection import Db, Row
from trainer.store.learn import puzzles

_RUNNING = "SELECT * FROM activities WHERE phase != 'ended'"
_QUESTIONS = "SELECT number, body, closed_after FROM questions JOIN puzzles ON id = puzzle_id WHERE activity_id = ?"


def _activity(row: Row) -> Activity:
    digits, signs, start = row.pop("board"), row.pop("signs"), row["start"]
    row["start"] = Position.parse(start, board_of(digits, signs)) if start else None
    row["kind"], row["phase"] = ActivityKind(row["kind"]), Phase(row["phase"])
    return Activity(**row)


def find(db: Db, activity_id: int) -> Activity | None:
    row = db.one("SELECT * FROM activities WHERE id = ?", [activity_id])
    return _activity(row) if row else None


def of_class(db: Db, class_id: int, count: int) -> list[Activity]:
    """Newest first. Only the newest can be running."""
    rows = db.all("SELECT * FROM activities WHERE class_id = ? ORDER BY id DESC LIMIT ?", [class_id, count])
    return [_activity(row) for row in rows]


def running(db: Db) -> list[Activity]:
    return [_activity(row) for row in db.all(_RUNNING)]


def add(db: Db, class_id: int, kind: ActivityKind, now: float, start: Position | None = None, **columns: Any) -> int:
    if start:
        columns |= {"board": start.board.digits, "signs": start.board.signs, "start": str(start)}
    row = {"class_id": class_id, "kind": kind, "phase": Phase.GATHERING, "begun_at": now, "touched_at": now}
    return db.add("activities", row | columns)


def change(db: Db, activity: Activity, **values: Any) -> None:
    """And tell the pupils' and the teacher's pages."""
    db.change("activities", activity.id, **values)
    events.announce(db, events.live_topic(activity.class_id))
    events.announce(db, events.activity_topic(activity.id))


def add_question(db: Db, activity_id: int, number: int, puzzle: Puzzle) -> None:
    db.add("questions", {"activity_id": activity_id, "number": number, "puzzle_id": puzzles.save(db, puzzle)})


def questions(db: Db, activity_id: int) -> list[Question]:
    rows = db.tuples(f"{_QUESTIONS} ORDER BY number", [activity_id])
    return [Question(number, puzzles.from_body(body), closed_after) for number, body, closed_after in rows]


def is_open(db: Db, activity_id: int, number: int) -> bool:
    sql = "SELECT closed_after IS NULL FROM questions WHERE activity_id = ? AND number = ?"
    return bool(db.value(sql, [activity_id, number]))


def close_question(db: Db, activity: Activity) -> None:
    sql = """UPDATE questions SET closed_after = (SELECT coalesce(max(id), 0) FROM attempts)
        WHERE activity_id = ? AND number = ? AND closed_after IS NULL"""
    db.run(sql, [activity.id, activity.number])


def participants(db: Db, activity_id: int) -> dict[int, Participant]:
    sql = "SELECT learner_id, joined_at, team FROM participants WHERE activity_id = ?"
    return {learner_id: Participant(*rest) for learner_id, *rest in db.tuples(sql, [activity_id])}


def team_of(db: Db, activity_id: int, learner_id: int) -> int | None:
    """None if they have not joined."""
    sql = "SELECT team FROM participants WHERE activity_id = ? AND learner_id = ?"
    team: int | None = db.value(sql, [activity_id, learner_id])
    return team


def put_in_team(db: Db, activity_id: int, learner_id: int, team: int, now: float) -> None:
    sql = "INSERT INTO participants VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET team = excluded.team"
    db.run(sql, [activity_id, learner_id, now, team])
    events.announce(db, events.activity_topic(activity_id))


def turns(db: Db, activity_id: int) -> tuple[Turn, ...]:
    rows = db.tuples("SELECT move, partner, sum FROM class_turns WHERE activity_id = ? ORDER BY ply", [activity_id])
    return tuple(Turn(Move.parse(move), partner, stated) for move, partner, stated in rows)


def add_turn(db: Db, activity_id: int, ply: int, turn: Turn) -> None:
    row = {"activity_id": activity_id, "ply": ply, "move": str(turn.move), "partner": turn.partner, "sum": turn.sum}
    db.add("class_turns", row)

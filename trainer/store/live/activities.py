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


def _activity(row: Row) -> Activity:
    digits = row.pop("board")
    signs = row.pop("signs")
    if row["start"]:
        row["start"] = Position.parse(row["start"], board_of(digits, signs))
    row["kind"] = ActivityKind(row["kind"])
    row["phase"] = Phase(row["phase"])
    return Activity(**row)


def find(db: Db, activity_id: int) -> Activity | None:
    """The activity with this id, if there is one."""
    row = db.one("SELECT * FROM activities WHERE id = ?", [activity_id])
    if row is None:
        return None
    return _activity(row)


def of_class(db: Db, class_id: int, count: int) -> list[Activity]:
    """A class's latest activities, newest first."""
    rows = db.all("SELECT * FROM activities WHERE class_id = ? ORDER BY id DESC LIMIT ?", [class_id, count])
    return [_activity(row) for row in rows]


def newest(db: Db, class_id: int) -> Activity | None:
    """A class's latest activity, which is the only one that can be running."""
    latest = of_class(db, class_id, 1)
    if not latest:
        return None
    return latest[0]


def running(db: Db) -> list[Activity]:
    """The activities of every class that have not ended."""
    rows = db.all("SELECT * FROM activities WHERE phase != 'ended'")
    return [_activity(row) for row in rows]


def add(db: Db, class_id: int, kind: ActivityKind, now: float, start: Position | None = None, **columns: Any) -> int:
    """Store a new activity, and return its id. It gathers its pupils first, unless `columns` name another phase."""
    if start:
        columns |= {"board": start.board.digits, "signs": start.board.signs, "start": str(start)}
    row = {"class_id": class_id, "kind": kind, "phase": Phase.GATHERING, "begun_at": now, "touched_at": now}
    return db.add("activities", row | columns)


def change(db: Db, activity: Activity, **values: Any) -> None:
    """Save the activity's new values, and tell the pages that watch it."""
    db.change("activities", activity.id, **values)
    events.announce(db, events.live_topic(activity.class_id))
    events.announce(db, events.activity_topic(activity.id))


def add_question(db: Db, activity_id: int, number: int, puzzle: Puzzle) -> None:
    """Give an activity a question, to be asked when its number comes."""
    db.add("questions", {"activity_id": activity_id, "number": number, "puzzle_id": puzzles.save(db, puzzle)})


def questions(db: Db, activity_id: int) -> list[Question]:
    """An activity's questions in order, with those that are still to come."""
    sql = """SELECT number, body, closed_after FROM questions JOIN puzzles ON id = puzzle_id
        WHERE activity_id = ? ORDER BY number"""
    return [
        Question(number=number, puzzle=puzzles.from_body(body), closed_after=closed_after)
        for number, body, closed_after in db.tuples(sql, [activity_id])
    ]


def is_open(db: Db, activity_id: int, number: int) -> bool:
    """Whether a question exists and has not been closed."""
    sql = "SELECT closed_after IS NULL FROM questions WHERE activity_id = ? AND number = ?"
    return bool(db.value(sql, [activity_id, number]))


def close_question(db: Db, activity: Activity) -> None:
    """Close the activity's current question, by noting the last attempt that came in time for it."""
    sql = """UPDATE questions SET closed_after = (SELECT coalesce(max(id), 0) FROM attempts)
        WHERE activity_id = ? AND number = ? AND closed_after IS NULL"""
    db.run(sql, [activity.id, activity.number])


def participants(db: Db, activity_id: int) -> dict[int, Participant]:
    """Everyone who has joined an activity, by learner id."""
    sql = "SELECT learner_id, joined_at, team FROM participants WHERE activity_id = ?"
    rows = db.tuples(sql, [activity_id])
    return {learner_id: Participant(joined_at, team) for learner_id, joined_at, team in rows}


def team_of(db: Db, activity_id: int, learner_id: int) -> int | None:
    """A pupil's team in an activity. None if they have not joined it."""
    sql = "SELECT team FROM participants WHERE activity_id = ? AND learner_id = ?"
    team: int | None = db.value(sql, [activity_id, learner_id])
    return team


def put_in_team(db: Db, activity_id: int, learner_id: int, team: int, now: float) -> None:
    """Add a pupil to an activity or change their team, and tell the teacher's pages."""
    sql = "INSERT INTO participants VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET team = excluded.team"
    db.run(sql, [activity_id, learner_id, now, team])
    events.announce(db, events.activity_topic(activity_id))


def turns(db: Db, activity_id: int) -> tuple[Turn, ...]:
    """The turns so far of the class's game against the computer."""
    rows = db.tuples("SELECT move, partner, sum FROM class_turns WHERE activity_id = ? ORDER BY ply", [activity_id])
    return tuple(Turn(Move.parse(move), partner, typed_sum) for move, partner, typed_sum in rows)


def add_turn(db: Db, activity_id: int, ply: int, turn: Turn) -> None:
    """Store a turn of the class's game against the computer."""
    row = {"activity_id": activity_id, "ply": ply, "move": str(turn.move), "partner": turn.partner, "sum": turn.sum}
    db.add("class_turns", row)


def note_return(db: Db, activity_id: int, learner_id: int, now: float) -> None:
    """Note that a pupil has joined an activity afresh, and tell the teacher's pages."""
    sql = "UPDATE participants SET joined_at = ? WHERE activity_id = ? AND learner_id = ?"
    with db.writing():
        db.run(sql, [now, activity_id, learner_id])
        events.announce(db, events.activity_topic(activity_id))

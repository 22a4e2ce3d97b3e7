"""The queue of slow work. A job is a row, so any process can report on it, and a restart loses none."""

import json
import time
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from trainer.store import events
from trainer.store.connection import Db, Row
from trainer.text.translation import Phrase

_FINISHED_KEPT = 300


class Lane(StrEnum):
    """Each lane has processes of its own, so that a teacher's long job never holds up a child's game."""

    PUPILS = "pupils"
    TEACHERS = "teachers"


class JobKind(StrEnum):
    COMPUTER_MOVE = "computer-move"
    REVIEW = "review"
    MOMENT_PUZZLE = "moment-puzzle"
    BUILD_SET = "build-set"
    SWAP_ITEM = "swap-item"
    COPY_SET = "copy-set"
    SOLVE_POSITION = "solve-position"
    PAPER = "paper"
    EMPTY_LOG = "empty-log"
    BEGIN_ROUND = "begin-round"
    REPLY_TO_CLASS = "reply-to-class"

    @property
    def lane(self) -> Lane:
        if self in (JobKind.COMPUTER_MOVE, JobKind.REVIEW, JobKind.MOMENT_PUZZLE, JobKind.REPLY_TO_CLASS):
            return Lane.PUPILS
        return Lane.TEACHERS


@dataclass(frozen=True)
class Job:
    id: int
    kind: JobKind
    arguments: dict[str, Any]
    teacher_id: int | None
    learner_id: int | None
    created_at: float
    done: int
    total: int
    finished: bool
    result: Any
    # Why it ended with no result.
    refusal: Phrase | None


def _job(row: Row) -> Job:
    refusal = Phrase.load(json.loads(row["refusal"])) if row["refusal"] else None
    return Job(
        row["id"],
        JobKind(row["kind"]),
        json.loads(row["arguments"]),
        row["teacher_id"],
        row["learner_id"],
        row["created_at"],
        row["done"],
        row["total"],
        bool(row["finished"]),
        json.loads(row["result"]),
        refusal,
    )


def add(
    db: Db, kind: JobKind, arguments: dict[str, Any], teacher_id: int | None = None, learner_id: int | None = None
) -> int:
    row = {"kind": kind, "lane": kind.lane, "arguments": json.dumps(arguments), "created_at": time.time()}
    return db.add("jobs", row | {"teacher_id": teacher_id, "learner_id": learner_id})


def find(db: Db, job_id: int) -> Job | None:
    row = db.one("SELECT * FROM jobs WHERE id = ?", [job_id])
    return _job(row) if row else None


def latest_like(db: Db, kind: JobKind, arguments: dict[str, Any]) -> Job | None:
    sql = "SELECT * FROM jobs WHERE kind = ? AND arguments = ? ORDER BY id DESC LIMIT 1"
    row = db.one(sql, [kind, json.dumps(arguments)])
    return _job(row) if row else None


def unfinished(db: Db, lane: Lane) -> list[int | None]:
    """For each unfinished job of a lane, the number of the runner that has taken it."""
    return db.column("SELECT runner FROM jobs WHERE NOT finished AND lane = ?", [lane])


def count_untaken(db: Db, lane: Lane) -> int:
    return unfinished(db, lane).count(None)


def count_unfinished_of(db: Db, teacher_id: int) -> int:
    return int(db.value("SELECT count(*) FROM jobs WHERE NOT finished AND teacher_id = ?", [teacher_id]))


def take_next(db: Db, lane: Lane, runner: int) -> Job | None:
    sql = "SELECT * FROM jobs WHERE NOT finished AND lane = ? AND runner IS NULL ORDER BY id LIMIT 1"
    # An idle runner looks often, and must not hold writers up to do so.
    if db.one(sql, [lane]) is None:
        return None
    with db.writing():
        row = db.one(sql, [lane])
        if row is None:
            return None
        db.change("jobs", row["id"], runner=runner)
    return _job(row)


def put_back(db: Db, lane: Lane, runner: int) -> None:
    """Return a dead runner's jobs to the queue."""
    db.run("UPDATE jobs SET runner = NULL WHERE NOT finished AND lane = ? AND runner = ?", [lane, runner])


def save_progress(db: Db, job_id: int, done: int, total: int) -> None:
    with db.writing():
        db.change("jobs", job_id, done=done, total=total)
        events.announce(db, events.job_topic(job_id))


def finish(db: Db, job_id: int, result: Any = None, refusal: Phrase | None = None) -> None:
    with db.writing():
        stored_refusal = json.dumps(refusal.dump()) if refusal else None
        db.change("jobs", job_id, finished=True, result=json.dumps(result), refusal=stored_refusal)
        events.announce(db, events.job_topic(job_id))
        # Nobody comes back for the result of a job that has no owner.
        sql = """SELECT id FROM jobs WHERE finished AND (coalesce(teacher_id, learner_id) IS NULL
            OR id IN (SELECT id FROM jobs WHERE finished ORDER BY id DESC LIMIT -1 OFFSET ?))"""
        for old_id in db.column(sql, [_FINISHED_KEPT]):
            db.run("DELETE FROM jobs WHERE id = ?", [old_id])
            events.forget(db, events.job_topic(old_id))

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
    """What a job does. These values are stored."""

    COMPUTER_MOVE = "computer-move"
    REVIEW = "review"
    MOMENT_PUZZLE = "moment-puzzle"
    BUILD_SET = "build-set"
    SWAP_ITEM = "swap-item"
    COPY_SET = "copy-set"
    SOLVE_POSITION = "solve-position"
    PAPER = "paper"
    MINE = "mine"
    EMPTY_LOG = "empty-log"
    BEGIN_ROUND = "begin-round"
    REPLY_TO_CLASS = "reply-to-class"

    @property
    def lane(self) -> Lane:
        """Which runners take jobs of this kind."""
        if self in (JobKind.COMPUTER_MOVE, JobKind.REVIEW, JobKind.MOMENT_PUZZLE, JobKind.REPLY_TO_CLASS):
            return Lane.PUPILS
        return Lane.TEACHERS


@dataclass(frozen=True)
class Job:
    """A piece of slow work: what was asked for, how far it has got, and how it ended."""

    id: int
    kind: JobKind
    arguments: dict[str, Any]
    teacher_id: int | None
    learner_id: int | None
    created_at: float
    # When a page last said that it waits for the job.
    wanted_at: float
    done: int
    total: int
    finished: bool
    result: Any
    # Why it ended with no result.
    refusal: Phrase | None


def _job(row: Row) -> Job:
    refusal = None
    if row["refusal"]:
        refusal = Phrase.load(json.loads(row["refusal"]))
    return Job(
        id=row["id"],
        kind=JobKind(row["kind"]),
        arguments=json.loads(row["arguments"]),
        teacher_id=row["teacher_id"],
        learner_id=row["learner_id"],
        created_at=row["created_at"],
        wanted_at=row["wanted_at"],
        done=row["done"],
        total=row["total"],
        finished=bool(row["finished"]),
        result=json.loads(row["result"]),
        refusal=refusal,
    )


def _first_job(db: Db, sql: str, values: list[Any]) -> Job | None:
    row = db.one(sql, values)
    if row is None:
        return None
    return _job(row)


def add(
    db: Db, kind: JobKind, arguments: dict[str, Any], teacher_id: int | None = None, learner_id: int | None = None
) -> int:
    """Queue a job, and return its id. Only the teacher or the learner who is named may see its result."""
    row = {
        "kind": kind,
        "lane": kind.lane,
        "arguments": json.dumps(arguments),
        "created_at": time.time(),
        "wanted_at": time.time(),
        "teacher_id": teacher_id,
        "learner_id": learner_id,
    }
    return db.add("jobs", row)


def find(db: Db, job_id: int) -> Job | None:
    """The job with this id, unless it has finished and been deleted."""
    return _first_job(db, "SELECT * FROM jobs WHERE id = ?", [job_id])


def latest_like(db: Db, kind: JobKind, arguments: dict[str, Any]) -> Job | None:
    """The latest job of this kind with these very arguments, finished or not."""
    sql = "SELECT * FROM jobs WHERE kind = ? AND arguments = ? ORDER BY id DESC LIMIT 1"
    return _first_job(db, sql, [kind, json.dumps(arguments)])


def review_for(db: Db, learner_id: int) -> Job | None:
    """The unfinished review of one of a learner's games. She has one at most."""
    sql = "SELECT * FROM jobs WHERE NOT finished AND lane = ? AND kind = ? AND json_extract(arguments, '$.player') = ?"
    return _first_job(db, sql, [Lane.PUPILS, JobKind.REVIEW, learner_id])


def note_wanted(db: Db, job_id: int) -> None:
    """Note that a page is still waiting for a job."""
    db.change("jobs", job_id, wanted_at=time.time())


def unfinished(db: Db, lane: Lane) -> list[int | None]:
    """For each unfinished job of a lane, the number of the runner that has taken it."""
    return db.column("SELECT runner FROM jobs WHERE NOT finished AND lane = ?", [lane])


def count_untaken(db: Db, lane: Lane) -> int:
    """How many of a lane's jobs no runner has taken yet."""
    return unfinished(db, lane).count(None)


def count_unfinished_of(db: Db, teacher_id: int) -> int:
    """How many of a teacher's jobs are waiting or running."""
    return int(db.value("SELECT count(*) FROM jobs WHERE NOT finished AND teacher_id = ?", [teacher_id]))


def count_unfinished_of_learner(db: Db, learner_id: int) -> int:
    """How many of a learner's own jobs are waiting or running."""
    return int(db.value("SELECT count(*) FROM jobs WHERE NOT finished AND learner_id = ?", [learner_id]))


def take_next(db: Db, lane: Lane, runner: int) -> Job | None:
    """Give a runner its lane's oldest untaken job, if there is one."""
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
    """Store how many of a job's steps are done, and tell the page that waits for it."""
    with db.writing():
        db.change("jobs", job_id, done=done, total=total)
        events.announce(db, events.job_topic(job_id))


def finish(db: Db, job_id: int, result: Any = None, refusal: Phrase | None = None) -> None:
    """Store a job's result, or why it has none, and tell the page that waits for it."""
    stored_refusal = None
    if refusal:
        stored_refusal = json.dumps(refusal.dump())
    with db.writing():
        db.change("jobs", job_id, finished=True, result=json.dumps(result), refusal=stored_refusal)
        events.announce(db, events.job_topic(job_id))
        _delete_unwanted(db)


def _delete_unwanted(db: Db) -> None:
    """Delete finished jobs that are old, or that have no owner to come back for their result."""
    sql = """SELECT id FROM jobs WHERE finished AND (coalesce(teacher_id, learner_id) IS NULL
        OR id IN (SELECT id FROM jobs WHERE finished ORDER BY id DESC LIMIT -1 OFFSET ?))"""
    for job_id in db.column(sql, [_FINISHED_KEPT]):
        db.run("DELETE FROM jobs WHERE id = ?", [job_id])
        events.forget(db, events.job_topic(job_id))

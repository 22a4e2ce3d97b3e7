"""Putting slow work in the queue of jobs."""

import time
from contextlib import suppress
from typing import Any

from trainer.access.ownership import teacher_id
from trainer.access.visitor import Visitor
from trainer.games.guided import StoredGame
from trainer.queries.assignments.papers import Paper
from trainer.store import jobs
from trainer.store.connection import Db
from trainer.store.faults import StorageError
from trainer.store.jobs import JobKind
from trainer.text.errors import InputError
from trainer.text.translation import _

MOST_JOBS_A_TEACHER = 30
MOST_JOBS_A_LEARNER = 3
# How often a waiting page asks after its review.
REVIEW_ASKING_SECONDS = 2
_BUSY = _("The computer is busy. Try again in a moment.")


def queue_for_teacher(visitor: Visitor, kind: JobKind, arguments: dict[str, Any]) -> int:
    """Queue a job for this teacher, and return its id. It is refused if she has too many unfinished."""
    teacher = teacher_id(visitor)
    if jobs.count_unfinished_of(visitor.db, teacher) >= MOST_JOBS_A_TEACHER:
        raise InputError(_BUSY)
    return jobs.add(visitor.db, kind, arguments, teacher_id=teacher)


def queue_for_learner(db: Db, learner_id: int, kind: JobKind, arguments: dict[str, Any]) -> int:
    """Queue a job for a learner, and return its id. It is refused if she has too many unfinished."""
    if jobs.count_unfinished_of_learner(db, learner_id) >= MOST_JOBS_A_LEARNER:
        raise InputError(_BUSY)
    return jobs.add(db, kind, arguments, learner_id=learner_id)


def ensure_review(visitor: Visitor, stored: StoredGame) -> None:
    """Queue the search for a game's turning points, or keep it going.

    A learner has one review at a time. The page of a second goes on asking until the first has ended.
    """
    db = visitor.db
    if stored.review_done:
        return
    arguments = {"game": stored.key, "version": stored.version, "player": stored.learner_id}
    job = jobs.review_for(db, stored.learner_id)
    if job and (job.arguments != arguments or time.time() - job.wanted_at < REVIEW_ASKING_SECONDS):
        return
    # With a full disk, the moves can still be stepped through.
    with suppress(StorageError), db.writing():
        if job:
            jobs.note_wanted(db, job.id)
        elif jobs.review_for(db, stored.learner_id) is None:
            jobs.add(db, JobKind.REVIEW, arguments)


def ensure_paper(visitor: Visitor, paper: Paper) -> int:
    """Return the id of the job that makes a paper's variants and answers. A reload finds the same job."""
    arguments = {
        "teacher": teacher_id(visitor),
        "set": paper.assignment.id,
        "items": [item.id for item in paper.items],
        "pupils": [pupil.id for pupil in paper.pupils],
        "with_answers": paper.with_answers,
        "variants": paper.assignment.variants,
        "own_puzzles": paper.own_puzzles,
    }
    with visitor.db.writing():
        earlier = jobs.latest_like(visitor.db, JobKind.PAPER, arguments)
        if earlier and not earlier.refusal:
            return earlier.id
        return queue_for_teacher(visitor, JobKind.PAPER, arguments)

"""Putting slow work in the queue of jobs."""

from typing import Any

from trainer.access.ownership import teacher_id
from trainer.access.visitor import Visitor
from trainer.queries.assignments.papers import Paper
from trainer.store import jobs
from trainer.store.connection import Db
from trainer.store.jobs import JobKind
from trainer.text.errors import InputError
from trainer.text.translation import _

MOST_JOBS_A_TEACHER = 30


def queue_for_teacher(visitor: Visitor, kind: JobKind, arguments: dict[str, Any]) -> int:
    """Queue a job for this teacher, and return its id. It is refused if she has too many unfinished."""
    teacher = teacher_id(visitor)
    if jobs.count_unfinished_of(visitor.db, teacher) >= MOST_JOBS_A_TEACHER:
        raise InputError(_("The computer is busy. Try again in a moment."))
    return jobs.add(visitor.db, kind, arguments, teacher_id=teacher)


def ensure_job(db: Db, kind: JobKind, arguments: dict[str, Any]) -> None:
    """Queue a job that belongs to nobody, unless the same one is in the queue already."""
    if jobs.latest_like(db, kind, arguments) is None:
        with db.writing():
            if jobs.latest_like(db, kind, arguments) is None:
                jobs.add(db, kind, arguments)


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

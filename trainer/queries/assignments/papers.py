"""Worksheets and their answer keys."""

from dataclasses import dataclass

from trainer.access.visitor import Visitor
from trainer.learning.places import SetPlace
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.assignments.sets import expected_pupils
from trainer.school.assignment import Assignment, Item
from trainer.school.people import Learner
from trainer.store.assignments import assignments, variants
from trainer.store.connection import Db
from trainer.store.jobs import Job
from trainer.store.learn import works

# A big class with variants of their own is printed in batches.
_PUZZLES_A_BATCH = 320


@dataclass(frozen=True)
class Paper:
    """One sheet for all, or with `pupils` a sheet each."""

    assignment: Assignment
    items: list[Item]
    pupils: list[Learner]
    # The first and last pupil of each batch, counted from 1.
    batches: list[tuple[int, int]]
    with_answers: bool
    # Pupil and item, wherever work was begun on another puzzle than the set would give now.
    own_puzzles: list[list[int]]


def paper_for(visitor: Visitor, assignment: Assignment, with_answers: bool, same: bool, first_pupil: int) -> Paper:
    items = assignments.items(visitor.db, assignment.id)
    own_puzzles = works.on_other_puzzles(visitor.db, assignment.id, assignment.variants)
    pupils = expected_pupils(visitor.db, assignment) if assignment.variants or own_puzzles else []
    size = max(1, _PUZZLES_A_BATCH // max(1, len(items)))
    batches = [(first + 1, min(first + size, len(pupils))) for first in range(0, len(pupils), size)]
    batch = [] if same else pupils[max(0, first_pupil - 1) :][:size]
    return Paper(assignment, items, batch, batches, with_answers, own_puzzles)


def pupils_puzzle(db: Db, assignment: Assignment, item: Item, learner_id: int) -> Puzzle | None:
    """The one that they have begun, or else the one that they would get. None if that has yet to be made."""
    if work := works.find(db, learner_id, SetPlace(assignment.id, item.id)):
        return work.progress.puzzle
    return variants.find(db, learner_id, item.id) if assignment.variants else item.puzzle


def sheets_of(visitor: Visitor, paper: Paper) -> list[tuple[str, list[Puzzle]]]:
    """Each sheet's pupil and puzzles, once the paper's job has made the variants."""
    if not paper.pupils:
        return [("", [item.puzzle for item in paper.items])]
    return [
        (
            pupil.listed_name,
            [pupils_puzzle(visitor.db, paper.assignment, item, pupil.id) or item.puzzle for item in paper.items],
        )
        for pupil in paper.pupils
    ]


def worked_answers(job: Job) -> dict[str, list[Feedback]]:
    """From a paper's job: each puzzle's solution, by its fingerprint."""
    return {fingerprint: [Feedback.load(step) for step in steps] for fingerprint, steps in job.result.items()}

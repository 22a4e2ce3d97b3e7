"""Worksheets and their answer keys."""

from dataclasses import dataclass
from typing import NamedTuple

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


class Batch(NamedTuple):
    """The first and the last pupil whose sheets are printed together, counted from 1."""

    first: int
    last: int


class Sheet(NamedTuple):
    """One printed sheet. A sheet that is the same for all has no pupil's name."""

    name: str
    puzzles: list[Puzzle]


@dataclass(frozen=True)
class Paper:
    """What is to be printed of a set: one sheet for all, or with `pupils` a sheet each."""

    assignment: Assignment
    items: list[Item]
    pupils: list[Learner]
    batches: list[Batch]
    with_answers: bool
    # Pupil and item, wherever work was begun on another puzzle than the set would give now.
    own_puzzles: list[list[int]]


def paper_for(visitor: Visitor, assignment: Assignment, with_answers: bool, same: bool, first_pupil: int) -> Paper:
    """Decide what to print: the batch that begins at `first_pupil`, or one sheet if all are to have the `same`."""
    items = assignments.items(visitor.db, assignment.id)
    own_puzzles = works.on_other_puzzles(visitor.db, assignment.id, assignment.variants)
    pupils = []
    if assignment.variants or own_puzzles:
        pupils = expected_pupils(visitor.db, assignment)
    batch_size = max(1, _PUZZLES_A_BATCH // max(1, len(items)))
    pupils_in_batch = []
    if not same:
        skipped = max(0, first_pupil - 1)
        pupils_in_batch = pupils[skipped : skipped + batch_size]
    return Paper(
        assignment=assignment,
        items=items,
        pupils=pupils_in_batch,
        batches=_batches(len(pupils), batch_size),
        with_answers=with_answers,
        own_puzzles=own_puzzles,
    )


def _batches(pupil_count: int, size: int) -> list[Batch]:
    return [Batch(before + 1, min(before + size, pupil_count)) for before in range(0, pupil_count, size)]


def pupils_puzzle(db: Db, assignment: Assignment, item: Item, learner_id: int) -> Puzzle | None:
    """Return the puzzle that a pupil has begun for an item, or else the one that they would get.

    Returns None if that is a variant which has yet to be made.
    """
    if work := works.find(db, learner_id, SetPlace(assignment.id, item.id)):
        return work.progress.puzzle
    if assignment.variants:
        return variants.find(db, learner_id, item.id)
    return item.puzzle


def sheets_of(visitor: Visitor, paper: Paper) -> list[Sheet]:
    """List a paper's sheets, once its job has made the variants. Each puzzle is the one that `pupils_puzzle` gives."""
    if not paper.pupils:
        return [Sheet("", [item.puzzle for item in paper.items])]
    pupil_ids = [pupil.id for pupil in paper.pupils]
    own_puzzles = {}
    if paper.assignment.variants:
        own_puzzles = variants.made_for_set(visitor.db, paper.assignment.id, pupil_ids)
    own_puzzles |= variants.begun_in_set(visitor.db, paper.assignment.id, pupil_ids)
    sheets = []
    for pupil in paper.pupils:
        puzzles = [own_puzzles.get((pupil.id, item.id), item.puzzle) for item in paper.items]
        sheets.append(Sheet(pupil.listed_name, puzzles))
    return sheets


def worked_answers(job: Job) -> dict[str, list[Feedback]]:
    """Read each puzzle's solution from a paper's job, under the puzzle's fingerprint."""
    answers = {}
    for fingerprint, steps in job.result.items():
        answers[fingerprint] = [Feedback.load(step) for step in steps]
    return answers

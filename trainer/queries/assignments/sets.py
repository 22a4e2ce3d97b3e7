"""A teacher's sets: their puzzles, and whom they are for."""

from dataclasses import dataclass

from trainer.access.ownership import NotFound, or_404, teacher_id
from trainer.access.visitor import Visitor
from trainer.learning.history import StoredWork
from trainer.learning.places import SetPlace
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.classes.classes import present_pupils
from trainer.school.assignment import Assignment, Item
from trainer.school.people import Learner
from trainer.store.accounts import learners
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.store.jobs import Job, JobKind
from trainer.store.learn import puzzles, works


@dataclass(frozen=True)
class SetContents:
    items: list[Item]
    removed: list[Item]
    pupils: list[Learner]
    chosen: list[int]


def set_contents(visitor: Visitor, assignment: Assignment) -> SetContents:
    every_item = assignments.items(visitor.db, assignment.id, removed_too=True)
    assignees = assignments.assignees(visitor.db, assignment.id)
    return SetContents(
        [item for item in every_item if not item.removed],
        [item for item in every_item if item.removed],
        present_pupils(visitor.db, assignment.class_id),
        [pupil_id for pupil_id, assignee in assignees.items() if assignee["chosen"]],
    )


def expected_pupils(db: Db, assignment: Assignment) -> list[Learner]:
    pupils = present_pupils(db, assignment.class_id)
    if assignment.everyone:
        return pupils
    assignees = assignments.assignees(db, assignment.id)
    return [pupil for pupil in pupils if assignees.get(pupil.id, {}).get("chosen")]


@dataclass(frozen=True)
class ItemPlace:
    number: int
    total: int
    next_id: int | None


def item_place(visitor: Visitor, item: Item) -> ItemPlace:
    item_ids = assignments.item_ids(visitor.db, item.assignment_id)
    number = item_ids.index(item.id) + 1 if item.id in item_ids else len(item_ids)
    return ItemPlace(number, len(item_ids), item_ids[number] if number < len(item_ids) else None)


def work_in_set(visitor: Visitor, assignment: Assignment, work_id: int) -> tuple[StoredWork, Learner]:
    work = or_404(works.by_id(visitor.db, work_id))
    if not isinstance(work.place, SetPlace) or work.place.assignment_id != assignment.id:
        raise NotFound
    return work, or_404(learners.as_listed(visitor.db, work.learner_id))


def projector_ticket(visitor: Visitor, puzzle: Puzzle) -> str:
    """The whole class can read the projector's address, so it holds no answer and opens for one teacher."""
    return visitor.signer.sign("projector", [teacher_id(visitor), puzzle.fingerprint])


def projected_puzzle(visitor: Visitor, ticket: str) -> Puzzle:
    teacher, fingerprint = or_404(visitor.signer.read("projector", ticket))
    if teacher != teacher_id(visitor):
        raise NotFound
    return or_404(puzzles.by_fingerprint(visitor.db, fingerprint))


def solved_position(job: Job) -> tuple[Puzzle, list[Feedback]]:
    """What the editor's job found: the puzzle, and its solution step by step."""
    if job.kind is not JobKind.SOLVE_POSITION or not isinstance(job.result, dict):
        raise NotFound
    return Puzzle.load(job.result["puzzle"]), [Feedback.load(step) for step in job.result["steps"]]


def last_placed(visitor: Visitor, assignment: Assignment) -> Puzzle | None:
    """The position that the teacher last set up for this set."""
    placed = [item for item in assignments.items(visitor.db, assignment.id, removed_too=True) if item.focus is None]
    return max(placed, key=lambda item: item.id).puzzle if placed else None

"""A teacher's sets: their puzzles, and whom they are for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from trainer.access.ownership import NotFound, or_404, teacher_id
from trainer.access.visitor import Visitor
from trainer.learning.history import StoredWork
from trainer.learning.places import SetPlace
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.classes.classes import own_classes, present_pupils
from trainer.school.assignment import Assignee, Assignment, Item, State
from trainer.school.people import Learner
from trainer.store.accounts import learners
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.store.jobs import Job, JobKind
from trainer.store.learn import puzzles, works


@dataclass(frozen=True)
class SetContents:
    """What a set holds, and whom it could be given to."""

    items: list[Item]
    removed: list[Item]
    pupils: list[Learner]
    # The ids of the pupils who are ticked.
    chosen: list[int]


@dataclass(frozen=True)
class ItemPlace:
    """Where an item stands in its set, counted from 1."""

    number: int
    total: int
    next_id: int | None


class PupilsWork(NamedTuple):
    """A piece of work, and whose it is."""

    work: StoredWork
    pupil: Learner


class SolvedPosition(NamedTuple):
    """A teacher's own position as a puzzle, and its solution step by step."""

    puzzle: Puzzle
    steps: list[Feedback]


def set_contents(visitor: Visitor, assignment: Assignment) -> SetContents:
    """Read a set's puzzles and pupils, for the page that edits it."""
    every_item = assignments.items(visitor.db, assignment.id, removed_too=True)
    assignees = assignments.assignees(visitor.db, assignment.id)
    return SetContents(
        items=[item for item in every_item if not item.removed],
        removed=[item for item in every_item if item.removed],
        pupils=present_pupils(visitor.db, assignment.class_id),
        chosen=[pupil_id for pupil_id, assignee in assignees.items() if assignee.chosen],
    )


def sets_to_give_again(visitor: Visitor) -> list[Assignment]:
    """List the sets that the teacher has given in any class and year: the latest of each title, newest first."""
    given = [
        one for school_class in own_classes(visitor) for one in assignments.with_puzzles(visitor.db, school_class.id)
    ]
    by_title: dict[str, Assignment] = {}
    for assignment in sorted(given, key=lambda assignment: -assignment.id):
        if assignment.state is State.GIVEN and not assignment.origin:
            by_title.setdefault(assignment.title, assignment)
    return list(by_title.values())


def expected_pupils(db: Db, assignment: Assignment) -> list[Learner]:
    """List the present pupils whom an assignment is for."""
    pupils = present_pupils(db, assignment.class_id)
    return expected_among(pupils, assignment, assignments.assignees(db, assignment.id))


def expected_among(pupils: list[Learner], assignment: Assignment, assignees: Mapping[int, Assignee]) -> list[Learner]:
    """Pick out those of a class's pupils whom an assignment is for."""
    if assignment.everyone:
        return pupils
    return [pupil for pupil in pupils if assignees.get(pupil.id, Assignee()).chosen]


def item_place(visitor: Visitor, item: Item) -> ItemPlace:
    """Find where an item stands in its set. One that has been removed counts as the last."""
    item_ids = assignments.item_ids(visitor.db, item.assignment_id)
    total = len(item_ids)
    if item.id not in item_ids[:-1]:
        return ItemPlace(number=total, total=total, next_id=None)
    index = item_ids.index(item.id)
    return ItemPlace(number=index + 1, total=total, next_id=item_ids[index + 1])


def work_in_set(visitor: Visitor, assignment: Assignment, work_id: int) -> PupilsWork:
    """Return a piece of work and its pupil. Work that is not part of this set is not found."""
    work = or_404(works.by_id(visitor.db, work_id))
    if not isinstance(work.place, SetPlace) or work.place.assignment_id != assignment.id:
        raise NotFound
    pupil = or_404(learners.as_listed(visitor.db, work.learner_id))
    return PupilsWork(work, pupil)


def projector_ticket(visitor: Visitor, puzzle: Puzzle) -> str:
    """Make the signed ticket that shows a puzzle on the projector.

    The whole class can read the projector's address, so the ticket holds no answer and opens for one teacher.
    """
    return visitor.signer.sign("projector", [teacher_id(visitor), puzzle.fingerprint])


def projected_puzzle(visitor: Visitor, ticket: str) -> Puzzle:
    """Return the puzzle that a ticket names, if the ticket is this teacher's."""
    holder_id, fingerprint = or_404(visitor.signer.read("projector", ticket))
    if holder_id != teacher_id(visitor):
        raise NotFound
    return or_404(puzzles.by_fingerprint(visitor.db, fingerprint))


def solved_position(job: Job) -> SolvedPosition:
    """Read what the editor's job found."""
    if job.kind is not JobKind.SOLVE_POSITION or not isinstance(job.result, dict):
        raise NotFound
    steps = [Feedback.load(step) for step in job.result["steps"]]
    return SolvedPosition(Puzzle.load(job.result["puzzle"]), steps)


def last_placed(visitor: Visitor, assignment: Assignment) -> Puzzle | None:
    """Return the position that the teacher last set up for this set, if she has set up any."""
    every_item = assignments.items(visitor.db, assignment.id, removed_too=True)
    placed = [item for item in every_item if item.focus is None]
    if not placed:
        return None
    return max(placed, key=lambda item: item.id).puzzle

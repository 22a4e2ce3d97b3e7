"""A pupil's sets."""

from dataclasses import dataclass

from trainer.access.ownership import NotLoggedIn, found
from trainer.access.visitor import Visitor
from trainer.queries.puzzles import Scores
from trainer.school.assignment import Assignment
from trainer.store import assignments, works


@dataclass(frozen=True)
class Homework:
    """`assignment` carries the pupil's own due time."""

    assignment: Assignment
    item_ids: list[int]
    scores: Scores


def homework_of(visitor: Visitor, assignment: Assignment) -> Homework:
    item_ids = assignments.item_ids(visitor.db, assignment.id)
    stored = works.set_scores(visitor.db, visitor.learner_id, assignment.id)
    return Homework(assignment, item_ids, Scores([stored.get(item_id) for item_id in item_ids]))


def open_homework(visitor: Visitor) -> list[Homework]:
    if visitor.learner is None or not visitor.learner.gets_sets:
        return []
    return [homework_of(visitor, one) for one in assignments.open_to(visitor.db, visitor.learner, visitor.now)]


def given_set(visitor: Visitor, assignment_id: int) -> Assignment:
    """A withdrawn one too: an answer that is already on its way is still kept."""
    if visitor.learner is None or visitor.learner.class_id is None:
        raise NotLoggedIn
    return found(assignments.given_to(visitor.db, visitor.learner, assignment_id, visitor.now))

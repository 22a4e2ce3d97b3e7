"""The one gate for what a pupil is offered: nothing beyond her class's signs, unless her teacher has given it."""

from trainer.access.visitor import Visitor
from trainer.engine.table import ALL_SIGNS
from trainer.learning.path import PathStep, path_steps
from trainer.learning.places import PathPlace, Place, RecallPlace, Source
from trainer.puzzles.puzzle import Puzzle
from trainer.school.assignment import Assignment
from trainer.school.tasks import ON_TOPICS, steps_of
from trainer.store.assignments import assignments

# Her teacher has given these, or she has met them before.
_NOT_LIMITED = (Source.SET, Source.LIVE, Source.REPLAY)


class NotTaughtYet(Exception):
    """What was asked for needs a sign that the pupil's class has not come to."""


def signs_on_offer(visitor: Visitor) -> str:
    """Return the signs that the visitor may be offered."""
    return visitor.class_signs or ALL_SIGNS


def signs_on_the_path(visitor: Visitor) -> str:
    """Return the signs that the path may lead the visitor to."""
    if visitor.learner and visitor.learner.may_go_ahead:
        return ALL_SIGNS
    return signs_on_offer(visitor)


def within_offer(visitor: Visitor, wanted: str) -> str:
    """Cut the signs that were asked for down to those on offer. If none is left, it is all of those."""
    on_offer = signs_on_offer(visitor)
    return "".join(sign for sign in wanted if sign in on_offer) or on_offer


def check_puzzle(visitor: Visitor, place: Place, puzzle: Puzzle) -> None:
    """Raise `NotTaughtYet`, unless a new puzzle may be offered at a place."""
    signs = signs_on_offer(visitor)
    if place.source in (Source.PATH, Source.LESSON):
        signs = signs_on_the_path(visitor)
    if place.source in _NOT_LIMITED or _is_within(puzzle, signs):
        return
    if isinstance(place, RecallPlace) and ON_TOPICS + place.recall_run in _targets_given(visitor):
        return
    if isinstance(place, PathPlace):
        key = place.path_step.partition("#")[0]
        if any(_was_given(visitor, step) for step in path_steps() if step.key == key):
            return
    raise NotTaughtYet


def check_step(visitor: Visitor, step: PathStep) -> None:
    """Raise `NotTaughtYet`, unless a step of the path may be offered."""
    if not step.is_within(signs_on_the_path(visitor)) and not _was_given(visitor, step):
        raise NotTaughtYet


def _is_within(puzzle: Puzzle, signs: str) -> bool:
    if puzzle.facts:
        return puzzle.facts[0].operation in signs
    if ":" in signs:
        # Ready-made puzzles allow every sign, and say whether they need a power.
        return "^" in signs or not puzzle.needs_power
    return set(puzzle.position.board.signs) <= set(signs)


def _was_given(visitor: Visitor, step: PathStep) -> bool:
    return any(step in steps_of(target) for target in _targets_given(visitor))


def _targets_given(visitor: Visitor) -> list[str | None]:
    given: list[Assignment] = []
    if visitor.learner:
        given = assignments.open_to(visitor.db, visitor.learner, visitor.now)
    return [assignment.target for assignment in given]

"""Check-ups: sums to recall, with one try each and no help."""

from dataclasses import replace

from trainer.access.ownership import NotFound, own_class, own_pupil, own_set
from trainer.access.visitor import Visitor
from trainer.actions.assignments.building import queue_build
from trainer.actions.assignments.sets import announce_set
from trainer.actions.once import acts_once
from trainer.arithmetic.patterns import followed_as
from trainer.queries.assignments.homework import given_set, own_terms
from trainer.school.assignment import CHECK_UP
from trainer.school.recipes import Recipe
from trainer.store.assignments import assignments
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

USUAL_LENGTH = 25
LONGEST_MINUTES = 120
_TERMS = {"target": CHECK_UP, "tries": 1, "hints": 0}


@acts_once
def draft_check_up(visitor: Visitor, class_id: int, recipe: Recipe, title: Phrase) -> int:
    """Ask for a check-up on a recipe's facts, and return the job's id."""
    only_sums = replace(recipe, kinds=["recall"])
    return queue_build(visitor, own_class(visitor, class_id), only_sums, title=str(title), **_TERMS)


@acts_once
def draft_check_up_again(visitor: Visitor, set_id: int) -> int:
    """Ask for a check-up on the same facts and patterns as an earlier one, so that the two can be compared."""
    first, school_class = own_set(visitor, set_id)
    if not first.is_check_up:
        raise NotFound
    facts = [item.puzzle.facts[0] for item in assignments.items(visitor.db, first.id) if item.puzzle.facts]
    keys = [followed_as(fact) or fact.key for fact in facts]
    recipe = Recipe(kinds=["recall"], level=1, count=len(keys), fact_keys=keys)
    title = _("{title}, again", title=first.title[:80])
    more = _TERMS | {"follows_id": first.follows_id or first.id, "minutes": first.minutes}
    return queue_build(visitor, school_class, recipe, title=str(title), **more)


@acts_once
def start_check_up(visitor: Visitor, set_id: int) -> None:
    """Start the visitor's clock. If it is running already, it runs on."""
    assignment, why_closed = given_set(visitor, set_id)
    if assignment.minutes and not why_closed and own_terms(visitor, assignment).started_at is None:
        assignments.note_start(visitor.db, set_id, visitor.learner_id, visitor.now)
        announce_set(visitor.db, set_id)


@acts_once
def give_more_minutes(visitor: Visitor, set_id: int, pupil_id: int | None, minutes: int | None) -> None:
    """Give one pupil a longer time limit, or with None the class's."""
    assignment, school_class = own_set(visitor, set_id)
    pupil, pupils_class = own_pupil(visitor, pupil_id)
    if pupils_class != school_class or assignment.minutes is None:
        raise NotFound
    if minutes is not None and not assignment.minutes < minutes <= LONGEST_MINUTES:
        raise InputError(_("Choose more minutes than the class has, and at most {limit}.", limit=LONGEST_MINUTES))
    assignments.give_more_minutes(visitor.db, set_id, pupil.id, minutes)
    announce_set(visitor.db, set_id)

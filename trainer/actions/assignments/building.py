"""Asking for puzzles to be made. Each of these returns the id of the job that makes them."""

from dataclasses import asdict
from typing import Any

from trainer.access.ownership import NotFound, or_404, own_class, own_item, own_set
from trainer.access.visitor import Visitor
from trainer.actions.assignments.sets import check_not_archived, check_not_past, save_set
from trainer.actions.once import acts_once
from trainer.actions.queueing import queue_for_teacher
from trainer.learning.lessons import SLIPS, course
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.assignments.grid import grid_of
from trainer.queries.classes.needs import class_slips, weakest_facts
from trainer.school.assignment import SetSettings
from trainer.school.people import SchoolClass
from trainer.school.recipes import Recipe, around, ready_made, warm_up
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.store.jobs import JobKind
from trainer.sums.slips import Slip
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _


def _queue_build(visitor: Visitor, school_class: SchoolClass, recipe: Recipe, **more: Any) -> int:
    recipe.check()
    arguments = {
        "class": school_class.id,
        "board": visitor.packs_for(school_class.board).board.digits,
        "recipe": asdict(recipe),
        "now": visitor.now,
    }
    return queue_for_teacher(visitor, JobKind.BUILD_SET, arguments | more)


@acts_once
def build_draft(visitor: Visitor, class_id: int, recipe: Recipe, title: Phrase, for_paper: bool = False) -> int:
    return _queue_build(visitor, own_class(visitor, class_id), recipe, title=str(title), for_paper=for_paper)


@acts_once
def add_puzzles(visitor: Visitor, set_id: int, recipe: Recipe) -> int:
    _assignment, school_class = own_set(visitor, set_id)
    assignments.check_room(visitor.db, set_id, recipe.count)
    return _queue_build(visitor, school_class, recipe, set=set_id)


@acts_once
def swap_item(visitor: Visitor, set_id: int, item_id: int) -> int:
    _item, _assignment, school_class = own_item(visitor, set_id, item_id)
    board = visitor.packs_for(school_class.board).board
    return queue_for_teacher(
        visitor, JobKind.SWAP_ITEM, {"set": set_id, "item": item_id, "board": board.digits, "now": visitor.now}
    )


@acts_once
def copy_set(visitor: Visitor, set_id: int, class_id: int | None) -> int:
    return _queue_copy(visitor, set_id, own_class(visitor, class_id), given_too=False)


def _queue_copy(visitor: Visitor, set_id: int, target: SchoolClass, given_too: bool) -> int:
    own_set(visitor, set_id)
    board = visitor.packs_for(target.board).board
    arguments = {"set": set_id, "class": target.id, "board": board.digits, "now": visitor.now, "given_too": given_too}
    return queue_for_teacher(visitor, JobKind.COPY_SET, arguments)


@acts_once
def save_and_share_set(
    visitor: Visitor, set_id: int, settings: SetSettings, give: bool, other_class_ids: list[int]
) -> tuple[bool, list[int]]:
    """Returns whether a draft has now been given, and the jobs that give it to the other classes."""
    others = [own_class(visitor, class_id) for class_id in other_class_ids]
    if not save_set(visitor, set_id, settings, give):
        return False, []
    for school_class in others:
        check_not_archived(school_class)
    return True, [_queue_copy(visitor, set_id, school_class, given_too=True) for school_class in others]


@acts_once
def solve_position(visitor: Visitor, set_id: int, question: Puzzle, add_to_set: bool) -> int:
    own_set(visitor, set_id)
    arguments = {"set": set_id, "question": question.question(), "add": add_to_set, "now": visitor.now}
    return queue_for_teacher(visitor, JobKind.SOLVE_POSITION, arguments)


def weakest_recipe(db: Db, class_id: int) -> tuple[Recipe, Phrase]:
    facts = weakest_facts(db, class_id)
    if not facts:
        raise InputError(_("The class has no weak facts yet. They show up once pupils have missed some sums."))
    return around(facts), _("Our hardest sums")


def lesson_recipe(slug: str) -> tuple[Recipe, Phrase]:
    if slug not in course():
        raise InputError(_("There is no such lesson."))
    return ready_made(slug), _(course()[slug].title)


def give_built_set(
    visitor: Visitor,
    school_class: SchoolClass,
    recipe: Recipe,
    title: Phrase | str,
    pupil_ids: list[int] | None,
    **more: Any,
) -> int:
    """To some pupils, or with None to the whole class."""
    check_not_archived(school_class)
    if pupil_ids == []:
        raise InputError(_("Nobody needs this any more."))
    return _queue_build(
        visitor, school_class, recipe.within(school_class.signs), title=str(title), give=True, pupils=pupil_ids, **more
    )


@acts_once
def give_lesson_set(visitor: Visitor, class_id: int, slug: str, title: str, due_at: float | None) -> int:
    recipe, usual_title = lesson_recipe(slug)
    check_not_past(due_at, visitor.now)
    return give_built_set(visitor, own_class(visitor, class_id), recipe, title or usual_title, None, due_at=due_at)


@acts_once
def give_practice_on_weakest(visitor: Visitor, class_id: int) -> int:
    school_class = own_class(visitor, class_id)
    return give_built_set(visitor, school_class, *weakest_recipe(visitor.db, school_class.id), None)


@acts_once
def give_practice_on_slip(visitor: Visitor, class_id: int, slip: str) -> int:
    school_class = own_class(visitor, class_id)
    made = or_404(next((one for one in class_slips(visitor.db, school_class.id) if one.slip == slip), None))
    _name, lesson = SLIPS[Slip(slip)]
    return give_built_set(visitor, school_class, *lesson_recipe(lesson), [pupil.id for pupil in made.pupils])


@acts_once
def give_warm_up(visitor: Visitor, class_id: int, set_id: int | None, to_stuck: bool) -> int:
    """For those who are stuck on a set, or else for those who have not begun it."""
    assignment, school_class = own_set(visitor, set_id)
    if school_class.id != class_id:
        raise NotFound
    grid = grid_of(visitor.db, assignment)
    rows = grid.stuck if to_stuck else grid.not_begun
    items = [item for item in grid.items if not item.removed]
    recipe = warm_up(
        [item.puzzle for item in items], [fact for item in items if item.focus for fact in item.focus.facts]
    )
    title = _("Warm-up: {title}", title=assignment.title[:80])
    return give_built_set(visitor, school_class, recipe, title, [row.learner_id for row in rows])

"""Asking for puzzles to be made. Each action returns the id of the job that makes them."""

from dataclasses import asdict
from typing import Any, NamedTuple

from trainer.access.ownership import NotFound, or_404, own_class, own_item, own_set
from trainer.access.visitor import Visitor
from trainer.actions.assignments.sets import check_not_archived, check_not_past, save_set
from trainer.actions.once import acts_once
from trainer.actions.queueing import queue_for_teacher
from trainer.arithmetic.patterns import name_of
from trainer.learning.lessons import SLIPS, course
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.assignments.grid import grid_of
from trainer.queries.classes.needs import class_slips, weakest_facts
from trainer.school.assignment import SetSettings
from trainer.school.people import Learner, SchoolClass
from trainer.school.recipes import Recipe, ready_made, to_practise, warm_up
from trainer.store.assignments import assignments
from trainer.store.jobs import JobKind
from trainer.sums.slips import Slip
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

_LONGEST_QUOTED_TITLE = 80


class TitledRecipe(NamedTuple):
    """A recipe, and the usual title of a set that is made to it."""

    recipe: Recipe
    title: Phrase


def weakest_recipe(visitor: Visitor, class_id: int, among: list[Learner] | None = None) -> TitledRecipe:
    """Return the recipe for a set on the sums that a class, or some of it, finds hardest."""
    keys = [weak.key for weak in weakest_facts(visitor, class_id, among)]
    if not keys:
        raise InputError(_("The class has no weak facts yet. They show up once pupils have missed some sums."))
    return TitledRecipe(to_practise(keys), _("Our hardest sums"))


def lesson_recipe(slug: str) -> TitledRecipe:
    """Return the recipe for the ready-made set that follows a lesson."""
    if slug not in course():
        raise InputError(_("There is no such lesson."))
    return TitledRecipe(ready_made(slug), _(course()[slug].title))


@acts_once
def build_draft(visitor: Visitor, class_id: int, recipe: Recipe, title: Phrase, for_paper: bool = False) -> int:
    """Ask for a new draft to be built to a recipe."""
    return queue_build(visitor, own_class(visitor, class_id), recipe, title=str(title), for_paper=for_paper)


@acts_once
def add_puzzles(visitor: Visitor, set_id: int, recipe: Recipe) -> int:
    """Ask for more puzzles at the end of a set."""
    _assignment, school_class = own_set(visitor, set_id)
    assignments.check_room(visitor.db, set_id, recipe.count)
    return queue_build(visitor, school_class, recipe, set=set_id)


@acts_once
def swap_item(visitor: Visitor, set_id: int, item_id: int) -> int:
    """Ask for one puzzle of a set to be replaced by another like it."""
    _item, _assignment, school_class = own_item(visitor, set_id, item_id)
    arguments = {"set": set_id, "item": item_id, "board": _board_digits(visitor, school_class), "now": visitor.now}
    return queue_for_teacher(visitor, JobKind.SWAP_ITEM, arguments)


@acts_once
def copy_set(visitor: Visitor, set_id: int, class_id: int | None) -> int:
    """Ask for a set to be copied to a class, as a draft."""
    return _queue_copy(visitor, set_id, own_class(visitor, class_id), given_too=False)


@acts_once
def save_and_share_set(
    visitor: Visitor, set_id: int, settings: SetSettings, give: bool, other_class_ids: list[int]
) -> tuple[bool, list[int]]:
    """Save a set's settings, and if that gives a draft, give copies of it to the other classes.

    Returns whether a draft has now been given, and the jobs that copy it. They are a bare pair, since a repeated
    form gets them back from JSON.
    """
    other_classes = [own_class(visitor, class_id) for class_id in other_class_ids]
    if other_classes and not settings.everyone:
        raise InputError(_("Chosen pupils are of this class only. Untick the other classes, or give it to everyone."))
    if not save_set(visitor, set_id, settings, give):
        return False, []
    job_ids = []
    for school_class in other_classes:
        check_not_archived(school_class)
        job_ids.append(_queue_copy(visitor, set_id, school_class, given_too=True))
    return True, job_ids


@acts_once
def solve_position(visitor: Visitor, set_id: int, question: Puzzle, add_to_set: bool) -> int:
    """Ask for a teacher's own position to be solved, and perhaps added to her set."""
    own_set(visitor, set_id)
    arguments = {"set": set_id, "question": question.question(), "add": add_to_set, "now": visitor.now}
    return queue_for_teacher(visitor, JobKind.SOLVE_POSITION, arguments)


def give_built_set(
    visitor: Visitor,
    school_class: SchoolClass,
    recipe: Recipe,
    title: Phrase | str,
    pupil_ids: list[int] | None,
    **more: Any,
) -> int:
    """Ask for a set to be built and given at once: to some pupils, or with None to the whole class.

    It runs in the caller's transaction.
    """
    check_not_archived(school_class)
    if pupil_ids == []:
        raise InputError(_("Nobody needs this any more."))
    recipe = recipe.within(school_class.signs)
    return queue_build(visitor, school_class, recipe, title=str(title), give=True, pupils=pupil_ids, **more)


@acts_once
def give_lesson_set(visitor: Visitor, class_id: int, slug: str, title: str, due_at: float | None) -> int:
    """Give a class the ready-made set that follows a lesson. With no title, it has the lesson's."""
    usual = lesson_recipe(slug)
    check_not_past(due_at, visitor.now)
    school_class = own_class(visitor, class_id)
    return give_built_set(visitor, school_class, usual.recipe, title or usual.title, pupil_ids=None, due_at=due_at)


@acts_once
def give_practice_on_weakest(visitor: Visitor, class_id: int) -> int:
    """Give a class a set on the sums that it finds hardest."""
    school_class = own_class(visitor, class_id)
    practice = weakest_recipe(visitor, school_class.id)
    return give_built_set(visitor, school_class, practice.recipe, practice.title, pupil_ids=None)


@acts_once
def give_practice_on_facts(visitor: Visitor, class_id: int, keys: list[str], pupil_ids: list[int]) -> int:
    """Give some pupils a short set on some facts."""
    school_class = own_class(visitor, class_id)
    title = _("Practice: {sums}", sums=", ".join(str(name_of(key)) for key in keys)[:_LONGEST_QUOTED_TITLE])
    return give_built_set(visitor, school_class, to_practise(keys), title, pupil_ids)


@acts_once
def give_practice_on_slip(visitor: Visitor, class_id: int, slip: str) -> int:
    """Give the pupils who have lately made a slip the set that follows its lesson, or one on their weak facts."""
    school_class = own_class(visitor, class_id)
    pupils_by_slip = {made.slip.value: made.pupils for made in class_slips(visitor.db, school_class.id)}
    if slip in (Slip.ADD_OR_MULTIPLY, Slip.SUBTRACTION):
        practice = weakest_recipe(visitor, class_id)
        return give_built_set(visitor, school_class, practice.recipe, practice.title, pupil_ids=None)
    pupils = or_404(pupils_by_slip.get(slip))
    if lesson := SLIPS[Slip(slip)].lesson:
        practice = lesson_recipe(lesson)
    else:
        practice = weakest_recipe(visitor, class_id, pupils)
    return give_built_set(visitor, school_class, practice.recipe, practice.title, [pupil.id for pupil in pupils])


@acts_once
def give_warm_up(visitor: Visitor, class_id: int, set_id: int | None, to_stuck: bool) -> int:
    """Give a few easier puzzles to those who are stuck on a set, or else to those who have not begun it."""
    assignment, school_class = own_set(visitor, set_id)
    if school_class.id != class_id:
        raise NotFound
    grid = grid_of(visitor.db, assignment, visitor.now)
    rows = grid.not_begun
    if to_stuck:
        rows = grid.stuck
    recipe = warm_up([item.puzzle for item in grid.present_items], grid.entries_drilled)
    title = _("Warm-up: {title}", title=assignment.title[:_LONGEST_QUOTED_TITLE])
    if rows and not grid.without_warm_up(rows):
        raise InputError(_("They have a warm-up."))
    pupil_ids = [row.learner_id for row in grid.without_warm_up(rows)]
    return give_built_set(visitor, school_class, recipe, title, pupil_ids, follows_id=assignment.id)


def _board_digits(visitor: Visitor, school_class: SchoolClass) -> str:
    return visitor.packs_for(school_class.board).board.digits


def queue_build(visitor: Visitor, school_class: SchoolClass, recipe: Recipe, **more: Any) -> int:
    """Queue the job that makes puzzles to a recipe, in the caller's transaction. `more` says what becomes of them."""
    recipe.check()
    arguments = {
        "class": school_class.id,
        "board": _board_digits(visitor, school_class),
        "recipe": asdict(recipe),
        "now": visitor.now,
    }
    return queue_for_teacher(visitor, JobKind.BUILD_SET, arguments | more)


def _queue_copy(visitor: Visitor, set_id: int, target: SchoolClass, given_too: bool) -> int:
    own_set(visitor, set_id)
    arguments = {
        "set": set_id,
        "class": target.id,
        "board": _board_digits(visitor, target),
        "now": visitor.now,
        "given_too": given_too,
    }
    return queue_for_teacher(visitor, JobKind.COPY_SET, arguments)

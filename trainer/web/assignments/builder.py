"""Making a set's puzzles from a teacher's choices."""

from dataclasses import dataclass

from flask import request, url_for
from werkzeug import Response

from trainer.access.ownership import own_class, own_set
from trainer.actions.assignments.building import add_puzzles, build_draft, lesson_recipe, weakest_recipe
from trainer.actions.assignments.sets import ensure_empty_draft
from trainer.engine.table import ALL_SIGNS
from trainer.learning.lessons import course
from trainer.puzzles.kinds import kind_named
from trainer.queries.classes.needs import weakest_facts
from trainer.school.assignment import MAX_ITEMS, Assignment
from trainer.school.people import SchoolClass
from trainer.school.recipes import Recipe
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.web.assignments.forms import RecipeForm
from trainer.web.helpers.job_replies import reply_for, this_form_again, wait_for
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.helpers.wording import day_in_words
from trainer.web.site import current_visitor

pages = teachers_blueprint("builder")


@dataclass(frozen=True)
class BuilderView:
    """The ways to make puzzles, for a new set or for `assignment`."""

    heading: Phrase
    school_class: SchoolClass
    assignment: Assignment | None
    form_url: str
    # The ready-made sets' titles, by their lessons' slugs.
    lessons: dict[str, Phrase]
    has_weak_facts: bool
    most_puzzles: int


@pages.route("/classes/<id:class_id>/sets/new", methods=GET_AND_POST)
def new_set(class_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    if not is_post():
        return _builder_page(school_class)
    if sent_text("editor"):
        set_id = ensure_empty_draft(visitor, class_id)
        return see_other(url_for("editor.show", set_id=set_id))
    try:
        recipe, title = _chosen_recipe(school_class)
        job_id = build_draft(visitor, class_id, recipe, title)
        return reply_for(wait_for(job_id), this_form_again())
    except InputError as refusal:
        return _builder_page(school_class, refusal=refusal)


@pages.route("/sets/<id:set_id>/add", methods=GET_AND_POST)
def add(set_id: int) -> Response:
    visitor = current_visitor()
    assignment, school_class = own_set(visitor, set_id)
    if not is_post():
        return _builder_page(school_class, assignment)
    try:
        recipe, _title = _chosen_recipe(school_class)
        job_id = add_puzzles(visitor, set_id, recipe)
        return reply_for(wait_for(job_id), this_form_again())
    except InputError as refusal:
        return _builder_page(school_class, assignment, refusal)


def _chosen_recipe(school_class: SchoolClass) -> tuple[Recipe, Phrase]:
    """Read which puzzles the form asks for, and make a title for a set of them."""
    visitor = current_visitor()
    if sent_text("lesson"):
        recipe, title = lesson_recipe(sent_text("lesson"))
        return recipe.within(school_class.signs), title
    if sent_text("weakest"):
        recipe, title = weakest_recipe(visitor, school_class.id)
        return recipe.within(school_class.signs), title
    recipe = RecipeForm.sent().check().recipe()
    if len(recipe.kinds) == 1:
        return recipe, kind_named(recipe.kinds[0]).title
    return recipe, _("Set of {day}", day=day_in_words(visitor.today))


def _recipe_form(school_class: SchoolClass) -> RecipeForm:
    """Return the form as it was filled in, or else a fresh one that suits the signs that the class knows."""
    if "count" in request.values:
        return RecipeForm.sent()
    defaults = {"pairs": sent_text("pairs"), "signs": school_class.signs}
    if school_class.signs == ALL_SIGNS:
        defaults["powers"] = "yes"
    return RecipeForm(data=defaults)


def _builder_page(
    school_class: SchoolClass, assignment: Assignment | None = None, refusal: InputError | None = None
) -> Response:
    visitor = current_visitor()
    heading = _("Give puzzles")
    if assignment:
        heading = _("Add puzzles")
    view = BuilderView(
        heading=heading,
        school_class=school_class,
        assignment=assignment,
        form_url=request.script_root + request.path,
        lessons={slug: _(lesson.title) for slug, lesson in course().items()},
        has_weak_facts=bool(weakest_facts(visitor, school_class.id)),
        most_puzzles=MAX_ITEMS,
    )
    return render_page("assignments/builder.html", refusal, view=view, form=_recipe_form(school_class))

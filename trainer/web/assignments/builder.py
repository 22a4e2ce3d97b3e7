"""Making a set's puzzles from a teacher's choices."""

from flask import request, url_for
from werkzeug import Response

from trainer.access.ownership import own_class, own_set
from trainer.actions.assignments.building import add_puzzles, build_draft, lesson_recipe, weakest_recipe
from trainer.actions.assignments.sets import ensure_empty_draft
from trainer.engine.table import ALL_SIGNS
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
from trainer.web.setup.templating import day_in_words
from trainer.web.site import current_visitor

pages = teachers_blueprint("builder")


@pages.route("/classes/<id:class_id>/sets/new", methods=GET_AND_POST)
def new_set(class_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    if not is_post():
        return _builder_page(school_class)
    if sent_text("editor"):
        return see_other(url_for("editor.show", set_id=ensure_empty_draft(visitor, class_id)))
    try:
        return reply_for(wait_for(build_draft(visitor, class_id, *_recipe(school_class))), this_form_again())
    except InputError as refusal:
        return _builder_page(school_class, refusal=refusal)


@pages.route("/sets/<id:set_id>/add", methods=GET_AND_POST)
def add(set_id: int) -> Response:
    visitor = current_visitor()
    assignment, school_class = own_set(visitor, set_id)
    if not is_post():
        return _builder_page(school_class, assignment)
    try:
        recipe, _title = _recipe(school_class)
        return reply_for(wait_for(add_puzzles(visitor, set_id, recipe)), this_form_again())
    except InputError as refusal:
        return _builder_page(school_class, assignment, refusal)


def _recipe(school_class: SchoolClass) -> tuple[Recipe, Phrase]:
    """What the form asks for, and a title for it."""
    if sent_text("lesson"):
        recipe, title = lesson_recipe(sent_text("lesson"))
        return recipe.within(school_class.signs), title
    if sent_text("weakest"):
        recipe, title = weakest_recipe(current_visitor().db, school_class.id)
        return recipe.within(school_class.signs), title
    recipe = RecipeForm.sent().check().recipe()
    if len(recipe.kinds) == 1:
        return recipe, kind_named(recipe.kinds[0]).title
    return recipe, _("Set of {day}", day=day_in_words(current_visitor().today))


def _builder_page(
    school_class: SchoolClass, assignment: Assignment | None = None, refusal: InputError | None = None
) -> Response:
    filled_in = "count" in request.values
    return render_page(
        "assignments/builder.html",
        refusal,
        form=RecipeForm.sent()
        if filled_in
        else RecipeForm(
            data={
                "pairs": sent_text("pairs"),
                "signs": school_class.signs,
                "powers": "yes" * (school_class.signs == ALL_SIGNS),
            }
        ),
        school_class=school_class,
        assignment=assignment,
        most=MAX_ITEMS,
        has_weak_facts=bool(weakest_facts(current_visitor().db, school_class.id)),
    )

"""Making a set's puzzles from a teacher's choices."""

from dataclasses import dataclass

from flask import request, url_for
from werkzeug import Response

from trainer.access.ownership import or_404, own_class, own_set
from trainer.actions.assignments.building import add_puzzles, build_draft, copy_set, lesson_recipe, weakest_recipe
from trainer.actions.assignments.check_ups import USUAL_LENGTH, draft_check_up
from trainer.actions.assignments.sets import ensure_empty_draft
from trainer.actions.classes.classes import choose_curriculum
from trainer.arithmetic.topics import joined_keys, title_of
from trainer.engine.table import ALL_SIGNS
from trainer.learning.lessons import course
from trainer.puzzles.kinds import kind_named
from trainer.queries.assignments.sets import sets_to_give_again
from trainer.queries.classes.needs import weakest_facts
from trainer.school.assignment import CHECK_UP, MAX_ITEMS, Assignment
from trainer.school.curricula import SchoolYear, curriculum_for, school_years
from trainer.school.people import SchoolClass
from trainer.school.recipes import Recipe
from trainer.school.tasks import ON_TOPICS
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.web.assignments.forms import WITH_POWERS, RecipeForm
from trainer.web.helpers.job_replies import reply_for, this_form_again, wait_for
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_number, sent_text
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
    curriculum: str
    years: list[SchoolYear]
    # The teacher's earlier sets, which can be given again.
    earlier: list[Assignment]
    # Whether the fold with the game's own choices holds something that was chosen.
    shows_more: bool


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
        return _begin_giving(school_class)
    except InputError as refusal:
        return _builder_page(school_class, refusal=refusal)


def _begin_giving(school_class: SchoolClass) -> Response:
    """Go on to the page that asks who gets the work, and when."""
    visitor = current_visitor()
    form = RecipeForm.sent()
    if sent_text("curriculum"):
        choose_curriculum(visitor, school_class.id, sent_text("curriculum"))
        return see_other(url_for(".new_set", class_id=school_class.id))
    if form.work.data in ("routine", CHECK_UP) and not form.topics():
        raise InputError(_("Tick at least one topic."))
    if form.work.data == "routine":
        task = f"routine-{ON_TOPICS}{joined_keys(form.topics())}"
        return see_other(url_for("tasks.new", class_id=school_class.id, task=task))
    if sent_text("again"):
        job_id = copy_set(visitor, or_404(sent_number("again")), school_class.id)
    elif form.work.data == CHECK_UP:
        title = _("Check-up: {title}", title=title_of(form.topics()))
        job_id = draft_check_up(
            visitor, school_class.id, form.check().recipe_on_topics(school_class, USUAL_LENGTH), title
        )
    else:
        job_id = build_draft(visitor, school_class.id, *_chosen_recipe(school_class))
    return reply_for(wait_for(job_id), this_form_again())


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
    form = RecipeForm.sent().check()
    if form.topics():
        return form.recipe_on_topics(school_class), title_of(form.topics())
    recipe = form.recipe()
    if len(recipe.kinds) == 1:
        return recipe, kind_named(recipe.kinds[0]).title
    return recipe, _("Set of {day}", day=day_in_words(visitor.today))


def _recipe_form(school_class: SchoolClass) -> RecipeForm:
    """Return the form as it was filled in, or else a fresh one that suits the signs that the class knows."""
    if "count" in request.values:
        return RecipeForm.sent()
    signs = school_class.signs or ALL_SIGNS
    if school_class.signs == ALL_SIGNS:
        signs = WITH_POWERS
    return RecipeForm(data={"pairs": sent_text("pairs"), "signs": signs, "topic": request.args.getlist("topic")})


def _builder_page(
    school_class: SchoolClass, assignment: Assignment | None = None, refusal: InputError | None = None
) -> Response:
    visitor = current_visitor()
    curriculum = curriculum_for(school_class.curriculum)
    heading = _("Give work")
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
        curriculum=curriculum,
        years=school_years(curriculum, school_class.tables_to),
        earlier=sets_to_give_again(visitor),
        shows_more=any(sent_text(name) for name in ("kind", "pairs", "theme")),
    )
    return render_page("assignments/builder.html", refusal, view=view, form=_recipe_form(school_class))

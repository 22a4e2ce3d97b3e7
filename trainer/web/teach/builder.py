"""Making a set's puzzles from a teacher's choices."""

from random import Random

from flask import request
from werkzeug import Response

from trainer.engine.table import OPERATION_NAMES
from trainer.learning.lessons import course
from trainer.puzzles.kinds import KINDS
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.puzzles.themes import THEMES
from trainer.school.assignment import MAX_ITEMS, Assignment
from trainer.school.reports import weakest
from trainer.school.sets import Recipe, around, build, facts_matching, read_digit_pairs, ready_made
from trainer.store import assignments, classes
from trainer.store.classes import SchoolClass
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.web.pages import GET_POST, field, number, page, posted, refusal_shown, see_other
from trainer.web.site import db, site
from trainer.web.teach.access import own_class, own_set, teachers_blueprint
from trainer.web.templating import day_in_words
from trainer.web.visitor import visitor

pages = teachers_blueprint("builder")


def weakest_recipe(group: SchoolClass) -> tuple[Recipe, Phrase]:
    if not (facts := weakest(classes.fact_tallies(db(), group.id))):
        raise InputError(_("The class has no weak facts yet. They show up once pupils have missed some sums."))
    return around(facts), _("Our hardest sums")


def lesson_recipe(slug: str) -> tuple[Recipe, Phrase]:
    return ready_made(slug), _(course()[slug].title)


def _recipe(group: SchoolClass) -> tuple[Recipe, Phrase]:
    """What the form asks for, and a title for it."""
    if field("lesson"):
        return lesson_recipe(field("lesson"))
    if field("weakest"):
        return weakest_recipe(group)
    operations = request.form.getlist("operation")
    if field("theme") not in ("", *THEMES):
        raise InputError(_("Choose a theme from the list."))
    recipe = Recipe(
        request.form.getlist("kind"),
        number("level") or 0,
        number("count") or 0,
        facts_matching(operations[:10], sorted(set(read_digit_pairs(field("pairs"))))),
        field("theme") or None,
        bool(field("powers")) or "^" in operations or field("theme") == "only-power",
    )
    titles = [KINDS[name].title for name in KINDS if name in recipe.kinds]
    return recipe, titles[0] if len(titles) == 1 else _("Set of {day}", day=day_in_words(visitor().today))


def draft(group: SchoolClass, title: Phrase | str, puzzles: list[tuple[Puzzle, Focus | None]]) -> int:
    with db().writing():
        set_id = assignments.add(db(), group.id, str(title))
        assignments.add_items(db(), set_id, puzzles)
    return set_id


def _form(group: SchoolClass, assignment: Assignment | None = None) -> Response:
    return page(
        "teach/builder.html",
        group=group,
        assignment=assignment,
        operations=OPERATION_NAMES,
        themes=THEMES,
        most=MAX_ITEMS,
        has_weak_facts=bool(weakest(classes.fact_tallies(db(), group.id))),
    )


@pages.route("/classes/<id:class_id>/sets/new", methods=GET_POST)
def new_set(class_id: int) -> Response:
    group = own_class(class_id)
    with refusal_shown():
        if posted() and field("editor"):
            set_id = assignments.empty_draft(db(), class_id) or draft(group, _("Puzzle set"), [])
            return see_other(f"/teach/sets/{set_id}/editor")
        if posted():
            recipe, title = _recipe(group)
            return see_other(
                f"/teach/sets/{draft(group, title, build(recipe, Random(), site().packs(group.board)))}/edit"
            )
    return _form(group)


@pages.route("/sets/<id:set_id>/add", methods=GET_POST)
def add_puzzles(set_id: int) -> Response:
    assignment, group = own_set(set_id)
    with refusal_shown():
        if posted():
            taken = [item.puzzle for item in assignments.items(db(), set_id)]
            assignments.add_items(db(), set_id, build(_recipe(group)[0], Random(), site().packs(group.board), taken))
            return see_other(f"/teach/sets/{set_id}/edit")
    return _form(group, assignment)

"""Who needs what in a class, and practice on that in one click."""

from collections import Counter
from random import Random

from flask import abort
from werkzeug import Response

from trainer.learning.lessons import SLIPS
from trainer.school.assignment import State
from trainer.school.reports import weakest
from trainer.school.sets import Recipe, build
from trainer.store import assignments, classes, progress
from trainer.store.classes import SchoolClass
from trainer.store.learners import Learner
from trainer.sums.slips import Slip
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.web.pages import field, number, page, see_other
from trainer.web.site import db, site
from trainer.web.teach.access import own_class, own_set, present_pupils, teachers_blueprint
from trainer.web.teach.builder import draft, lesson_recipe, weakest_recipe
from trainer.web.teach.grid import Grid
from trainer.web.visitor import visitor

pages = teachers_blueprint("needs")
_SLIPS_SHOWN = 6
_SETS_SHOWN = 12
_WARM_UP = 5


def _slips(group: SchoolClass) -> list[tuple[str, int, list[Learner]]]:
    """Each slip, commonest first, with how often it was made lately and by whom."""
    by_pupil = [(pupil, progress.slips(db(), pupil.id)) for pupil in present_pupils(group)]
    total = sum((slips for _pupil, slips in by_pupil), Counter[str]())
    named = [(slip, count) for slip, count in total.most_common() if slip in SLIPS]
    return [(slip, count, [pupil for pupil, slips in by_pupil if slips[slip]]) for slip, count in named]


@pages.get("/classes/<id:class_id>/needs")
def needs(class_id: int) -> Response:
    group, now = own_class(class_id), visitor().now
    tallies = classes.fact_tallies(db(), class_id)
    sets = [
        one for one in assignments.of_class(db(), class_id) if one.state is State.GIVEN and (one.opens_at or 0) <= now
    ]
    return page(
        "teach/needs.html",
        group=group,
        levels={fact: tally.level for fact, tally in tallies.items()},
        weakest=[(fact, tallies[fact]) for fact in weakest(tallies)],
        slips=_slips(group)[:_SLIPS_SHOWN],
        grids=sorted(((one, Grid.of(one, group)) for one in sets[:_SETS_SHOWN]), key=lambda pair: not pair[1].stuck),
    )


def _remedy(group: SchoolClass) -> tuple[Recipe, Phrase, list[int] | None]:
    """What to practise, its title, and who should; None is the whole class."""
    if field("slip"):
        pupils = [pupil.id for slip, _count, pupils in _slips(group) if slip == field("slip") for pupil in pupils]
        return *lesson_recipe(SLIPS[Slip(field("slip"))][1] if pupils else abort(404)), pupils
    if not field("set"):
        return *weakest_recipe(group), None
    assignment, its_class = own_set(number("set"))
    if its_class != group:
        abort(404)
    grid = Grid.of(assignment, group)
    rows = grid.stuck if field("who") == "stuck" else grid.not_begun
    puzzles = [item.puzzle for item in grid.items if not item.removed]
    facts = tuple({fact: None for item in grid.items if item.focus for fact in item.focus.facts})
    level = max(1, min((puzzle.level for puzzle in puzzles), default=1) - 1)
    recipe = Recipe([p.kind for p in puzzles], level, _WARM_UP, facts, powers=any(p.needs_power for p in puzzles))
    return recipe, _("Warm-up: {title}", title=assignment.title[:80]), [row.learner_id for row in rows]


@pages.post("/classes/<id:class_id>/practice")
def assign_practice(class_id: int) -> Response:
    group = own_class(class_id)
    recipe, title, pupils = _remedy(group)
    if pupils == []:
        raise InputError(_("Nobody needs this any more."))
    puzzles = build(recipe, Random(), site().packs(group.board))
    with db().writing():
        set_id = draft(group, title, puzzles)
        assignments.choose_pupils(db(), set_id, pupils or [])
        assignments.change(db(), set_id, state=State.GIVEN, everyone=pupils is None, variants=True)
    news = _("A new set, “{title}”, has gone to the pupils below. Withdraw takes it back.", title=title)
    return see_other(f"/teach/sets/{set_id}", news)

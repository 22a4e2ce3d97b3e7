"""A puzzle on the big screen, with its solution a step at a time."""

from typing import Any

from flask import abort, request, url_for
from werkzeug import Response

from trainer.access.ownership import own_class, own_item
from trainer.actions.learn.dealing import ensure_daily_five
from trainer.learning.daily import daily_tier
from trainer.learning.path_progress import TIERS
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.assignments.sets import item_place, projected_puzzle
from trainer.queries.classes.classes import board_for_projector
from trainer.queries.live.rounds import homework_wall
from trainer.text.translation import Phrase, _
from trainer.web.helpers.reading import sent_number
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("projector")


def _projector_page(
    puzzle: Puzzle,
    following: str | None = None,
    way_out: str | None = None,
    label: Phrase | None = None,
    class_id: int | None = None,
    **class_answers: Any,
) -> Response:
    kind = kind_of(puzzle)
    steps = kind.worked(puzzle, {})
    return render_page(
        "assignments/projector.html",
        puzzle=puzzle,
        prompt=kind.ask(puzzle, {}),
        steps=steps,
        shown=min(sent_number("step") or 0, len(steps)),
        following=following,
        label=label,
        step_url=request.script_root + request.path + (f"?class={class_id}&step=" if class_id else "?step="),
        way_out=way_out or url_for("entrance.front"),
        **class_answers,
    )


@pages.get("/projector/<ticket>")
def by_ticket(ticket: str) -> Response:
    return _projector_page(projected_puzzle(current_visitor(), ticket))


@pages.get("/projector/daily/<id:number>")
def daily(number: int) -> Response:
    visitor, class_id = current_visitor(), sent_number("class")
    school_class = own_class(visitor, class_id) if class_id else None
    tier = daily_tier(TIERS[-1], school_class.tier, school_class.signs) if school_class else TIERS[-1]
    five = ensure_daily_five(visitor.db, visitor.today, board_for_projector(visitor, class_id), tier)
    if not 1 <= number <= len(five):
        abort(404)
    query: dict[str, Any] = {"class": class_id}
    following = url_for(".daily", number=number + 1, **query) if number < len(five) else None
    way_out = url_for("classes.show", class_id=class_id) if class_id else None
    label = _("Puzzle {n} of {total}", n=number, total=len(five))
    return _projector_page(five[number - 1], following, way_out, label, class_id)


@pages.get("/sets/<id:set_id>/projector/<id:item_id>")
def item(set_id: int, item_id: int) -> Response:
    visitor = current_visitor()
    shown, assignment, school_class = own_item(visitor, set_id, item_id)
    place = item_place(visitor, shown)
    following = url_for(".item", set_id=set_id, item_id=place.next_id) if place.next_id else None
    label = _("removed") if shown.removed else _("Puzzle {n} of {total}", n=place.number, total=place.total)
    if assignment.variants and shown.focus:
        label = _("{label}. A sample: each pupil has one of their own.", label=label)
    return _projector_page(
        shown.puzzle,
        following,
        url_for("results.show", set_id=set_id),
        label,
        wall=homework_wall(visitor.db, shown, school_class.id),
        school_class=school_class,
    )

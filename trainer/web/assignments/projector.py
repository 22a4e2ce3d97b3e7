"""A puzzle on the big screen, with its solution a step at a time."""

from typing import Any

from flask import abort, url_for
from werkzeug import Response

from trainer.access.ownership import own_class, own_item
from trainer.actions.learn.dealing import ensure_daily_five
from trainer.learning.daily import daily_tier
from trainer.learning.path_progress import EVERYTHING, TIERS
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.assignments.sets import item_place, projected_puzzle
from trainer.queries.classes.classes import board_for_projector
from trainer.queries.live.rounds import homework_wall
from trainer.text.translation import _
from trainer.web.assignments.projector_view import Surroundings, projector_view
from trainer.web.helpers.reading import sent_number
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("projector")


@pages.get("/projector/<ticket>")
def by_ticket(ticket: str) -> Response:
    puzzle = projected_puzzle(current_visitor(), ticket)
    return _projector_page(puzzle, Surroundings(exit_url=url_for("entrance.front")))


@pages.get("/projector/daily/<id:number>")
def daily(number: int) -> Response:
    visitor = current_visitor()
    class_id = sent_number("class")
    tier = TIERS[-1]
    exit_url = url_for("entrance.front")
    if class_id:
        school_class = own_class(visitor, class_id)
        tier = daily_tier(EVERYTHING, school_class.tier, school_class.signs)
        exit_url = url_for("classes.show", class_id=class_id)
    five = ensure_daily_five(visitor, visitor.today, board_for_projector(visitor, class_id), tier)
    if not 1 <= number <= len(five):
        abort(404)
    next_puzzle_url = None
    if number < len(five):
        query: dict[str, Any] = {"class": class_id}
        next_puzzle_url = url_for(".daily", number=number + 1, **query)
    surroundings = Surroundings(
        exit_url=exit_url,
        label=_("Puzzle {n} of {total}", n=number, total=len(five)),
        next_puzzle_url=next_puzzle_url,
        class_in_address=class_id,
    )
    return _projector_page(five[number - 1], surroundings)


@pages.get("/sets/<id:set_id>/projector/<id:item_id>")
def item(set_id: int, item_id: int) -> Response:
    visitor = current_visitor()
    set_item, assignment, school_class = own_item(visitor, set_id, item_id)
    place = item_place(visitor, set_item)
    next_puzzle_url = None
    if place.next_id:
        next_puzzle_url = url_for(".item", set_id=set_id, item_id=place.next_id)
    label = _("Puzzle {n} of {total}", n=place.number, total=place.total)
    if set_item.removed:
        label = _("removed")
    if assignment.variants and set_item.focus:
        label = _("{label}. A sample: each pupil has one of their own.", label=label)
    surroundings = Surroundings(
        exit_url=url_for("results.show", set_id=set_id),
        label=label,
        next_puzzle_url=next_puzzle_url,
        wall=homework_wall(visitor, set_item, school_class.id),
        school_class=school_class,
    )
    return _projector_page(set_item.puzzle, surroundings)


def _projector_page(puzzle: Puzzle, surroundings: Surroundings) -> Response:
    view = projector_view(puzzle, surroundings, sent_number("step") or 0)
    return render_page("assignments/projector.html", view=view)

"""A puzzle on the big screen, with its solution a step at a time."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_item
from trainer.actions.dealing import daily_context
from trainer.learning.daily import PUZZLES_A_DAY
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.sets import item_place, projected_puzzle
from trainer.web.helpers.reading import sent_number
from trainer.web.helpers.replies import render_page
from trainer.web.site import current_visitor
from trainer.web.teach.blueprint import teachers_blueprint

pages = teachers_blueprint("projector")


def _projector_page(puzzle: Puzzle, following: str | None = None, way_out: str | None = None) -> Response:
    kind = kind_of(puzzle)
    steps = kind.worked(puzzle, {})
    return render_page(
        "teach/projector.html",
        puzzle=puzzle,
        prompt=kind.ask(puzzle, {}),
        steps=steps,
        shown=min(sent_number("step") or 0, len(steps)),
        following=following,
        way_out=way_out or url_for("entrance.front"),
    )


@pages.get("/projector/<ticket>")
def by_ticket(ticket: str) -> Response:
    return _projector_page(projected_puzzle(current_visitor(), ticket))


@pages.get("/projector/daily/<id:number>")
def daily(number: int) -> Response:
    visitor = current_visitor()
    puzzle = daily_context(visitor, visitor.today, number).load_puzzle()
    return _projector_page(puzzle, url_for(".daily", number=number + 1) if number < PUZZLES_A_DAY else None)


@pages.get("/sets/<id:set_id>/projector/<id:item_id>")
def item(set_id: int, item_id: int) -> Response:
    visitor = current_visitor()
    shown, _assignment, _group = own_item(visitor, set_id, item_id)
    next_id = item_place(visitor, shown).next_id
    following = url_for(".item", set_id=set_id, item_id=next_id) if next_id else None
    return _projector_page(shown.puzzle, following, url_for("results.show", set_id=set_id))

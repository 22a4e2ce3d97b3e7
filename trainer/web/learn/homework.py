"""A pupil's assignments."""

from flask import Blueprint, abort
from werkzeug import Response

from trainer.school.assignment import Assignment
from trainer.store import assignments
from trainer.store.attempts import Source
from trainer.web.pages import GET_POST, page
from trainer.web.seat import Seat, sit
from trainer.web.site import db
from trainer.web.trail import Trail
from trainer.web.visitor import visitor

pages = Blueprint("homework", __name__)


def _trail(assignment_id: int, item_ids: list[int]) -> Trail:
    urls = {f"{assignment_id}/{item}": f"/homework/{assignment_id}/{item}" for item in item_ids}
    return Trail.of(Source.SET, f"{assignment_id}/", urls)


def due() -> list[tuple[Assignment, Trail]]:
    who = visitor()
    given = assignments.open_to(db(), who.learner, who.now) if who.learner and who.learner.class_id else []
    return [(one, _trail(one.id, assignments.item_ids(db(), one.id))) for one in given]


def _given(assignment_id: int) -> Assignment:
    """A withdrawn one too: an answer that is already on its way is still kept."""
    who = visitor()
    if not (who.learner and who.learner.class_id):
        abort(403)
    return assignments.given_to(db(), who.learner, assignment_id, who.now) or abort(404)


@pages.get("/homework/<id:assignment_id>")
def resume(assignment_id: int) -> Response:
    assignment, item_ids = _given(assignment_id), assignments.item_ids(db(), assignment_id)
    trail = _trail(assignment_id, item_ids)
    if trail.first_open and assignment.state == "given":
        return _page(assignment, item_ids[trail.first_open - 1], item_ids, trail)
    return page("learn/homework_done.html", assignment=assignment, trail=trail)


@pages.route("/homework/<id:assignment_id>/<id:item_id>", methods=GET_POST)
def puzzle(assignment_id: int, item_id: int) -> Response:
    return _page(_given(assignment_id), item_id, assignments.item_ids(db(), assignment_id))


def _page(assignment: Assignment, item_id: int, item_ids: list[int], trail: Trail | None = None) -> Response:
    who, item = visitor(), assignments.item(db(), assignment.id, item_id) or abort(404)
    seat = Seat(
        Source.SET,
        assignments.slot_of(item),
        f"/homework/{assignment.id}/{item_id}",
        lambda: assignments.puzzle_for(db(), assignment, item, who.learner_id, who.packs),
        assignment.limits,
    )
    sitting = sit(seat)
    return page(
        "learn/homework.html",
        sitting=sitting,
        assignment=assignment,
        place=item_ids.index(item_id) + 1 if item_id in item_ids else None,
        trail=trail or _trail(assignment.id, item_ids),
    )

"""Look-up and ownership in one step. What belongs to another teacher does not exist."""

from flask import Blueprint, abort
from werkzeug import Response

from trainer.school.assignment import Assignment, Item
from trainer.store import assignments, classes, learners
from trainer.store.classes import SchoolClass
from trainer.store.learners import Learner
from trainer.web.pages import is_htmx, page, see_other
from trainer.web.site import db
from trainer.web.visitor import visitor


def _teachers_only() -> Response | None:
    if visitor().teacher_id:
        return None
    if is_htmx():
        return see_other("/teach")
    response = page("teach/login.html")
    response.status_code = 403
    return response


def teachers_blueprint(name: str) -> Blueprint:
    blueprint = Blueprint(f"teach_{name}", __name__, url_prefix="/teach")
    blueprint.before_request(_teachers_only)
    return blueprint


def teacher_id() -> int:
    return visitor().teacher_id or abort(403)


def own_class(class_id: int | None) -> SchoolClass:
    found = classes.find(db(), class_id) if class_id else None
    return found if found and found.teacher_id == teacher_id() else abort(404)


def own_pupil(pupil_id: int | None) -> tuple[Learner, SchoolClass]:
    pupil = (pupil_id and learners.as_listed(db(), pupil_id)) or abort(404)
    return pupil, own_class(pupil.class_id)


def own_set(set_id: int | None) -> tuple[Assignment, SchoolClass]:
    assignment = (set_id and assignments.find(db(), set_id)) or abort(404)
    return assignment, own_class(assignment.class_id)


def own_item(set_id: int, item_id: int) -> tuple[Item, Assignment, SchoolClass]:
    assignment, group = own_set(set_id)
    return assignments.item(db(), set_id, item_id) or abort(404), assignment, group


def present_pupils(group: SchoolClass) -> list[Learner]:
    """Those who have not been archived one by one. An archived class still has its list."""
    gone = classes.archived_pupils(db(), group.id)
    return [pupil for pupil in learners.of_class(db(), group.id) if pupil.id not in gone]

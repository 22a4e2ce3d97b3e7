"""The last step of a launch. It is a link, since only that brings the browser's present login along."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.actions.lti import tickets
from trainer.queries.lti.courses import is_open_to_pupil
from trainer.web.helpers.reading import sent_text
from trainer.web.helpers.replies import see_other
from trainer.web.site import current_visitor

pages = Blueprint("lti_entry", __name__, url_prefix="/lti")


@pages.get("/enter")
def enter() -> Response:
    """Log in by a launch's ticket, and go to its assignment if there is one to open."""
    visitor = current_visitor()
    arrival, course = tickets.enter(visitor, sent_text("ticket"))
    if arrival.teacher_id and arrival.assignment_id:
        return see_other(url_for("tasks.show", task_id=arrival.assignment_id))
    if arrival.teacher_id:
        return see_other(url_for("classes.show", class_id=course.class_id))
    if arrival.assignment_id and is_open_to_pupil(visitor, arrival.assignment_id):
        return see_other(url_for("homework.resume", set_id=arrival.assignment_id))
    return see_other(url_for("home.home"))

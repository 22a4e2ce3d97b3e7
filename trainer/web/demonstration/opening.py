"""The buttons that open a demonstration class, and that look through one pupil's eyes in it."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.access.ownership import NotFound
from trainer.actions.demonstration.opening import look_through_eyes_of, open_demonstration
from trainer.actions.demonstration.sample_class import CLASS_ID
from trainer.web.helpers.replies import see_other
from trainer.web.setup.cookies import set_demonstration_cookie
from trainer.web.site import DEMONSTRATION_PATH, current_visitor, in_demonstration, real_root

pages = Blueprint("demonstration", __name__, url_prefix="/teach")


@pages.post("")
def begin() -> Response:
    """Make the visitor a demonstration class of her own, and take her to it."""
    path = open_demonstration(current_visitor())
    class_page = url_for("classes.show", class_id=CLASS_ID).removeprefix(real_root())
    response = see_other(real_root() + DEMONSTRATION_PATH + class_page)
    set_demonstration_cookie(response, path.name)
    return response


@pages.post("/pupils/<id:pupil_id>/eyes")
def look_through_eyes(pupil_id: int) -> Response:
    """Show the pupils' side as one simulated pupil sees it."""
    if not in_demonstration():
        raise NotFound
    look_through_eyes_of(current_visitor(), pupil_id)
    return see_other(url_for("home.home"))

"""Who needs what in a class, and practice on that in one click."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.actions.assignments.building import give_practice_on_slip, give_practice_on_weakest, give_warm_up
from trainer.queries.classes.needs import class_needs
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("needs")


@pages.get("/classes/<id:class_id>/needs")
def show(class_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    return render_page(
        "classes/needs.html",
        school_class=school_class,
        needs=class_needs(visitor, school_class),
        practice_url=url_for(".give_practice", class_id=class_id),
    )


@pages.post("/classes/<id:class_id>/practice")
def give_practice(class_id: int) -> Response:
    """Give practice on a slip, a warm-up for a set, or else practice on the class's weakest sums."""
    visitor = current_visitor()
    if sent_text("slip"):
        job_id = give_practice_on_slip(visitor, class_id, sent_text("slip"))
    elif sent_text("set"):
        to_stuck = sent_text("who") == "stuck"
        job_id = give_warm_up(visitor, class_id, sent_number("set"), to_stuck=to_stuck)
    else:
        job_id = give_practice_on_weakest(visitor, class_id)
    return reply_for(wait_for(job_id), back=url_for(".show", class_id=class_id))

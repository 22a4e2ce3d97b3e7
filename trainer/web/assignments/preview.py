"""Trying a set's puzzle as a pupil would."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_item
from trainer.learning.progress import AttemptLimits
from trainer.queries.assignments.preview import preview
from trainer.queries.assignments.sets import item_place
from trainer.web.assignments.unsaved import unsaved_form
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_action, sent_answer, sent_text
from trainer.web.helpers.replies import render_page
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("preview")


@pages.route("/sets/<id:set_id>/preview/<id:item_id>", methods=GET_AND_POST)
def show(set_id: int, item_id: int) -> Response:
    visitor = current_visitor()
    item, assignment, school_class = own_item(visitor, set_id, item_id)
    sent = (sent_action(), sent_answer()) if is_post() else None
    form = unsaved_form(set_id) if sent_text("unsaved") else None
    limits = AttemptLimits(form.tries.data, form.hints.data) if form else assignment.limits
    unsaved = "yes" if form else None
    view, state = preview(visitor, item, limits, sent_text("state"), sent)
    place = item_place(visitor, item)
    return render_page(
        "assignments/preview.html",
        view=view,
        url=url_for(".show", set_id=set_id, item_id=item_id, state=state, unsaved=unsaved),
        assignment=assignment,
        school_class=school_class,
        place=place,
        edit_url=url_for("sets.edit", set_id=set_id, unsaved=unsaved),
        following=url_for(".show", set_id=set_id, item_id=place.next_id, unsaved=unsaved) if place.next_id else None,
    )

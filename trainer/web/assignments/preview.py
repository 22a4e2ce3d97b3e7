"""Trying a set's puzzle as a pupil would."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_item
from trainer.learning.progress import AttemptLimits
from trainer.queries.assignments.preview import preview
from trainer.queries.assignments.sets import item_place
from trainer.text.translation import _
from trainer.web.assignments.unsaved import unsaved_form
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_action, sent_answer, sent_text
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.screen.puzzle import render_puzzle
from trainer.web.screen.setting import Link, Setting
from trainer.web.site import current_visitor

pages = teachers_blueprint("preview")


@pages.route("/sets/<id:set_id>/preview/<id:item_id>", methods=GET_AND_POST)
def show(set_id: int, item_id: int) -> Response:
    visitor = current_visitor()
    item, assignment, _school_class = own_item(visitor, set_id, item_id)
    sent = None
    if is_post():
        sent = (sent_action(), sent_answer())
    limits = assignment.limits
    unsaved = None
    if sent_text("unsaved") and (form := unsaved_form(set_id)):
        limits = AttemptLimits(form.tries.data, form.hints.data)
        unsaved = "yes"
    view, state = preview(visitor, item, limits, sent_text("state"), sent)
    place = item_place(visitor, item)
    back = Link(_("Back to the set"), url_for("sets.edit", set_id=set_id, unsaved=unsaved))
    onward = back
    skip = None
    if place.next_id:
        onward = Link(_("Next puzzle"), url_for(".show", set_id=set_id, item_id=place.next_id, unsaved=unsaved))
        if not view.progress.outcome:
            skip = onward
    setting = Setting(
        title=_("Try it as a pupil"),
        url=url_for(".show", set_id=set_id, item_id=item_id, state=state, unsaved=unsaved),
        leave_url=back.url,
        place=_("Preview, {done} of {total}. Nothing is saved.", done=place.number, total=place.total),
        remarks=[_("Nothing is saved")],
        onward=[onward],
    )
    return render_puzzle(view, setting, "assignments/preview.html", back=back, skip=skip)

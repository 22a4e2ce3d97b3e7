"""Giving a set, changing it, withdrawing it and using it again."""

import re

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_set
from trainer.actions.assignments import building, sets
from trainer.queries.assignments.sets import set_contents
from trainer.queries.classes.classes import own_classes
from trainer.school.assignment import State
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.assignments.forms import CopyForm, SetForm
from trainer.web.assignments.unsaved import forget_unsaved, hold_unsaved, unsaved_form
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import is_htmx, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("sets")
# The ways out of the form. A draft is saved on the way. A set that pupils have is changed only by Save.
_NEXT_PAGE = re.compile(r"add|worksheet|key|(preview|projector)/[0-9]+")


@pages.get("/sets/<id:set_id>/edit")
def edit(set_id: int) -> Response:
    return _edit_page(set_id, unsaved_form(set_id) if sent_text("unsaved") else None)


@pages.post("/sets/<id:set_id>/edit")
def save(set_id: int) -> Response:
    visitor, form, next_page = current_visitor(), SetForm.sent(), sent_text("then")
    assignment, school_class = own_set(visitor, set_id)
    results_url = url_for("results.show", set_id=set_id)
    next_url = f"{results_url}/{next_page}" if _NEXT_PAGE.fullmatch(next_page) else results_url
    try:
        settings = form.check().settings(school_class, visitor.now)
        if next_page and assignment.state is not State.DRAFT:
            stored = SetForm.of(assignment, set_contents(visitor, assignment).chosen, school_class.zone)
            changed = hold_unsaved(set_id, form, stored)
            if changed and "preview" not in next_page:
                return see_other(
                    next_url, _("Your changes are not saved, so they are not here. They wait under “Change or copy”.")
                )
            return see_other(f"{next_url}?unsaved=yes" if changed else next_url)
        give = not (sent_text("keep") or next_page)
        given, copies = building.save_and_share_set(visitor, set_id, settings, give, form.other_classes())
        for job_id in copies:
            wait_for(job_id)
    except InputError as refusal:
        return _edit_page(set_id, form, refusal)
    forget_unsaved()
    if next_page:
        return see_other(next_url)
    news = _("The set has been given.") if given else _("Saved.")
    if settings.due_at and settings.due_at < visitor.now and (given or settings.due_at != assignment.due_at):
        news = _("{news} Careful: its due time is in the past, so all work from now on will be marked late.", news=news)
    return see_other(results_url, news)


def _edit_page(set_id: int, form: SetForm | None = None, refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    assignment, school_class = own_set(visitor, set_id)
    contents = set_contents(visitor, assignment)
    form = form or SetForm.of(assignment, contents.chosen, school_class.zone)
    form.pupil.options = [(pupil.id, pupil.listed_name) for pupil in contents.pupils]
    form.offer(school_class, own_classes(visitor), visitor.now)
    copy_form = CopyForm()
    copy_form.school_class.options = [(one.id, one.name) for one in own_classes(visitor) if not one.archived]
    return render_page(
        "assignments/set.html",
        refusal,
        assignment=assignment,
        school_class=school_class,
        items=contents.items,
        removed=contents.removed,
        form=form,
        has_unsaved=unsaved_form(set_id) is not None,
        copy_form=copy_form,
    )


@pages.post("/sets/<id:set_id>/items/<id:item_id>")
def change_item(set_id: int, item_id: int) -> Response:
    visitor, edit_url = current_visitor(), url_for(".edit", set_id=set_id)
    match sent_text("action"):
        case "swap":
            job = wait_for(building.swap_item(visitor, set_id, item_id))
            if not job.finished:
                return reply_for(job, back=edit_url)
        case "put-back":
            sets.put_item_back(visitor, set_id, item_id)
        case "remove":
            sets.remove_item(visitor, set_id, item_id)
    # For htmx the list is swapped in place, so that terms half filled in beside it stay.
    return _edit_page(set_id) if is_htmx() else see_other(edit_url)


@pages.post("/sets/<id:set_id>/state")
def change_state(set_id: int) -> Response:
    drafts_class = sets.change_set_state(current_visitor(), set_id, sent_text("state"))
    if drafts_class:
        return see_other(url_for("classes.show", class_id=drafts_class))
    return see_other(url_for("results.show", set_id=set_id))


@pages.post("/sets/<id:set_id>/copy")
def copy(set_id: int) -> Response:
    job_id = building.copy_set(current_visitor(), set_id, CopyForm.sent().check().school_class.data)
    return reply_for(wait_for(job_id), back=url_for(".edit", set_id=set_id))

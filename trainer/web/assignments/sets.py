"""Giving a set, changing it, withdrawing it and using it again."""

import re

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_set
from trainer.actions.assignments import building, sets
from trainer.queries.assignments.sets import set_contents
from trainer.queries.classes.classes import own_classes
from trainer.queries.classes.groups import groups_of
from trainer.school.assignment import Assignment, SetSettings, State
from trainer.school.people import SchoolClass
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.web.assignments.forms import CopyForm, SetForm
from trainer.web.assignments.set_view import set_view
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
    if sent_text("unsaved"):
        return _edit_page(set_id, unsaved_form(set_id))
    return _edit_page(set_id)


@pages.post("/sets/<id:set_id>/edit")
def save(set_id: int) -> Response:
    visitor = current_visitor()
    form = SetForm.sent()
    next_page = sent_text("then")
    assignment, school_class = own_set(visitor, set_id)
    try:
        settings = form.check().settings(school_class, groups_of(visitor, school_class), visitor.now)
        if next_page and assignment.state is not State.DRAFT:
            return _leave_unsaved(assignment, school_class, form, next_page)
        give = not (sent_text("keep") or next_page)
        given, copying_jobs = building.save_and_share_set(visitor, set_id, settings, give, form.other_classes())
        for job_id in copying_jobs:
            wait_for(job_id)
    except InputError as refusal:
        return _edit_page(set_id, form, refusal)
    forget_unsaved()
    if next_page:
        return see_other(_next_url(set_id, next_page))
    return see_other(url_for("results.show", set_id=set_id), _saved_news(assignment, settings, given, visitor.now))


def _next_url(set_id: int, next_page: str) -> str:
    """Return the address of a way out of the form. One that is not known leads to the results."""
    results_url = url_for("results.show", set_id=set_id)
    if _NEXT_PAGE.fullmatch(next_page):
        return f"{results_url}/{next_page}"
    return results_url


def _leave_unsaved(assignment: Assignment, school_class: SchoolClass, form: SetForm, next_page: str) -> Response:
    """Go on from a given set's form without saving it, and hold any changes for the teacher's return."""
    chosen = set_contents(current_visitor(), assignment).chosen
    stored = SetForm.of(assignment, chosen, school_class.zone)
    has_changes = hold_unsaved(assignment.id, form, stored)
    next_url = _next_url(assignment.id, next_page)
    if not has_changes:
        return see_other(next_url)
    if "preview" in next_page:
        return see_other(f"{next_url}?unsaved=yes")
    return see_other(next_url, _("Your changes are not saved, so they are not here. They wait under “Change or copy”."))


def _saved_news(before: Assignment, settings: SetSettings, given: bool, now: float) -> Phrase:
    """Say that the set is saved or given, with a warning if pupils have just got a due time that has passed."""
    news = _("Saved.")
    if given:
        news = _("The set has been given.")
    due_has_passed = settings.due_at and settings.due_at < now
    due_is_new = given or settings.due_at != before.due_at
    if due_has_passed and due_is_new:
        return _("{news} Careful: its due time is in the past, so all work from now on will be marked late.", news=news)
    return news


def _edit_page(set_id: int, form: SetForm | None = None, refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    assignment, school_class = own_set(visitor, set_id)
    contents = set_contents(visitor, assignment)
    classes = own_classes(visitor)
    if form is None:
        form = SetForm.of(assignment, contents.chosen, school_class.zone)
    form.offer_pupils(contents.pupils, groups_of(visitor, school_class))
    form.offer(school_class, classes, visitor.now)
    copy_form = CopyForm()
    copy_form.school_class.options = [(other.id, other.name) for other in classes if not other.archived]
    view = set_view(assignment, school_class, contents)
    return render_page("assignments/set.html", refusal, view=view, form=form, copy_form=copy_form)


@pages.post("/sets/<id:set_id>/items/<id:item_id>")
def change_item(set_id: int, item_id: int) -> Response:
    visitor = current_visitor()
    edit_url = url_for(".edit", set_id=set_id)
    match sent_text("action"):
        case "swap":
            job = wait_for(building.swap_item(visitor, set_id, item_id))
            if not job.finished:
                return reply_for(job, back=edit_url)
        case "put-back":
            sets.put_item_back(visitor, set_id, item_id)
        case "remove":
            sets.remove_item(visitor, set_id, item_id)
    if is_htmx():
        # The list is swapped in place, so that settings half filled in beside it stay.
        return _edit_page(set_id)
    return see_other(edit_url)


@pages.post("/sets/<id:set_id>/state")
def change_state(set_id: int) -> Response:
    discarded_from = sets.change_set_state(current_visitor(), set_id, sent_text("state"))
    if discarded_from:
        return see_other(url_for("classes.show", class_id=discarded_from))
    return see_other(url_for("results.show", set_id=set_id))


@pages.post("/sets/<id:set_id>/copy")
def copy(set_id: int) -> Response:
    class_id = CopyForm.sent().check().school_class.data
    job_id = building.copy_set(current_visitor(), set_id, class_id)
    return reply_for(wait_for(job_id), back=url_for(".edit", set_id=set_id))

"""A set's results: the live grid, each attempt, and more time for a pupil."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_assignment, own_set
from trainer.actions.assignments.check_ups import draft_check_up_again, give_more_minutes
from trainer.actions.assignments.sets import give_more_time, reopen_work
from trainer.queries.assignments.grid import set_results
from trainer.queries.assignments.sets import work_in_set
from trainer.queries.watching import watch_set
from trainer.school.assignment import Assignment, AssignmentKind, State
from trainer.school.people import SchoolClass
from trainer.school.times import read_time
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.assignments.forms import MoreTimeForm
from trainer.web.assignments.results_view import results_view
from trainer.web.classes.pupils import work_page
from trainer.web.helpers.job_replies import reply_for, wait_for
from trainer.web.helpers.reading import is_htmx, sent_number, sent_text
from trainer.web.helpers.replies import render_page, see_other, unchanged
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("results")


@pages.get("/sets/<id:set_id>")
def show(set_id: int) -> Response:
    assignment, school_class = own_assignment(current_visitor(), set_id)
    if assignment.kind is not AssignmentKind.SET:
        return see_other(url_for("tasks.show", task_id=set_id))
    if assignment.state is State.DRAFT:
        return see_other(url_for("sets.edit", set_id=set_id))
    return _results_page(assignment, school_class, MoreTimeForm())


def _results_page(
    assignment: Assignment, school_class: SchoolClass, form: MoreTimeForm, refusal: InputError | None = None
) -> Response:
    visitor = current_visitor()
    watch = watch_set(visitor, assignment)
    if is_htmx() and sent_text("steps") == str(watch.seen):
        return unchanged()
    grid = set_results(visitor, assignment)
    form.pupil.options = [(row.learner_id, row.name) for row in grid.rows if row.expected]
    view = results_view(assignment, school_class, grid, watch, now=visitor.now, paused=bool(sent_text("paused")))
    if is_htmx():
        return render_page("assignments/grid.html", refusal, view=view)
    return render_page("assignments/results.html", refusal, view=view, form=form)


@pages.get("/sets/<id:set_id>/work/<id:work_id>")
def work(set_id: int, work_id: int) -> Response:
    visitor = current_visitor()
    assignment, school_class = own_set(visitor, set_id)
    pupils_work, pupil = work_in_set(visitor, assignment, work_id)
    reopen_url = None
    if pupils_work.progress.outcome:
        reopen_url = url_for(".reopen", set_id=set_id, work_id=work_id)
    results_url = url_for(".show", set_id=set_id)
    return work_page(pupils_work, pupil, school_class, results_url, assignment.title, reopen_url)


@pages.post("/sets/<id:set_id>/work/<id:work_id>/reopen")
def reopen(set_id: int, work_id: int) -> Response:
    reopen_work(current_visitor(), set_id, work_id)
    news = _("The pupil can try this puzzle again. Their earlier answers are kept, and their mark cannot fall.")
    return see_other(url_for(".work", set_id=set_id, work_id=work_id), news)


@pages.post("/sets/<id:set_id>/again")
def again(set_id: int) -> Response:
    job_id = draft_check_up_again(current_visitor(), set_id)
    return reply_for(wait_for(job_id), back=url_for(".show", set_id=set_id))


@pages.post("/sets/<id:set_id>/more-minutes")
def more_minutes(set_id: int) -> Response:
    give_more_minutes(current_visitor(), set_id, sent_number("pupil"), sent_number("minutes"))
    return see_other(url_for(".show", set_id=set_id), _("Saved."))


@pages.post("/sets/<id:set_id>/more-time")
def more_time(set_id: int) -> Response:
    visitor = current_visitor()
    form = MoreTimeForm.sent()
    assignment, school_class = own_set(visitor, set_id)
    try:
        form.check()
        due_at = read_time(form.due.data, school_class.zone)
        give_more_time(visitor, set_id, form.pupil.data, due_at)
    except InputError as refusal:
        return _results_page(assignment, school_class, form, refusal)
    return see_other(url_for(".show", set_id=set_id), _("Saved."))

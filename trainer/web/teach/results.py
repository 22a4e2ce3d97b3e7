"""An assignment's results: the live grid, each attempt, and more time for a pupil."""

from flask import abort
from werkzeug import Response

from trainer.school.assignment import Assignment, State
from trainer.school.times import read_time
from trainer.store import assignments, attempts, learners
from trainer.store.classes import SchoolClass
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.pages import field, is_htmx, number, page, refusal_shown, see_other
from trainer.web.site import db
from trainer.web.teach.access import own_pupil, own_set, teachers_blueprint
from trainer.web.teach.grid import Grid
from trainer.web.teach.showing import work_page

pages = teachers_blueprint("results")


@pages.get("/sets/<id:set_id>")
def results(set_id: int) -> Response:
    assignment, group = own_set(set_id)
    if assignment.state is State.DRAFT:
        return see_other(f"/teach/sets/{set_id}/edit")
    return _results_page(assignment, group)


def _results_page(assignment: Assignment, group: SchoolClass) -> Response:
    steps = assignments.steps_taken(db(), assignment.id)
    if is_htmx() and field("steps") == str(steps):
        return Response(status=204)
    return page(
        "teach/grid.html" if is_htmx() else "teach/results.html",
        assignment=assignment,
        group=group,
        grid=Grid.of(assignment, group),
        steps=steps,
        paused=bool(field("paused")),
    )


@pages.get("/sets/<id:set_id>/work/<id:work_id>")
def work(set_id: int, work_id: int) -> Response:
    (assignment, group), stored = own_set(set_id), attempts.work_by_id(db(), work_id)
    if stored is None or stored.source != attempts.Source.SET or not stored.slot.startswith(f"{set_id}/"):
        abort(404)
    pupil = learners.as_listed(db(), stored.learner_id) or abort(404)
    return work_page(stored, pupil, group, f"/teach/sets/{set_id}", assignment.title)


@pages.post("/sets/<id:set_id>/more-time")
def more_time(set_id: int) -> Response:
    (assignment, group), (pupil, pupils_class) = own_set(set_id), own_pupil(number("pupil"))
    if pupils_class != group:
        abort(404)
    with refusal_shown():
        due_at = read_time(field("due"), group.zone)
        if due_at and due_at <= (assignment.due_at or 0):
            raise InputError(_("Choose a time after the class's own due time."))
        assignments.give_more_time(db(), set_id, pupil.id, due_at)
        return see_other(f"/teach/sets/{set_id}", _("Saved."))
    return _results_page(assignment, group)

"""Giving path work, a game or a routine, and seeing how it goes."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_assignment, own_class
from trainer.actions.assignments.tasks import change_task, give_task
from trainer.queries.classes.classes import own_classes, pupils_of
from trainer.queries.classes.groups import groups_of
from trainer.school.assignment import Assignment, AssignmentKind
from trainer.school.people import SchoolClass
from trainer.school.times import field_time
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.assignments.task_view import task_view
from trainer.web.helpers.fields import read_name
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.markbook.forms import TaskForm, TaskSettingsForm
from trainer.web.site import current_visitor

pages = teachers_blueprint("tasks")


@pages.route("/classes/<id:class_id>/tasks/new", methods=GET_AND_POST)
def new(class_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    if not is_post():
        return _new_task_page(school_class, TaskForm(data={"task": sent_text("task") or "routine-practice"}))
    form = TaskForm.sent()
    try:
        title = ""
        if form.title.data.strip():
            title = read_name(form.title.data)
        class_ids = list(dict.fromkeys([class_id, *form.other_classes()]))
        chosen = form.chosen_pupils(groups_of(visitor, school_class))
        task_id = give_task(visitor, class_ids, form.chosen(), title, form.due_at(school_class, visitor.now), chosen)
    except InputError as refusal:
        return _new_task_page(school_class, form, refusal)
    return see_other(url_for(".show", task_id=task_id), _("It has been given."))


def _new_task_page(school_class: SchoolClass, form: TaskForm, refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    form.offer(school_class, own_classes(visitor), visitor.now)
    form.offer_pupils(pupils_of(visitor, school_class), groups_of(visitor, school_class))
    return render_page("assignments/task_new.html", refusal, school_class=school_class, form=form)


@pages.route("/tasks/<id:task_id>", methods=GET_AND_POST)
def show(task_id: int) -> Response:
    visitor = current_visitor()
    assignment, school_class = own_assignment(visitor, task_id)
    if assignment.kind is AssignmentKind.SET:
        return see_other(url_for("results.show", set_id=task_id))
    if not is_post():
        stored = {"title": assignment.title, "due": field_time(assignment.due_at, school_class.zone)}
        return _task_page(assignment, school_class, TaskSettingsForm(data=stored))
    form = TaskSettingsForm.sent()
    try:
        form.check()
        change_task(visitor, task_id, form.title.data, form.due_at(school_class, visitor.now))
    except InputError as refusal:
        return _task_page(assignment, school_class, form, refusal)
    return see_other(url_for(".show", task_id=task_id), _("Saved."))


def _task_page(
    assignment: Assignment, school_class: SchoolClass, form: TaskSettingsForm, refusal: InputError | None = None
) -> Response:
    visitor = current_visitor()
    form.offer(school_class, [], visitor.now)
    view = task_view(visitor, assignment, school_class)
    return render_page("assignments/task.html", refusal, view=view, form=form)

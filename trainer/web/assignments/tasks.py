"""Giving path work, a game or a routine, and seeing how it goes."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_assignment, own_class
from trainer.actions.assignments.tasks import change_task, give_task
from trainer.queries.classes.classes import own_classes, present_pupils
from trainer.queries.markbook.markbook import Markbook, columns_of
from trainer.school.assignment import AssignmentKind
from trainer.school.times import field_time
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.fields import read_name
from trainer.web.helpers.reading import GET_AND_POST, is_post
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.markbook.forms import TaskForm, TaskSettingsForm
from trainer.web.site import current_visitor

pages = teachers_blueprint("tasks")


@pages.route("/classes/<id:class_id>/tasks/new", methods=GET_AND_POST)
def new(class_id: int) -> Response:
    visitor, refusal = current_visitor(), None
    school_class, form = own_class(visitor, class_id), TaskForm.sent() if is_post() else TaskForm()
    if is_post():
        try:
            title = read_name(form.title.data) if form.title.data.strip() else ""
            class_ids = list(dict.fromkeys([class_id, *form.other_classes()]))
            given = give_task(visitor, class_ids, form.chosen(), title, form.due_at(school_class, visitor.now))
            return see_other(url_for(".show", task_id=given), _("It has been given."))
        except InputError as error:
            refusal = error
    form.offer(school_class, own_classes(visitor), visitor.now)
    return render_page("assignments/task_new.html", refusal, school_class=school_class, form=form)


@pages.route("/tasks/<id:task_id>", methods=GET_AND_POST)
def show(task_id: int) -> Response:
    visitor, refusal = current_visitor(), None
    assignment, school_class = own_assignment(visitor, task_id)
    if assignment.kind is AssignmentKind.SET:
        return see_other(url_for("results.show", set_id=task_id))
    form = TaskSettingsForm(data={"title": assignment.title, "due": field_time(assignment.due_at, school_class.zone)})
    if is_post():
        form = TaskSettingsForm.sent()
        try:
            change_task(visitor, task_id, form.check().title.data, form.due_at(school_class, visitor.now))
            return see_other(url_for(".show", task_id=task_id), _("Saved."))
        except InputError as error:
            refusal = error
    form.offer(school_class, [], visitor.now)
    book = Markbook(columns_of(visitor, school_class, assignment), present_pupils(visitor.db, school_class.id))
    return render_page(
        "assignments/task.html", refusal, school_class=school_class, assignment=assignment, book=book, form=form
    )

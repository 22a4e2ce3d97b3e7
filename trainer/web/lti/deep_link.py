"""Choosing or making the assignment for a link. It all happens in the platform's frame, on a signed ticket."""

from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.access.visitor import Visitor
from trainer.actions.assignments.building import give_lesson_set
from trainer.actions.assignments.tasks import give_task
from trainer.actions.lti.launching import Arrival, read_ticket
from trainer.learning import lessons
from trainer.lti.course import Course
from trainer.queries.lti.courses import link_message, linkable_assignment, linkable_assignments
from trainer.school.people import SchoolClass
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.fields import read_name
from trainer.web.helpers.job_replies import wait_for
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.lti.blueprint import framed_blueprint, framed_page, launch_url
from trainer.web.markbook.forms import TaskForm
from trainer.web.site import current_visitor, visit_without_cookie

pages = framed_blueprint("lti_deep_link")


def _as_its_teacher(ticket: str) -> tuple[Visitor, Arrival, Course]:
    arrival, course = read_ticket(current_visitor(), "lti-link", ticket)
    visit_without_cookie(arrival.nonce, arrival.teacher_id)
    return current_visitor(), arrival, course


def chooser_page(ticket: str, form: TaskForm | None = None, refusal: InputError | None = None) -> Response:
    visitor, _arrival, course = _as_its_teacher(ticket)
    school_class, form = own_class(visitor, course.class_id), form or TaskForm()
    form.offer(school_class, [], visitor.now)
    return framed_page(
        "lti/choose.html",
        422 if refusal else 200,
        refusal=refusal,
        ticket=ticket,
        form=form,
        school_class=school_class,
        lessons=lessons.course(),
        given=linkable_assignments(visitor, course),
    )


@pages.post("/choose")
def choose() -> Response:
    ticket, form = sent_text("ticket"), TaskForm.sent()
    visitor, arrival, course = _as_its_teacher(ticket)
    try:
        assignment_id = sent_number("assignment") or _make(visitor, own_class(visitor, course.class_id), form)
    except InputError as refusal:
        return chooser_page(ticket, form, refusal)
    assignment = linkable_assignment(visitor, course, assignment_id)
    message = link_message(visitor, course, assignment, arrival.return_data, launch_url())
    return framed_page("lti/return.html", url=arrival.return_url, message=message, assignment=assignment)


def _make(visitor: Visitor, school_class: SchoolClass, form: TaskForm) -> int:
    title = read_name(form.title.data) if form.title.data.strip() else ""
    kind, _dash, lesson = form.task.data.partition("-")
    if kind != "lesson":
        return give_task(visitor, [school_class.id], form.chosen(), title, form.due_at(school_class, visitor.now))
    job = wait_for(give_lesson_set(visitor, school_class.id, lesson, title, form.due_at(school_class, visitor.now)))
    if not job.finished:
        raise InputError(
            _("The puzzles are still being made. Open this again in a moment, and choose them from the list.")
        )
    return int(job.result)

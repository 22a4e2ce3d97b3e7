"""Choosing or making the assignment for a link. It all happens in the platform's frame, on a signed ticket."""

from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.access.visitor import Visitor
from trainer.actions.assignments.building import give_lesson_set
from trainer.actions.assignments.tasks import give_task
from trainer.actions.lti.tickets import CheckedTicket, read_choosing_ticket
from trainer.learning import lessons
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


def _act_as_its_teacher(ticket: str) -> CheckedTicket:
    """Check a ticket, and make its teacher the visitor for the rest of this request."""
    checked = read_choosing_ticket(current_visitor(), ticket)
    visit_without_cookie(checked.arrival.nonce, checked.arrival.teacher_id)
    return checked


def chooser_page(ticket: str, form: TaskForm | None = None, refusal: InputError | None = None) -> Response:
    """The page on which a ticket's teacher chooses what a new link opens."""
    course = _act_as_its_teacher(ticket).course
    visitor = current_visitor()
    school_class = own_class(visitor, course.class_id)
    if form is None:
        form = TaskForm()
    form.offer(school_class, [], visitor.now)
    status = 200
    if refusal:
        status = 422
    return framed_page(
        "lti/choose.html",
        status,
        refusal=refusal,
        ticket=ticket,
        form=form,
        school_class=school_class,
        lessons=lessons.course(),
        given=linkable_assignments(visitor, course),
    )


@pages.post("/choose")
def choose() -> Response:
    """Send the platform a link to the chosen assignment, giving it first if it is new."""
    ticket = sent_text("ticket")
    form = TaskForm.sent()
    arrival, course = _act_as_its_teacher(ticket)
    visitor = current_visitor()
    try:
        assignment_id = sent_number("assignment")
        if not assignment_id:
            assignment_id = _give_new(visitor, own_class(visitor, course.class_id), form)
    except InputError as refusal:
        return chooser_page(ticket, form, refusal)
    assignment = linkable_assignment(visitor, course, assignment_id)
    message = link_message(visitor, course, assignment, arrival.return_data, launch_url())
    return framed_page("lti/return.html", url=arrival.return_url, message=message, assignment=assignment)


def _give_new(visitor: Visitor, school_class: SchoolClass, form: TaskForm) -> int:
    """Give the class the task or the lesson's set that the form describes, and return its id."""
    title = ""
    if form.title.data.strip():
        title = read_name(form.title.data)
    kind, _dash, lesson = form.task.data.partition("-")
    if kind != "lesson":
        return give_task(visitor, [school_class.id], form.chosen(), title, form.due_at(school_class, visitor.now))
    job_id = give_lesson_set(visitor, school_class.id, lesson, title, form.due_at(school_class, visitor.now))
    job = wait_for(job_id)
    if not job.finished:
        raise InputError(
            _("The puzzles are still being made. Open this again in a moment, and choose them from the list.")
        )
    return int(job.result)

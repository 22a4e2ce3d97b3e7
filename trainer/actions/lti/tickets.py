"""The signed ticket that carries a checked launch to the site's own pages, and logging in by one."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.actions.accounts.merging import log_in_by_code
from trainer.actions.accounts.teachers import enter_as_teacher
from trainer.lti.course import Course
from trainer.lti.launch import used_launch
from trainer.school.people import Learner
from trainer.store.accounts import learners
from trainer.store.classes import classes
from trainer.store.lti import courses, platforms

# A course's page may stand open for a lesson before its button is pressed.
TICKET_SECONDS = 3600
# What a ticket is signed for. One for choosing a link logs nobody in.
_FOR_ENTRY = "lti-entry"
_FOR_CHOOSING = "lti-link"


@dataclass(frozen=True)
class Arrival:
    """Whom a checked launch is for, and where they are going. A page carries it, signed, as a ticket."""

    course_id: int
    teacher_id: int | None
    learner_id: int | None
    assignment_id: int | None
    at: float
    nonce: str
    # For deep linking: where the choice goes, and what the platform wants back with it.
    return_url: str
    return_data: Any


class CheckedTicket(NamedTuple):
    """What a valid ticket says, and the course that it names."""

    arrival: Arrival
    course: Course


def ticket_for(visitor: Visitor, arrival: Arrival) -> str:
    """Sign an arrival, as a ticket for choosing a link if the platform has asked for one, or else for logging in."""
    if arrival.return_url:
        return visitor.signer.sign(_FOR_CHOOSING, asdict(arrival))
    return visitor.signer.sign(_FOR_ENTRY, asdict(arrival))


def read_choosing_ticket(visitor: Visitor, ticket: str) -> CheckedTicket:
    """Read a ticket for choosing what a link opens. One that is forged or too old is refused."""
    return _read_ticket(visitor, _FOR_CHOOSING, ticket)


def _read_ticket(visitor: Visitor, purpose: str, ticket: str) -> CheckedTicket:
    values = visitor.signer.read(purpose, ticket)
    if not values:
        raise used_launch()
    arrival = Arrival(**values)
    course = courses.find(visitor.db, arrival.course_id)
    if course is None or abs(visitor.now - arrival.at) > TICKET_SECONDS:
        raise used_launch()
    return CheckedTicket(arrival, course)


def enter(visitor: Visitor, ticket: str) -> CheckedTicket:
    """Log the browser in. A ticket works once, and after that only for a browser that is still logged in by it."""
    db = visitor.db
    checked = _read_ticket(visitor, _FOR_ENTRY, ticket)
    arrival = checked.arrival
    pupil = None
    if arrival.learner_id:
        pupil = learners.by_id(db, arrival.learner_id)
    is_logged_in = _is_logged_in(visitor, arrival, pupil)
    with db.writing():
        is_first_use = platforms.use_once(db, f"entry {arrival.nonce}", visitor.now, arrival.at + TICKET_SECONDS)
        if not is_first_use:
            if not is_logged_in:
                raise used_launch()
            return checked
        # A pupil keeps a login that is already hers, unless a teacher shares it.
        if pupil and is_logged_in and not visitor.teacher_id:
            return checked
        if pupil:
            log_in_by_code(visitor, pupil, bring_guest=False)
        elif arrival.teacher_id in classes.teacher_ids(db, checked.course.class_id):
            enter_as_teacher(visitor, or_404(arrival.teacher_id))
        else:
            raise used_launch()
    visitor.read_login()
    return checked


def _is_logged_in(visitor: Visitor, arrival: Arrival, pupil: Learner | None) -> bool:
    """Whether this browser is logged in already as the person whom the ticket is for."""
    if pupil:
        return pupil.account_id == visitor.learner_id
    return arrival.teacher_id is not None and arrival.teacher_id == visitor.teacher_id

"""A launch, from the platform's first request to a logged-in browser."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from itertools import count
from typing import Any

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.actions.accounts.merging import log_in_by_code
from trainer.actions.accounts.teachers import enter_as_teacher
from trainer.actions.lti.members import pupil_for, update_list
from trainer.lti.course import Course
from trainer.lti.launch import Launch, Role, authorisation_url, read_launch, used_launch
from trainer.lti.platform import Platform
from trainer.queries.lti.courses import person_hash
from trainer.school.assignment import State
from trainer.store.accounts import learners, teachers
from trainer.store.assignments import assignments
from trainer.store.classes import classes
from trainer.store.connection import Db
from trainer.store.lti import courses, mark_queue, platforms
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

STATE_SECONDS = 600
# A course's page may stand open for a lesson before its button is pressed.
TICKET_SECONDS = 3600


@dataclass(frozen=True)
class Arrival:
    """Whom a checked launch is for, and where they are going. A page carries it, signed, as a ticket."""

    course_id: int
    teacher_id: int | None
    learner_id: int | None
    assignment_id: int | None
    at: float
    nonce: str
    return_url: str
    return_data: Any


def _deployments(db: Db, issuer: str, client_id: str) -> list[Platform]:
    own = [one for one in platforms.registered(db) if one.issuer == issuer and client_id in ("", one.client_id)]
    if not own:
        raise InputError(
            _("This platform is not registered here: {name}. Its administrator can add it.", name=excerpt(issuer, 100))
        )
    return own


def begin_launch(visitor: Visitor, sent: Mapping[str, str], launch_url: str) -> tuple[str, str]:
    """Returns the platform's address to go to, and the launch's nonce. Nothing is stored."""
    own = _deployments(visitor.db, sent.get("iss", ""), sent.get("client_id", ""))
    platform = next((one for one in own if one.deployment == sent.get("lti_deployment_id")), own[0])
    nonce = secrets.token_urlsafe(24)
    state = visitor.signer.sign("lti-state", [platform.issuer, platform.client_id, nonce, visitor.now])
    hints = {name: sent[name] for name in ("login_hint", "lti_message_hint") if name in sent}
    return authorisation_url(platform, hints, launch_url, state, nonce), nonce


def accept_launch(visitor: Visitor, state: str, token: str) -> tuple[Launch, Arrival]:
    db, now = visitor.db, visitor.now
    issuer, client_id, nonce, begun_at = visitor.signer.read("lti-state", state) or ("", "", "", 0)
    if abs(now - begun_at) > STATE_SECONDS:
        raise used_launch()
    launch = read_launch(_deployments(db, issuer, client_id), token, nonce, now)
    if not platforms.use_once(db, nonce, now, begun_at + STATE_SECONDS):
        raise used_launch()
    is_teacher = launch.member.role is Role.TEACHER
    if not is_teacher and (launch.return_url or launch.member.role is Role.OTHER):
        raise InputError(_("Your role in this course does not open this page."))
    with db.writing():
        teacher = _teacher_for(visitor, launch) if is_teacher else None
        course = _course_for(visitor, launch, teacher)
        pupil = None if is_teacher else pupil_for(db, visitor.signer, course, launch.member, now)
        assignment_id = _note_link(db, course, launch) if launch.link_id else None
    if is_teacher:
        update_list(db, visitor.signer, course, now)
    return launch, Arrival(course.id, teacher, pupil, assignment_id, now, nonce, launch.return_url, launch.return_data)


def _teacher_for(visitor: Visitor, launch: Launch) -> int:
    db, person = visitor.db, person_hash(visitor.signer, launch.platform.id, launch.member.subject)
    teacher = platforms.teacher_of(db, launch.platform.id, person)
    if teacher is None:
        username = _unused(launch.member.name or "teacher", lambda name: teachers.id_of(db, name))
        teacher = teachers.add(db, username, teachers.NO_PASSWORD, visitor.now)
        platforms.save_teacher(db, launch.platform.id, person, teacher)
    return teacher


def _unused(name: str, is_taken: Callable[[str], object]) -> str:
    return next(one for one in (f"{name[:90]} ({n})" if n > 1 else name for n in count(1)) if not is_taken(one))


def _course_for(visitor: Visitor, launch: Launch, teacher: int | None) -> Course:
    db = visitor.db
    course = courses.of_context(db, launch.platform.id, launch.context_id)
    if course is None and teacher:
        title = launch.context_title or str(_("Course"))
        class_id = classes.add(db, teacher, _unused(title, lambda name: classes.named(db, teacher, name)), visitor.zone)
        course = courses.find(db, courses.add(db, launch.platform.id, launch.context_id, class_id, title))
    if course is None:
        raise InputError(_("Your teacher has to open this link once before you can."))
    if teacher:
        classes.set_teachers(db, course.class_id, [*classes.teacher_ids(db, course.class_id), teacher])
    courses.change(db, course.id, members_url=launch.members_url or course.members_url)
    return or_404(courses.find(db, course.id))


def _note_link(db: Db, course: Course, launch: Launch) -> int | None:
    """Returns its assignment. A copied course's links still name the old class's, which do not count."""
    link = courses.add_link(db, course.id, launch.link_id)
    assignment_id = link.assignment_id
    if launch.assignment != link.wished:
        given = (one for one in assignments.of_class(db, course.class_id) if one.state is not State.DRAFT)
        assignment_id = next((one.id for one in given if str(one.id) == launch.assignment), assignment_id)
    line_item_url = launch.line_item_url or link.line_item_url
    if line_item_url != link.line_item_url:
        mark_queue.send_again(db, link.id)
    courses.change_link(
        db,
        link.id,
        title=launch.link_title,
        wished=launch.assignment,
        assignment_id=assignment_id,
        line_item_url=line_item_url,
        line_items_url=launch.line_items_url or link.line_items_url,
    )
    return assignment_id


def ticket_for(visitor: Visitor, arrival: Arrival) -> str:
    return visitor.signer.sign("lti-link" if arrival.return_url else "lti-entry", asdict(arrival))


def read_ticket(visitor: Visitor, purpose: str, ticket: str) -> tuple[Arrival, Course]:
    values = visitor.signer.read(purpose, ticket)
    course = courses.find(visitor.db, values["course_id"]) if values else None
    if course is None or abs(visitor.now - values["at"]) > TICKET_SECONDS:
        raise used_launch()
    return Arrival(**values), course


def enter(visitor: Visitor, ticket: str) -> tuple[Arrival, Course]:
    """Logs the browser in. A ticket works once, and after that only for a browser that is still logged in by it."""
    db, (arrival, course) = visitor.db, read_ticket(visitor, "lti-entry", ticket)
    pupil = learners.by_id(db, arrival.learner_id) if arrival.learner_id else None
    is_in = pupil.account_id == visitor.learner_id if pupil else visitor.teacher_id == arrival.teacher_id is not None
    with db.writing():
        is_new = platforms.use_once(db, f"entry {arrival.nonce}", visitor.now, arrival.at + TICKET_SECONDS)
        if is_in and (not is_new or (pupil and not visitor.teacher_id)):
            return arrival, course
        if is_new and pupil:
            log_in_by_code(visitor, pupil, bring_guest=False)
        elif is_new and arrival.teacher_id in classes.teacher_ids(db, course.class_id):
            enter_as_teacher(visitor, or_404(arrival.teacher_id))
        else:
            raise used_launch()
    visitor.read_login()
    return arrival, course

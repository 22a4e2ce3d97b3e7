"""A launch, from the platform's first request to knowing whose it is."""

import secrets
from collections.abc import Callable, Mapping
from typing import NamedTuple

from trainer.access.ownership import account_in_use, or_404
from trainer.access.visitor import Visitor
from trainer.actions.lti.members import is_teacher, pupil_for, teacher_id_of, update_list
from trainer.actions.lti.tickets import Arrival
from trainer.lti.course import Course, Link
from trainer.lti.launch import Launch, Role, authorisation_url, read_launch, used_launch
from trainer.lti.platform import Platform
from trainer.queries.lti.courses import person_hash
from trainer.school.assignment import State
from trainer.store.accounts import teachers
from trainer.store.assignments import assignments
from trainer.store.classes import classes
from trainer.store.connection import Db
from trainer.store.lti import courses, mark_queue, platforms
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

STATE_SECONDS = 600
# A longer name is cut, to leave room for a number after it.
_LONGEST_BEFORE_NUMBER = 90


class NobodyToLogIn(InputError):
    """A launch was sound, and was made only to try the connection."""


class BegunLaunch(NamedTuple):
    """The platform's address to send the browser to, and the nonce that its answer must hold."""

    url: str
    nonce: str


class AcceptedLaunch(NamedTuple):
    """What the platform said, and whom that means here."""

    launch: Launch
    arrival: Arrival


def _deployments(db: Db, issuer: str, client_id: str) -> list[Platform]:
    """An issuer's registered deployments: those of one client id, or with none given all of them."""
    deployments = [platform for platform in platforms.registered(db) if platform.issuer == issuer]
    if client_id:
        deployments = [platform for platform in deployments if platform.client_id == client_id]
    if not deployments:
        raise InputError(
            _("This platform is not registered here: {name}. Its administrator can add it.", name=excerpt(issuer, 100))
        )
    return deployments


def _platform_asking(db: Db, sent: Mapping[str, str]) -> Platform:
    """The deployment that a platform's first request names, or else the first that it could be from."""
    deployments = _deployments(db, sent.get("iss", ""), sent.get("client_id", ""))
    for platform in deployments:
        if platform.deployment == sent.get("lti_deployment_id"):
            return platform
    return deployments[0]


def begin_launch(visitor: Visitor, sent: Mapping[str, str], launch_url: str) -> BegunLaunch:
    """Answer a platform's first request. Nothing is stored: the signed state carries what the next step needs."""
    platform = _platform_asking(visitor.db, sent)
    nonce = secrets.token_urlsafe(24)
    state = visitor.signer.sign("lti-state", [platform.issuer, platform.client_id, nonce, visitor.now])
    hints = {name: sent[name] for name in ("login_hint", "lti_message_hint") if name in sent}
    url = authorisation_url(platform, hints, launch_url, state, nonce)
    return BegunLaunch(url, nonce)


def accept_launch(visitor: Visitor, state: str, token: str) -> AcceptedLaunch:
    """Check a launch, and find or make its teacher or pupil, its course and its link. Nobody is logged in yet."""
    db = visitor.db
    now = visitor.now
    issuer, client_id, nonce, begun_at = visitor.signer.read("lti-state", state) or ("", "", "", 0)
    if abs(now - begun_at) > STATE_SECONDS:
        raise used_launch()
    launch = read_launch(_deployments(db, issuer, client_id), token, nonce, now)
    if not platforms.use_once(db, nonce, now, begun_at + STATE_SECONDS):
        raise used_launch()
    _check_role(launch)

    teacher_id = None
    learner_id = None
    assignment_id = None
    with db.writing():
        if launch.member.role is Role.TEACHER:
            teacher_id = _teacher_for(visitor, launch)
        course = _course_for(visitor, launch, teacher_id)
        if launch.member.role is Role.PUPIL and is_teacher(db, visitor.signer, course, launch.member):
            teacher_id = _teacher_in_a_learners_role(visitor, launch, course)
        elif launch.member.role is Role.PUPIL:
            learner_id = pupil_for(db, visitor.signer, course, launch.member, now)
        if launch.link_id:
            assignment_id = _note_link(db, course, launch)
    if teacher_id:
        update_list(db, visitor.signer, course, now)
    arrival = Arrival(
        course_id=course.id,
        teacher_id=teacher_id,
        learner_id=learner_id,
        assignment_id=assignment_id,
        at=now,
        nonce=nonce,
        return_url=launch.return_url,
        return_data=launch.return_data,
    )
    return AcceptedLaunch(launch, arrival)


def _check_role(launch: Launch) -> None:
    """A teacher may make any launch, and a pupil may only open a link."""
    if launch.member.role is Role.TEACHER:
        return
    if launch.member.role is Role.ADMINISTRATOR:
        raise NobodyToLogIn(_("The connection works. To make the course's class, one of its teachers opens this link."))
    if launch.member.role is Role.TEST_PUPIL:
        raise NobodyToLogIn(
            _("The connection works. A pupil would begin here. The test student is left out of the class.")
        )
    if launch.member.role is Role.OTHER or launch.return_url:
        raise InputError(_("Your role in this course does not open this page."))


def _teacher_in_a_learners_role(visitor: Visitor, launch: Launch, course: Course) -> int:
    """The id of a teacher who is launched as a learner, as by Moodle's “Switch role”. That gives her no new class."""
    teacher_id = or_404(teacher_id_of(visitor.db, visitor.signer, launch.platform.id, launch.member))
    if teacher_id not in classes.teacher_ids(visitor.db, course.class_id):
        raise InputError(_("You are a teacher on this site, and cannot be a pupil too. Open this link as a teacher."))
    account_in_use(visitor.db, teacher_id)
    return teacher_id


def _teacher_for(visitor: Visitor, launch: Launch) -> int:
    """The id of the launching teacher's account. Her first launch makes one, with no password."""
    db = visitor.db
    teacher_id = teacher_id_of(db, visitor.signer, launch.platform.id, launch.member)
    if teacher_id is None:
        username = _unused_name(launch.member.name or "teacher", lambda name: teachers.id_of(db, name))
        teacher_id = teachers.add(db, username, teachers.NO_PASSWORD, visitor.now)
        person = person_hash(visitor.signer, launch.platform.id, launch.member.subject)
        platforms.save_teacher(db, launch.platform.id, person, teacher_id)
    account_in_use(db, teacher_id)
    return teacher_id


def _unused_name(wanted: str, is_taken: Callable[[str], object]) -> str:
    """The wanted name, or if that is taken the first free one of “name (2)”, “name (3)” and so on."""
    name = wanted
    number = 1
    while is_taken(name):
        number += 1
        name = f"{wanted[:_LONGEST_BEFORE_NUMBER]} ({number})"
    return name


def _course_for(visitor: Visitor, launch: Launch, teacher_id: int | None) -> Course:
    """The launch's course. A teacher's launch makes it if it is new, and makes her one of its class's teachers."""
    db = visitor.db
    course = courses.of_context(db, launch.platform.id, launch.context_id)
    if course is None:
        if not teacher_id:
            raise InputError(_("Your teacher has to open this link once before you can."))
        course = _add_course(visitor, launch, teacher_id)
    if teacher_id:
        teacher_ids = classes.teacher_ids(db, course.class_id)
        classes.set_teachers(db, course.class_id, [*teacher_ids, teacher_id])
    courses.change(db, course.id, members_url=launch.members_url or course.members_url)
    return or_404(courses.find(db, course.id))


def _add_course(visitor: Visitor, launch: Launch, teacher_id: int) -> Course:
    db = visitor.db
    title = launch.context_title or str(_("Course"))
    class_name = _unused_name(title, lambda name: classes.named(db, teacher_id, name))
    class_id = classes.add(db, teacher_id, class_name, visitor.zone)
    course_id = courses.add(db, launch.platform.id, launch.context_id, class_id, title)
    return or_404(courses.find(db, course_id))


def _note_link(db: Db, course: Course, launch: Launch) -> int | None:
    """Store what a launch says of its link, and return the id of the assignment that the link opens."""
    link = courses.add_link(db, course.id, launch.link_id)
    assignment_id = _assignment_for(db, course, link, launch.assignment)
    line_item_url = launch.line_item_url or link.line_item_url
    if line_item_url != link.line_item_url:
        mark_queue.send_again(db, link.id)
    line_items_url = launch.line_items_url
    if line_items_url is None:
        line_items_url = link.line_items_url
    courses.change_link(
        db,
        link.id,
        title=launch.link_title,
        wished=launch.assignment,
        assignment_id=assignment_id,
        line_item_url=line_item_url,
        line_items_url=line_items_url,
    )
    return assignment_id


def _assignment_for(db: Db, course: Course, link: Link, named: str) -> int | None:
    """The assignment that a link has newly named, or else the one that it opened before.

    A copied course's links still name the old class's assignments, which do not count.
    """
    if named != link.wished:
        for assignment in assignments.of_class(db, course.class_id):
            if assignment.state is not State.DRAFT and str(assignment.id) == named:
                return assignment.id
    return link.assignment_id

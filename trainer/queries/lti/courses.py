"""A class's course on a learning platform, and what can be linked to it."""

from dataclasses import dataclass
from typing import Any

from trainer.access.ownership import NotFound, or_404, own_class, teacher_id
from trainer.access.signing import Signer
from trainer.access.visitor import Visitor
from trainer.lti.course import Course, CourseMember, Link
from trainer.lti.keys import public_jwk
from trainer.lti.services import deep_link_reply
from trainer.queries.classes.classes import own_classes
from trainer.school.assignment import Assignment, State
from trainer.school.people import Learner, SchoolClass
from trainer.store.accounts import learners, teachers
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.store.lti import courses, mark_queue, platforms
from trainer.store.lti.mark_queue import QueuedMark


def person_hash(signer: Signer, platform_id: int, subject: str) -> str:
    """A keyed hash that stands for a platform's person, where their id there must not be kept."""
    return signer.keyed_hash("lti-person", platform_id, subject)


def public_keys(visitor: Visitor) -> list[dict[str, Any]]:
    """The keys by which a platform checks the site's signature. There are none until a platform is registered."""
    key = platforms.private_key(visitor.db)
    if not key:
        return []
    return [public_jwk(key)]


def own_course(visitor: Visitor, class_id: int) -> Course:
    """The course of one of the teacher's own classes. It is not found if the class has none."""
    school_class = own_class(visitor, class_id)
    return or_404(courses.of_class(visitor.db, school_class.id))


def erased_members(visitor: Visitor, course: Course) -> set[str]:
    """The hashes of the people who were erased from a course, and are being kept out."""
    members = courses.members(visitor.db, course.id)
    present = {person_hash(visitor.signer, course.platform_id, member.subject) for member in members}
    return courses.seen(visitor.db, course.id) - present


def classes_for_course(visitor: Visitor, course: Course) -> list[SchoolClass]:
    """The teacher's classes that a course could use instead of its own. None, once its own has been given anything."""
    own_assignments = assignments.of_class(visitor.db, course.class_id)
    if any(assignment.state is not State.DRAFT for assignment in own_assignments):
        return []
    taken_ids = courses.class_ids(visitor.db)
    return [other for other in own_classes(visitor) if not other.archived and other.id not in taken_ids]


def linkable_assignments(visitor: Visitor, course: Course) -> list[Assignment]:
    """The assignments that a course's link may open: those that its class has been given, and that are not closed."""
    own_assignments = assignments.of_class(visitor.db, course.class_id)
    given = [assignment for assignment in own_assignments if assignment.state is State.GIVEN]
    return [assignment for assignment in given if not assignment.closed_at]


def linkable_assignment(visitor: Visitor, course: Course, assignment_id: int | None) -> Assignment:
    """The assignment with this id. It is not found unless a link in the course may open it."""
    for assignment in linkable_assignments(visitor, course):
        if assignment.id == assignment_id:
            return assignment
    raise NotFound


def link_message(visitor: Visitor, course: Course, assignment: Assignment, data: Any, launch_url: str) -> str:
    """The signed message that asks the platform for a link to an assignment. `data` is what it wants back."""
    return deep_link_reply(
        platform=or_404(platforms.find(visitor.db, course.platform_id)),
        private_key=platforms.private_key(visitor.db),
        now=visitor.now,
        data=data,
        launch_url=launch_url,
        title=assignment.title,
        assignment_id=assignment.id,
    )


def is_open_to_pupil(visitor: Visitor, assignment_id: int) -> bool:
    """Whether the pupil who is logged in has been given this assignment."""
    if visitor.learner is None:
        return False
    return bool(assignments.given_to(visitor.db, visitor.learner, assignment_id, visitor.now))


def are_two_on_a_platform(visitor: Visitor, first: Learner, second: Learner) -> bool:
    """Whether each of two learners has a login of their own from a platform."""
    db = visitor.db
    return all(courses.has_member_for(db, learners.with_merged(db, pupil.id)) for pupil in (first, second))


@dataclass(frozen=True)
class CardMatch:
    """A member of a course, and a pupil with a card who may be the same child."""

    member: CourseMember
    card: Learner


@dataclass(frozen=True)
class UnsentMark:
    """A mark that the platform does not have yet, with whose it is and what it is for."""

    mark: QueuedMark
    pupil: Learner | None
    assignment: Assignment | None


@dataclass(frozen=True)
class CourseStatus:
    """How a class stands with its course, as its teacher sees it."""

    course: Course
    matches: list[CardMatch]
    # In the course, but moved to another class or archived by hand.
    absent: list[Learner]
    links: list[Link]
    unsent: list[UnsentMark]
    sent_count: int
    erased_count: int
    # Whether this teacher can also log in without the platform.
    has_password: bool

    @property
    def match_count(self) -> int:
        """How many pupils wait for the teacher to say who they are."""
        return len(self.matches)

    @property
    def failed_count(self) -> int:
        """How many marks were sent and did not arrive."""
        return sum(unsent.mark.fault is not None for unsent in self.unsent)

    @property
    def needs_teacher(self) -> bool:
        """Whether there is a question to answer, or a failure to look at."""
        return bool(self.matches or self.failed_count or self.course.fault)


def course_status(visitor: Visitor, class_id: int) -> CourseStatus | None:
    """How a class stands with its course, or None if it has no course. The caller checks whose class it is."""
    db = visitor.db
    course = courses.of_class(db, class_id)
    if course is None:
        return None
    members = courses.members(db, course.id)
    links = courses.links(db, course.id)
    pupils = _pupils_by_member(db, members)
    return CourseStatus(
        course=course,
        matches=_card_matches(db, members),
        absent=[pupil for pupil in pupils.values() if pupil.class_id != class_id or pupil.archived],
        links=links,
        unsent=_unsent_marks(db, course, links, pupils),
        sent_count=mark_queue.count_sent(db, course.id),
        erased_count=len(erased_members(visitor, course)),
        has_password=teachers.has_password(db, teacher_id(visitor)),
    )


def pupil_of_member(db: Db, member: CourseMember) -> Learner | None:
    """The learner who holds a member's work. None while the member has only an unconfirmed match."""
    if not member.learner_id:
        return None
    return learners.account_of(db, member.learner_id)


def _pupils_by_member(db: Db, members: list[CourseMember]) -> dict[int, Learner]:
    pupils = {}
    for member in members:
        if member.has_left:
            continue
        if pupil := pupil_of_member(db, member):
            pupils[member.id] = pupil
    return pupils


def _card_matches(db: Db, members: list[CourseMember]) -> list[CardMatch]:
    matches = []
    for member in members:
        if not member.match_id:
            continue
        if card := learners.account_of(db, member.match_id):
            matches.append(CardMatch(member, card))
    return matches


def _unsent_marks(db: Db, course: Course, links: list[Link], pupils: dict[int, Learner]) -> list[UnsentMark]:
    waiting = mark_queue.waiting(db, course.id)
    if not waiting:
        return []
    by_link = {link.id: assignments.find(db, link.assignment_id) for link in links if link.assignment_id}
    return [UnsentMark(mark, pupils.get(mark.member_id), by_link.get(mark.link_id)) for mark in waiting]

"""A class's course on a learning platform, as its teacher sees it."""

from dataclasses import dataclass
from typing import Any

from trainer.access.ownership import or_404, own_class, teacher_id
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
    return signer.keyed_hash("lti-person", platform_id, subject)


def public_keys(db: Db) -> list[dict[str, Any]]:
    key = platforms.private_key(db)
    return [public_jwk(key)] if key else []


def own_course(visitor: Visitor, class_id: int) -> Course:
    return or_404(courses.of_class(visitor.db, own_class(visitor, class_id).id))


def erased_members(visitor: Visitor, course: Course) -> set[str]:
    present = (one.subject for one in courses.members(visitor.db, course.id))
    return courses.seen(visitor.db, course.id) - {
        person_hash(visitor.signer, course.platform_id, one) for one in present
    }


def classes_for_course(visitor: Visitor, course: Course) -> list[SchoolClass]:
    """Those that the course could use instead, which it can until its own has been given something."""
    if any(one.state is not State.DRAFT for one in assignments.of_class(visitor.db, course.class_id)):
        return []
    taken = courses.classes_with_one(visitor.db)
    return [one for one in own_classes(visitor) if not one.archived and one.id not in taken]


def linkable_assignments(visitor: Visitor, course: Course) -> list[Assignment]:
    return [
        one
        for one in assignments.of_class(visitor.db, course.class_id)
        if one.state is State.GIVEN and not one.closed_at
    ]


def linkable_assignment(visitor: Visitor, course: Course, assignment_id: int | None) -> Assignment:
    return or_404(next((one for one in linkable_assignments(visitor, course) if one.id == assignment_id), None))


def link_message(visitor: Visitor, course: Course, assignment: Assignment, data: Any, launch_url: str) -> str:
    platform, key = or_404(platforms.find(visitor.db, course.platform_id)), platforms.private_key(visitor.db)
    return deep_link_reply(platform, key, visitor.now, data, launch_url, assignment.title, assignment.id)


def is_open_to_pupil(visitor: Visitor, assignment_id: int) -> bool:
    return bool(visitor.learner and assignments.given_to(visitor.db, visitor.learner, assignment_id, visitor.now))


@dataclass(frozen=True)
class CourseStatus:
    course: Course
    # Members, each with the pupil whom they may be.
    matches: list[tuple[CourseMember, Learner]]
    # In the course, but moved to another class or archived by hand.
    absent: list[Learner]
    links: list[Link]
    unsent: list[tuple[QueuedMark, Learner | None, Assignment | None]]
    sent: int
    erased: int
    has_password: bool

    @property
    def failed(self) -> int:
        return sum(mark.fault is not None for mark, _pupil, _assignment in self.unsent)


def course_status(visitor: Visitor, class_id: int) -> CourseStatus | None:
    db, course = visitor.db, courses.of_class(visitor.db, class_id)
    if course is None:
        return None
    members, links = courses.members(db, course.id), courses.links(db, course.id)
    waiting = mark_queue.waiting(db, course.id)
    pupils = {one.id: learners.account_of(db, one.learner_id) for one in members if one.learner_id and not one.has_left}
    linked = {link.id: assignments.find(db, link.assignment_id) for link in links if link.assignment_id and waiting}
    return CourseStatus(
        course,
        [(one, card) for one in members if one.match_id and (card := learners.account_of(db, one.match_id))],
        [pupil for pupil in pupils.values() if pupil and (pupil.class_id != class_id or pupil.archived)],
        links,
        [(mark, pupils.get(mark.member_id), linked.get(mark.link_id)) for mark in waiting],
        mark_queue.count_sent(db, course.id),
        len(erased_members(visitor, course)),
        teachers.password_hash(db, teacher_id(visitor)) != teachers.NO_PASSWORD,
    )


def are_two_on_a_platform(db: Db, one: Learner, other: Learner) -> bool:
    return all(courses.has_member_for(db, learners.with_merged(db, pupil.id)) for pupil in (one, other))

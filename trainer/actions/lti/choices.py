"""What a teacher decides about her class's course: who is who, which class it uses, and what its links open."""

from dataclasses import replace

from trainer.access.ownership import NotFound, or_404
from trainer.access.visitor import Visitor
from trainer.actions.accounts.merging import merge
from trainer.actions.classes.pupils import announce_pupil, place_pupil
from trainer.actions.lti.members import add_course_pupil, match_cards, services_for, update_list
from trainer.actions.once import acts_once
from trainer.lti.course import Course, CourseMember
from trainer.queries.lti.courses import (
    classes_for_course,
    erased_members,
    linkable_assignment,
    own_course,
    pupil_of_member,
)
from trainer.store.accounts import learners
from trainer.store.assignments import assignments
from trainer.store.classes import classes
from trainer.store.lti import courses, mark_queue


def match_field(member: CourseMember) -> str:
    """The name of the form's field that answers whether a member and their match are one child."""
    return f"{member.id}-{member.match_id}"


@acts_once
def confirm_matches(visitor: Visitor, class_id: int, answers: dict[str, str]) -> None:
    """Settle which members are pupils who have cards. An answer is `same` or `other`, under its `match_field`."""
    course = own_course(visitor, class_id)
    for member in courses.members(visitor.db, course.id):
        if member.match_id is None:
            continue
        answer = answers.get(match_field(member))
        if answer == "same":
            _tie_to_card(visitor, course, member, member.match_id)
        elif answer == "other":
            _keep_apart(visitor, course, member)


def _tie_to_card(visitor: Visitor, course: Course, member: CourseMember, card_id: int) -> None:
    db = visitor.db
    card = or_404(learners.account_of(db, card_id))
    launched_as = pupil_of_member(db, member)
    if launched_as and launched_as.id != card.id:
        merge(db, launched_as, card, visitor.now)
    learners.change(db, card.id, archived=False)
    announce_pupil(db, card, course.class_id)
    courses.change_member(db, member.id, learner_id=member.learner_id or card.id, match_id=None)


def _keep_apart(visitor: Visitor, course: Course, member: CourseMember) -> None:
    learner_id = member.learner_id
    if learner_id is None:
        learner_id = add_course_pupil(visitor.db, course, member.name, visitor.now)
    courses.change_member(visitor.db, member.id, learner_id=learner_id, match_id=None)


def update_list_now(visitor: Visitor, course: Course) -> None:
    """Ask the platform for a course's list, without waiting until that is due."""
    update_list(visitor.db, visitor.signer, course, visitor.now)


@acts_once
def let_erased_back(visitor: Visitor, class_id: int) -> None:
    """Stop keeping out the members who were erased. They come back as new pupils."""
    course = own_course(visitor, class_id)
    for person in erased_members(visitor, course):
        courses.forget_seen(visitor.db, course.id, person)


@acts_once
def use_other_class(visitor: Visitor, class_id: int, other_id: int | None) -> int:
    """Move a course and its pupils to a class that the teacher has already, and return that class's id.

    The class that a launch made is archived.
    """
    db = visitor.db
    course = own_course(visitor, class_id)
    allowed_ids = [school_class.id for school_class in classes_for_course(visitor, course)]
    if other_id is None or other_id not in allowed_ids:
        raise NotFound
    members = courses.members(db, course.id)
    moved_course = replace(course, class_id=other_id)
    matches = match_cards(db, moved_course, [member.name for member in members])
    for pupil in learners.of_class(db, class_id):
        place_pupil(db, pupil, pupil.name, other_id, visitor.now)
    for place, member in enumerate(members):
        courses.change_member(db, member.id, match_id=member.match_id or matches.get(place))
    courses.change(db, course.id, class_id=other_id)
    for colleague_id in classes.teacher_ids(db, class_id):
        teacher_ids = classes.teacher_ids(db, other_id)
        classes.set_teachers(db, other_id, [*teacher_ids, colleague_id])
    classes.change(db, class_id, archived=True)
    return other_id


@acts_once
def retry_marks(visitor: Visitor, class_id: int) -> None:
    """Make all of a course's unsent marks due at once."""
    course = own_course(visitor, class_id)
    mark_queue.retry_now(visitor.db, course.id)


@acts_once
def choose_for_link(visitor: Visitor, class_id: int, link_id: int | None, assignment_id: int | None) -> None:
    """Set what a link opens. It is for one that was made without deep linking, or copied from another course."""
    course = own_course(visitor, class_id)
    link = or_404(courses.find_link(visitor.db, course.id, link_id))
    assignment = linkable_assignment(visitor, course, assignment_id)
    courses.change_link(visitor.db, link.id, assignment_id=assignment.id)


def make_column(visitor: Visitor, class_id: int, link_id: int | None) -> None:
    """Ask the platform for a column for a link's marks. One that is there already is used."""
    db = visitor.db
    course = own_course(visitor, class_id)
    link = or_404(courses.find_link(db, course.id, link_id))
    if link.takes_marks:
        return
    assignment = or_404(assignments.find(db, or_404(link.assignment_id)))
    url = services_for(db, course, visitor.now).line_item(link.line_items_url, link.link_id, assignment.title)
    courses.change_link(db, link.id, line_item_url=url)


@acts_once
def unlink(visitor: Visitor, class_id: int, link_id: int | None) -> None:
    """Stop a link's marks, and have it open the front page. Marks that the platform has already stay there."""
    course = own_course(visitor, class_id)
    link = or_404(courses.find_link(visitor.db, course.id, link_id))
    courses.change_link(visitor.db, link.id, assignment_id=None, line_item_url="")
    mark_queue.forget(visitor.db, link.id)

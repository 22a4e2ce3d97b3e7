"""What a teacher is shown of her class's course on a learning platform."""

import math
from dataclasses import dataclass

from flask import url_for

from trainer.access.ownership import or_404, own_class
from trainer.access.visitor import Visitor
from trainer.actions.lti.choices import match_field
from trainer.lti.course import Course, Link
from trainer.queries.lti.courses import (
    CardMatch,
    UnsentMark,
    classes_for_course,
    course_status,
    linkable_assignments,
)
from trainer.school.assignment import Assignment
from trainer.school.people import Learner, SchoolClass
from trainer.text.translation import Phrase, _


@dataclass(frozen=True)
class MatchQuestion:
    """Whether a member of the course and a pupil with a card are the same child."""

    field_name: str
    legend: Phrase


@dataclass(frozen=True)
class UnsentRow:
    """A mark that the platform does not have yet."""

    pupil_name: str
    # The assignment's title, and the percent if there is one.
    summary: str
    fault: Phrase | None
    # None if it is due now, or waits for the teacher.
    next_try_at: float | None


@dataclass(frozen=True)
class LinkOption:
    """One choice of what a link opens."""

    value: int | str
    words: Phrase | str
    is_selected: bool = False


@dataclass(frozen=True)
class LinkRow:
    """One of the course's links, and the assignments that it could open."""

    id: int
    title: Phrase | str
    options: list[LinkOption]
    can_be_changed: bool
    can_be_unlinked: bool
    can_get_column: bool
    # Why its marks go nowhere, if they do.
    remark: Phrase | None


@dataclass(frozen=True)
class PlatformView:
    """The page of a class's course."""

    school_class: SchoolClass
    course: Course
    # Where all of the page's forms are sent.
    url: str
    questions: list[MatchQuestion]
    marks_summary: Phrase
    unsent: list[UnsentRow]
    links: list[LinkRow]
    absent: list[Learner]
    erased_count: int
    other_classes: list[SchoolClass]
    can_link_account: bool


def platform_view(visitor: Visitor, class_id: int) -> PlatformView:
    """Build the page of one of the teacher's classes. It is not found if the class has no course."""
    school_class = own_class(visitor, class_id)
    status = or_404(course_status(visitor, class_id))
    given = linkable_assignments(visitor, status.course)
    return PlatformView(
        school_class=school_class,
        course=status.course,
        url=url_for("platform.show", class_id=class_id),
        questions=[_question(match) for match in status.matches],
        marks_summary=_("Arrived: {sent}. Not yet: {waiting}.", sent=status.sent_count, waiting=len(status.unsent)),
        unsent=[_unsent_row(unsent, visitor.now) for unsent in status.unsent],
        links=[_link_row(link, number, given) for number, link in enumerate(status.links, 1)],
        absent=status.absent,
        erased_count=status.erased_count,
        other_classes=classes_for_course(visitor, status.course),
        can_link_account=not status.has_password,
    )


def _question(match: CardMatch) -> MatchQuestion:
    legend = _("{name} in the course, and {pupil} with a card", name=match.member.name, pupil=match.card.listed_name)
    return MatchQuestion(match_field(match.member), legend)


def _unsent_row(unsent: UnsentMark, now: float) -> UnsentRow:
    mark = unsent.mark
    pupil_name = ""
    if unsent.pupil:
        pupil_name = unsent.pupil.listed_name
    summary = ""
    if unsent.assignment:
        summary = unsent.assignment.title
    if mark.percent is not None:
        summary += f": {mark.percent}%"
    next_try_at = None
    if now < mark.next_try_at < math.inf:
        next_try_at = mark.next_try_at
    return UnsentRow(pupil_name=pupil_name, summary=summary, fault=mark.fault, next_try_at=next_try_at)


def _link_row(link: Link, number: int, given: list[Assignment]) -> LinkRow:
    return LinkRow(
        id=link.id,
        title=link.title or _("Link {n}", n=number),
        options=_link_options(link, given),
        can_be_changed=bool(given),
        can_be_unlinked=bool(link.assignment_id),
        can_get_column=bool(link.assignment_id and link.line_items_url) and not link.takes_marks,
        remark=_why_no_marks(link),
    )


def _why_no_marks(link: Link) -> Phrase | None:
    if link.takes_marks or not link.assignment_id:
        return None
    if link.line_items_url:
        return _("This link has no column in the course's gradebook, so no marks are sent.")
    return _("The platform takes no marks for this link. Turn on grades in its settings there.")


def _link_options(link: Link, given: list[Assignment]) -> list[LinkOption]:
    """The open assignments. If the link opens none of them, an empty option first says what it does open."""
    options = []
    for assignment in given:
        options.append(LinkOption(assignment.id, assignment.title, is_selected=assignment.id == link.assignment_id))
    if any(option.is_selected for option in options):
        return options
    if link.assignment_id:
        return [LinkOption("", _("closed")), *options]
    return [LinkOption("", _("The front page, with no marks")), *options]

"""What the site keeps of a platform's course."""

from dataclasses import dataclass

from trainer.text.translation import Phrase


@dataclass(frozen=True)
class Course:
    id: int
    platform_id: int
    context_id: str
    class_id: int
    title: str
    members_url: str
    # When its list of members was last asked for, and why that failed, if it did.
    asked_at: float
    fault: Phrase | None


@dataclass(frozen=True)
class CourseMember:
    id: int
    course_id: int
    subject: str
    name: str
    learner_id: int | None
    match_id: int | None
    has_left: bool


@dataclass(frozen=True)
class Link:
    id: int
    course_id: int
    link_id: str
    title: str
    assignment_id: int | None
    # The assignment that the link itself names. The teacher may have chosen another here.
    wished: str
    line_item_url: str
    line_items_url: str

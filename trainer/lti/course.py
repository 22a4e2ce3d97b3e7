"""What the site keeps of a platform's course."""

from dataclasses import dataclass

from trainer.text.translation import Phrase


@dataclass(frozen=True)
class Course:
    """A course on a platform, and the class that it has here."""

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
    """A pupil of a course, as the platform lists them."""

    id: int
    course_id: int
    # The platform's id for them.
    subject: str
    name: str
    # The pupil whom their launch logs in.
    learner_id: int | None
    # A pupil with a card who may be the same child, until the teacher has answered.
    match_id: int | None
    has_left: bool


@dataclass(frozen=True)
class Link:
    """A link in a course that opens this site."""

    id: int
    course_id: int
    # The platform's id for it.
    link_id: str
    title: str
    assignment_id: int | None
    # The assignment that the link itself names. The teacher may have chosen another here.
    wished: str
    # Its column in the platform's markbook, and the list of columns in which one can be made.
    line_item_url: str
    line_items_url: str

    @property
    def takes_marks(self) -> bool:
        """Whether the link opens an assignment, and has a column for its marks."""
        return bool(self.assignment_id and self.line_item_url)

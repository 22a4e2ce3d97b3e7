"""Learners and their classes."""

from dataclasses import dataclass
from enum import StrEnum

from trainer.learning.rating import Rating
from trainer.learning.shop import GOODS
from trainer.text.translation import Phrase, _


class ClassPlay(StrEnum):
    """With whom a class's pupils may play on other devices."""

    OFF = "off"
    CLASSMATES = "classmates"
    ANYONE = "anyone"


class ListOrder(StrEnum):
    ADDED = "added"
    FIRST_WORD = "first"
    LAST_WORD = "last"


@dataclass(frozen=True)
class Learner:
    """A guest, or with a `class_id` a pupil."""

    id: int
    name: str
    code: str
    rating: Rating
    class_id: int | None
    class_name: str | None
    class_zone: str | None
    board: str | None
    # Archived on their own, or with their whole class.
    archived: bool
    class_archived: bool
    # Whether anyone has ever logged in with the code.
    code_used: bool
    # The learner to whom all this one's work was moved, and at the end of any further moves.
    merged_into: int | None
    account_id: int
    # The tier of the daily five, if the teacher has fixed it.
    class_tier: int | None = None
    # What is in use from the shop.
    character: str | None = None
    ring_look: str | None = None
    board_look: str | None = None
    class_play: str | None = None
    class_signs: str | None = None
    # Namesakes in a class are numbered from 1, and keep their numbers.
    namesake: int | None = None

    @property
    def shown_name(self) -> Phrase | str:
        return self.name or (GOODS[self.character].name if self.character else _("Guest {n}", n=self.id))

    @property
    def listed_name(self) -> str:
        return f"{self.name} ({self.namesake})" if self.namesake else self.name

    @property
    def knows_no_code(self) -> bool:
        """A guest who exists only in the browser where they were made."""
        return self.class_id is None and not self.code_used

    @property
    def gets_sets(self) -> bool:
        return self.class_id is not None and not self.archived and not self.class_archived


@dataclass(frozen=True)
class SchoolClass:
    id: int
    # One of its teachers. Any others are its colleagues, with the same rights.
    teacher_id: int
    name: str
    zone: str
    # Its own board's digits, if it has one.
    board: str | None
    archived: bool
    # Of the daily five. With None, each pupil's own.
    tier: int | None = None
    play: str = ClassPlay.CLASSMATES
    # The signs that the class knows. With None, each pupil's own, by the path.
    signs: str | None = None
    scale: str = ""
    # The weekdays of its lessons, with Monday as 0.
    lesson_days: str = ""
    moved_up_at: float = 0
    list_order: str = ListOrder.ADDED


@dataclass(frozen=True)
class SavedBoard:
    id: int
    name: str
    digits: str

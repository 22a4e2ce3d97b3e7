"""Learners and their classes."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from trainer.arithmetic.memory import FLUENT_SECONDS
from trainer.arithmetic.patterns import LARGEST_TABLE
from trainer.learning.characters import guest_name
from trainer.learning.days_off import USUAL_DAYS_OFF, DaysOff
from trainer.learning.rating import Rating
from trainer.learning.shop import GOODS
from trainer.school.assignment import MissingWork
from trainer.text.translation import Phrase, isolated


class ClassPlay(StrEnum):
    """With whom a class's pupils may play on other devices."""

    OFF = "off"
    CLASSMATES = "classmates"
    ANYONE = "anyone"


class ListOrder(StrEnum):
    """How a class's pupils are sorted: as they were added, or by a word of their names."""

    ADDED = "added"
    FIRST_WORD = "first"
    LAST_WORD = "last"


class FactSettings(NamedTuple):
    """How far a class's times tables go, and within how many seconds a fact is fluent. With 0, time does not count."""

    tables_to: int = LARGEST_TABLE
    fluent_seconds: int = FLUENT_SECONDS


USUAL_FACT_SETTINGS = FactSettings()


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
    fact_settings: FactSettings = USUAL_FACT_SETTINGS
    # Whether sums of hers were called known before that took recall on separate days.
    knew_by_old_rule: bool = False
    days_off: DaysOff = USUAL_DAYS_OFF
    may_go_ahead: bool = False
    class_scale: str = ""

    @property
    def shown_name(self) -> Phrase | str:
        """What the learner is called on their own pages. A guest goes by their character, or by a made-up name."""
        if self.name:
            return self.name
        if self.character:
            return GOODS[self.character].name
        return guest_name(self.id)

    @property
    def listed_name(self) -> str:
        """The name in a teacher's lists, with the number that tells namesakes apart."""
        if self.namesake:
            return f"{self.name} ({self.namesake})"
        return self.name

    @property
    def knows_no_code(self) -> bool:
        """Whether this is a guest who exists only in the browser where they were made."""
        return self.class_id is None and not self.code_used

    @property
    def gets_sets(self) -> bool:
        """Whether this is a pupil who is given work, which nobody archived is."""
        return self.class_id is not None and not self.archived and not self.class_archived


def listed_names(pupils: Iterable[Learner]) -> str:
    """Some pupils' names as a teacher's lists have them, with commas between."""
    return ", ".join(isolated(pupil.listed_name) for pupil in pupils)


@dataclass(frozen=True)
class SchoolClass:
    """A class and its settings."""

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
    tables_to: int = LARGEST_TABLE
    fluent_seconds: int = FLUENT_SECONDS
    rest_days: str = USUAL_DAYS_OFF.weekdays
    holidays: str = ""
    missing: str = MissingWork.ZERO
    # Whether the path may go beyond its signs.
    may_go_ahead: bool = False
    # With None, the one that suits the teacher's language.
    curriculum: str | None = None

    @property
    def days_off(self) -> DaysOff:
        """The days on which a streak may pause."""
        return DaysOff(self.rest_days, self.holidays)


@dataclass(frozen=True)
class SavedBoard:
    """A board that a teacher has typed in, for her classes to use."""

    id: int
    name: str
    digits: str

"""A teacher's front page: her classes."""

from dataclasses import dataclass
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.queries.accounts.administration import is_admin
from trainer.queries.classes.classes import TeachersFront, teachers_front
from trainer.school.people import SchoolClass
from trainer.text.translation import Phrase, _, n_
from trainer.web.helpers.wording import last_backup_in_words


class ListedClass(NamedTuple):
    school_class: SchoolClass
    note: str


@dataclass(frozen=True)
class FrontView:
    """The teacher's classes, with archived ones last, and any warnings about the server."""

    username: str
    is_admin: bool
    warnings: list[Phrase]
    classes: list[ListedClass]
    # Each board has its own daily five. So if the classes' boards differ, each class gets its own link to them.
    with_own_daily: list[SchoolClass]
    backup_note: Phrase | None


def front_view(visitor: Visitor) -> FrontView:
    """Decide what the front page shows to a teacher who is logged in."""
    front = teachers_front(visitor)
    current = [school_class for school_class in front.classes if not school_class.archived]
    archived = [school_class for school_class in front.classes if school_class.archived]
    boards = {school_class.board for school_class in current}
    with_own_daily = []
    if len(boards) > 1:
        with_own_daily = current
    backup_note = None
    if front.backed_up:
        backup_note = last_backup_in_words(front.backed_up)
    return FrontView(
        username=front.username,
        is_admin=is_admin(visitor),
        warnings=_warnings(front),
        classes=[_listed(school_class, front) for school_class in current + archived],
        with_own_daily=with_own_daily,
        backup_note=backup_note,
    )


def _warnings(front: TeachersFront) -> list[Phrase]:
    warnings = []
    if front.damage:
        warnings.append(front.damage)
    if front.short_of_room:
        warnings.append(
            _("The server's disk is full, or nearly. Free some space, or answers and backups will not be saved.")
        )
    return warnings


def _listed(school_class: SchoolClass, front: TeachersFront) -> ListedClass:
    size = front.sizes.get(school_class.id, 0)
    note = str(n_("{n} pupil", "{n} pupils", size))
    if school_class.archived:
        note += f", {_('archived')}"
    return ListedClass(school_class, note)

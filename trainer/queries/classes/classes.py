"""A teacher's classes, pupils and boards."""

from dataclasses import dataclass
from datetime import date

from trainer.access.ownership import account_in_use, own_class, teacher_id
from trainer.access.visitor import Visitor
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.school.assignment import Assignment
from trainer.school.people import Learner, SavedBoard, SchoolClass
from trainer.store import faults
from trainer.store.accounts import learners, teachers
from trainer.store.assignments import assignments
from trainer.store.backup_history import latest_daily
from trainer.store.classes import boards, class_work, classes
from trainer.store.connection import Db
from trainer.store.folder import DataFolder
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import Phrase, _


@dataclass(frozen=True)
class TeachersFront:
    """A teacher's classes, and what she should know of the server."""

    username: str
    classes: list[SchoolClass]
    sizes: dict[int, int]
    backed_up: date | None
    short_of_room: bool
    damage: Phrase | None


def teachers_front(visitor: Visitor) -> TeachersFront:
    """Read what the teacher's front page shows."""
    teacher = teacher_id(visitor)
    return TeachersFront(
        username=teachers.username_of(visitor.db, teacher),
        classes=classes.of_teacher(visitor.db, teacher),
        sizes=classes.sizes(visitor.db, teacher),
        backed_up=latest_daily(visitor.folder.path),
        short_of_room=visitor.folder.short_of_room,
        damage=damage_warning(visitor.folder),
    )


def damage_warning(folder: DataFolder) -> Phrase | None:
    """What to tell people if the database has been found damaged. None if it has not."""
    cause = faults.noted_damage(folder.path)
    if cause is None:
        return None
    return faults.damage_in_words(folder.path, cause)


def own_classes(visitor: Visitor) -> list[SchoolClass]:
    """The classes that the teacher has or shares, by name. Archived ones are among them."""
    return classes.of_teacher(visitor.db, teacher_id(visitor))


def own_boards(visitor: Visitor) -> list[SavedBoard]:
    """The boards that the teacher has added."""
    return boards.of_teacher(visitor.db, teacher_id(visitor))


def present_pupils(db: Db, class_id: int) -> list[Learner]:
    """A class's pupils, less those who were archived one by one. An archived class still has its list."""
    return [pupil for pupil in learners.of_class(db, class_id) if not pupil.archived]


def pupils_of(visitor: Visitor, school_class: SchoolClass) -> list[Learner]:
    """List a class's present pupils for one of its teachers."""
    return present_pupils(visitor.db, school_class.id)


@dataclass(frozen=True)
class ClassOverview:
    """A class's pupils and assignments."""

    # Archived pupils come last.
    pupils: list[Learner]
    last_seen: dict[int, float | None]
    sets: list[Assignment]
    # How many pupils were chosen, for each set that is not for everyone.
    audiences: dict[int, int]


def class_overview(visitor: Visitor, school_class: SchoolClass) -> ClassOverview:
    """Read the lists on a class's page."""
    db = visitor.db
    return ClassOverview(
        pupils=sorted(learners.of_class(db, school_class.id), key=lambda pupil: pupil.archived),
        last_seen=class_work.last_seen(db, school_class.id),
        sets=assignments.of_class(db, school_class.id),
        audiences=assignments.audiences(db, school_class.id),
    )


def colleague_named(visitor: Visitor, username: str) -> int:
    """The id of the teacher with this user name. An unknown name or a closed account is refused."""
    colleague = teachers.id_of(visitor.db, username[:1000])
    if colleague is None:
        raise InputError(_("No teacher has the user name “{name}”.", name=excerpt(username)))
    return account_in_use(visitor.db, colleague).id


def board_for_projector(visitor: Visitor, class_id: int | None) -> PuzzlePacks:
    """The packs for a class's board. With no class named, for the board that all the teacher's classes share."""
    if class_id:
        return visitor.packs_for(own_class(visitor, class_id).board)
    in_use = {school_class.board for school_class in own_classes(visitor) if not school_class.archived}
    if len(in_use) == 1:
        return visitor.packs_for(in_use.pop())
    return visitor.packs_for(None)


def teachers_of(visitor: Visitor, school_class: SchoolClass) -> dict[int, str]:
    """The user names of a class's teachers, by id."""
    colleagues = classes.teacher_ids(visitor.db, school_class.id)
    return {colleague: teachers.username_of(visitor.db, colleague) for colleague in colleagues}


def pupils_of_teacher(visitor: Visitor, first: SchoolClass) -> list[Learner]:
    """All the teacher's pupils, class by class: `first` before the others, and archived classes last."""
    in_order = sorted(own_classes(visitor), key=lambda other: (other.id != first.id, other.archived))
    pupils = []
    for school_class in in_order:
        pupils.extend(learners.of_class(visitor.db, school_class.id))
    return pupils

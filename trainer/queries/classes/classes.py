"""A teacher's classes, pupils and boards."""

from dataclasses import dataclass
from datetime import date

from trainer.access.ownership import NotFound, or_404, own_class, teacher_id
from trainer.access.visitor import Visitor
from trainer.learning.history import StoredWork
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.school.assignment import Assignment
from trainer.school.people import Learner, SavedBoard, SchoolClass
from trainer.store import faults
from trainer.store.accounts import learners, teachers
from trainer.store.assignments import assignments
from trainer.store.backup_history import latest_daily
from trainer.store.classes import boards, classes
from trainer.store.connection import Db
from trainer.store.folder import DataFolder
from trainer.store.learn import works
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import Phrase, _


@dataclass(frozen=True)
class TeachersFront:
    username: str
    classes: list[SchoolClass]
    sizes: dict[int, int]
    backed_up: date | None
    short_of_room: bool


def teachers_front(visitor: Visitor) -> TeachersFront:
    teacher = teacher_id(visitor)
    return TeachersFront(
        teachers.username_of(visitor.db, teacher),
        classes.of_teacher(visitor.db, teacher),
        classes.sizes(visitor.db, teacher),
        latest_daily(visitor.folder.path),
        visitor.folder.short_of_room,
    )


def damage_warning(folder: DataFolder) -> Phrase | None:
    cause = faults.noted_damage(folder.path)
    return None if cause is None else faults.damage_in_words(folder.path, cause)


def own_classes(visitor: Visitor) -> list[SchoolClass]:
    return classes.of_teacher(visitor.db, teacher_id(visitor))


def own_boards(visitor: Visitor) -> list[SavedBoard]:
    return boards.of_teacher(visitor.db, teacher_id(visitor))


def present_pupils(db: Db, class_id: int) -> list[Learner]:
    """Those who have not been archived one by one. An archived class still has its list."""
    return [pupil for pupil in learners.of_class(db, class_id) if not pupil.archived]


@dataclass(frozen=True)
class ClassOverview:
    pupils: list[Learner]
    last_seen: dict[int, float | None]
    sets: list[Assignment]
    # How many pupils were chosen, for each set that is not for everyone.
    audiences: dict[int, int]


def class_overview(visitor: Visitor, school_class: SchoolClass) -> ClassOverview:
    db = visitor.db
    return ClassOverview(
        sorted(learners.of_class(db, school_class.id), key=lambda pupil: pupil.archived),
        classes.last_seen(db, school_class.id),
        assignments.of_class(db, school_class.id),
        assignments.audiences(db, school_class.id),
    )


def pupils_work(visitor: Visitor, pupil: Learner, work_id: int) -> StoredWork:
    work = or_404(works.by_id(visitor.db, work_id))
    if work.learner_id != pupil.id:
        raise NotFound
    return work


def colleague_named(visitor: Visitor, username: str) -> int:
    colleague = teachers.id_of(visitor.db, username[:1000])
    if colleague is None:
        raise InputError(_("No teacher has the user name “{name}”.", name=excerpt(username)))
    return colleague


def board_for_projector(visitor: Visitor, class_id: int | None) -> PuzzlePacks:
    """That of a class, or with none named, the one that all the teacher's classes share."""
    if class_id:
        return visitor.packs_for(own_class(visitor, class_id).board)
    in_use = {school_class.board for school_class in own_classes(visitor) if not school_class.archived}
    return visitor.packs_for(in_use.pop() if len(in_use) == 1 else None)


def teachers_of(visitor: Visitor, school_class: SchoolClass) -> dict[int, str]:
    return {one: teachers.username_of(visitor.db, one) for one in classes.teacher_ids(visitor.db, school_class.id)}


def pupils_of_teacher(visitor: Visitor, first: SchoolClass) -> list[Learner]:
    groups = sorted(own_classes(visitor), key=lambda school_class: (school_class.id != first.id, school_class.archived))
    return [pupil for school_class in groups for pupil in learners.of_class(visitor.db, school_class.id)]

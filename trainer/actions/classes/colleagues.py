"""Sharing a class among teachers. All of them may do everything in it."""

from trainer.access.ownership import own_class
from trainer.access.visitor import Visitor
from trainer.actions.once import acts_once
from trainer.queries.classes.classes import colleague_named
from trainer.store.classes import classes
from trainer.text.errors import InputError
from trainer.text.translation import _


@acts_once
def add_colleague(visitor: Visitor, class_id: int, username: str) -> None:
    """Share a class with another teacher."""
    school_class = own_class(visitor, class_id)
    present = classes.teacher_ids(visitor.db, school_class.id)
    newcomer = colleague_named(visitor, username)
    classes.set_teachers(visitor.db, school_class.id, [*present, newcomer])


@acts_once
def remove_colleague(visitor: Visitor, class_id: int, colleague_id: int | None) -> None:
    """Take a teacher off a class, unless she is its last. She may be the visitor herself."""
    school_class = own_class(visitor, class_id)
    staying = _teachers_but(visitor, school_class.id, colleague_id)
    if not staying:
        raise InputError(_("A class needs at least one teacher."))
    classes.set_teachers(visitor.db, school_class.id, staying)


@acts_once
def hand_over_class(visitor: Visitor, class_id: int, username: str) -> None:
    """Put another teacher in the visitor's place. The class's other teachers stay."""
    school_class = own_class(visitor, class_id)
    staying = _teachers_but(visitor, school_class.id, visitor.teacher_id)
    successor = colleague_named(visitor, username)
    classes.set_teachers(visitor.db, school_class.id, [successor, *staying])


def _teachers_but(visitor: Visitor, class_id: int, leaver_id: int | None) -> list[int]:
    return [teacher_id for teacher_id in classes.teacher_ids(visitor.db, class_id) if teacher_id != leaver_id]

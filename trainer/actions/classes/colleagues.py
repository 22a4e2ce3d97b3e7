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
    school_class = own_class(visitor, class_id)
    classes.set_teachers(
        visitor.db,
        school_class.id,
        [*classes.teacher_ids(visitor.db, school_class.id), colleague_named(visitor, username)],
    )


@acts_once
def remove_colleague(visitor: Visitor, class_id: int, colleague_id: int | None) -> None:
    school_class = own_class(visitor, class_id)
    staying = [one for one in classes.teacher_ids(visitor.db, school_class.id) if one != colleague_id]
    if not staying:
        raise InputError(_("A class needs at least one teacher."))
    classes.set_teachers(visitor.db, school_class.id, staying)


@acts_once
def hand_over_class(visitor: Visitor, class_id: int, username: str) -> None:
    school_class = own_class(visitor, class_id)
    others = [one for one in classes.teacher_ids(visitor.db, school_class.id) if one != visitor.teacher_id]
    classes.set_teachers(visitor.db, school_class.id, [colleague_named(visitor, username), *others])

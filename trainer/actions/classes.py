"""Making a class, and looking after it and its boards."""

from trainer.access.ownership import own_class, teacher_id
from trainer.access.visitor import Visitor
from trainer.actions.once import acts_once
from trainer.engine.board import Board
from trainer.school.roster import MAX_PUPILS, new_names
from trainer.store import boards, classes, events, learners, teachers
from trainer.store.connection import Db
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _


def check_room_in_class(db: Db, class_id: int, more: int) -> None:
    if len(learners.of_class(db, class_id)) + more > MAX_PUPILS:
        raise InputError(_("A class may have at most {limit} pupils.", limit=MAX_PUPILS))


@acts_once
def enrol(visitor: Visitor, class_id: int | None, class_name: str, names: list[str], as_namesakes: bool) -> list[int]:
    """Add pupils to a class, which is made if need be. Returns its id, and how many were added."""
    db, teacher = visitor.db, teacher_id(visitor)
    group = classes.named(db, teacher, class_name) if class_id is None else own_class(visitor, class_id)
    class_id = group.id if group else classes.add(db, teacher, class_name, visitor.zone)
    if not as_namesakes:
        names = new_names([pupil.name for pupil in learners.of_class(db, class_id)], names)
    check_room_in_class(db, class_id, len(names))
    for name in names:
        learners.add(db, visitor.now, name, class_id)
    events.announce(db, events.class_topic(class_id))
    return [class_id, len(names)]


@acts_once
def save_class_settings(visitor: Visitor, class_id: int, name: str, zone: str, board: str | None) -> None:
    classes.change(visitor.db, own_class(visitor, class_id).id, name=name, zone=zone, board=board)


@acts_once
def archive_class(visitor: Visitor, class_id: int, archived: bool) -> None:
    classes.change(visitor.db, own_class(visitor, class_id).id, archived=archived)


@acts_once
def hand_over_class(visitor: Visitor, class_id: int, username: str) -> None:
    group = own_class(visitor, class_id)
    colleague = teachers.id_of(visitor.db, username[:1000])
    if colleague is None:
        raise InputError(_("No teacher has the user name “{name}”.", name=excerpt(username)))
    classes.change(visitor.db, group.id, teacher_id=colleague)


@acts_once
def save_board(visitor: Visitor, name: str, board: Board) -> None:
    boards.save(visitor.db, teacher_id(visitor), name, board)

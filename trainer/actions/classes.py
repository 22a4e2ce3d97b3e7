"""Making a class, and looking after it and its boards."""

from trainer.access.ownership import own_board, own_class, teacher_id
from trainer.access.visitor import Visitor
from trainer.actions.match_offers import settle_clocks
from trainer.actions.once import acts_once
from trainer.actions.sets import note_sets_of_class
from trainer.engine.board import Board
from trainer.queries.classes import colleague_named, own_boards, own_classes
from trainer.school.people import SchoolClass
from trainer.school.roster import MAX_PUPILS, new_names
from trainer.store import boards, classes, events, learners
from trainer.store.connection import Db
from trainer.text.errors import InputError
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
        note_sets_of_class(db, class_id, learners.add(db, visitor.now, name, class_id), since=visitor.now)
    events.announce(db, events.class_topic(class_id))
    return [class_id, len(names)]


@acts_once
def save_class_settings(visitor: Visitor, wanted: SchoolClass) -> None:
    columns = {name: getattr(wanted, name) for name in ("name", "zone", "board", "tier", "play")}
    if own_class(visitor, wanted.id).play != wanted.play:
        settle_clocks(visitor.db, wanted.id, visitor.now)
    classes.change(visitor.db, wanted.id, **columns)


@acts_once
def archive_class(visitor: Visitor, class_id: int, archived: bool) -> None:
    classes.change(visitor.db, own_class(visitor, class_id).id, archived=archived)


@acts_once
def hand_over_class(visitor: Visitor, class_id: int, username: str) -> None:
    group = own_class(visitor, class_id)
    classes.change(visitor.db, group.id, teacher_id=colleague_named(visitor, username))


@acts_once
def save_board(visitor: Visitor, name: str, board: Board) -> None:
    for other in own_boards(visitor):
        if other.name.casefold() == name.casefold() and other.digits != board.digits:
            raise InputError(_("You already have a board called “{name}”. Choose another name.", name=name))
    boards.save(visitor.db, teacher_id(visitor), name, board)


@acts_once
def delete_board(visitor: Visitor, board_id: int) -> None:
    board = own_board(visitor, board_id)
    using = [group.name for group in own_classes(visitor) if group.board == board.digits and not group.archived]
    if using:
        raise InputError(
            _("{names} plays on this board. Choose another in its settings first.", names=", ".join(using))
        )
    boards.delete(visitor.db, board.id)

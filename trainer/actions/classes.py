"""Making a class, and looking after it and its boards."""

import math

from trainer.access.ownership import own_board, own_class, teacher_id
from trainer.access.visitor import Visitor
from trainer.actions.match_offers import settle_clocks
from trainer.actions.once import acts_once
from trainer.actions.sets import check_not_archived, note_sets_of_class
from trainer.engine.board import Board
from trainer.queries.classes import own_boards, own_classes
from trainer.queries.markbook import counted_assignments
from trainer.school.people import SchoolClass
from trainer.school.roster import MAX_PUPILS, new_names
from trainer.school.times import day_in
from trainer.store import assignments, boards, classes, events, learners, markbook
from trainer.store.connection import Db
from trainer.store.markbook import Term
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
    columns = {
        name: getattr(wanted, name)
        for name in ("name", "zone", "board", "tier", "play", "signs", "scale", "lesson_days")
    }
    if own_class(visitor, wanted.id).play != wanted.play:
        settle_clocks(visitor.db, wanted.id, visitor.now)
    classes.change(visitor.db, wanted.id, **columns)


@acts_once
def archive_class(visitor: Visitor, class_id: int, archived: bool) -> None:
    group = own_class(visitor, class_id)
    classes.change(visitor.db, group.id, archived=archived)
    if archived:
        assignments.close_all(visitor.db, group.id, visitor.now)
    else:
        assignments.reopen_closed_after(visitor.db, group.id, group.moved_up_at)


@acts_once
def move_class_up(visitor: Visitor, class_id: int, new_name: str) -> None:
    """The year's assignments are closed, and its marks stay in the markbook as a term under the old name."""
    db, group = visitor.db, own_class(visitor, class_id)
    check_not_archived(group)
    today = day_in(visitor.now, group.zone)
    if year := counted_assignments(visitor, group):
        first_day = min(day_in(min(one.starts_at, one.due_at or math.inf), group.zone) for one in year)
        markbook.save_term(db, group.id, Term(f"{group.name} ({today})", first_day.isoformat(), today.isoformat()))
    assignments.close_all(db, group.id, visitor.now)
    classes.change(db, group.id, name=new_name, moved_up_at=visitor.now)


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

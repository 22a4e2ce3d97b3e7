"""Looking after a class and its boards."""

import math

from trainer.access.ownership import NotFound, own_board, own_class, teacher_id
from trainer.access.visitor import Visitor
from trainer.actions.assignments.sets import check_not_archived
from trainer.actions.live.activities import end_activity
from trainer.actions.once import acts_once
from trainer.actions.play.match_offers import settle_clocks
from trainer.engine.board import Board
from trainer.queries.classes.classes import own_boards, own_classes
from trainer.queries.markbook.markbook import counted_assignments
from trainer.roster.lists.entry import MAX_PUPILS
from trainer.school.marking import Term
from trainer.school.people import ListOrder, SchoolClass
from trainer.school.times import day_in
from trainer.store import events
from trainer.store.accounts import learners
from trainer.store.assignments import assignments
from trainer.store.classes import boards, classes
from trainer.store.connection import Db
from trainer.store.live import activities
from trainer.store.markbook import markbook
from trainer.text.errors import InputError
from trainer.text.translation import _


def check_room_in_class(db: Db, class_id: int, more: int) -> None:
    if learners.count_in_class(db, class_id) + more > MAX_PUPILS:
        raise InputError(_("A class may have at most {limit} pupils.", limit=MAX_PUPILS))


@acts_once
def sort_class(visitor: Visitor, class_id: int, order: str) -> None:
    school_class = own_class(visitor, class_id)
    if order not in tuple(ListOrder):
        raise NotFound
    classes.change(visitor.db, school_class.id, list_order=order)
    events.announce(visitor.db, events.class_topic(school_class.id))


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
    school_class = own_class(visitor, class_id)
    classes.change(visitor.db, school_class.id, archived=archived)
    if archived:
        assignments.close_all(visitor.db, school_class.id, visitor.now)
    else:
        assignments.reopen_closed_after(visitor.db, school_class.id, school_class.moved_up_at)


@acts_once
def move_class_up(visitor: Visitor, class_id: int, new_name: str) -> None:
    """The year's assignments are closed, and its marks stay in the markbook as a term under the old name."""
    db, school_class = visitor.db, own_class(visitor, class_id)
    check_not_archived(school_class)
    today = day_in(visitor.now, school_class.zone)
    if year := counted_assignments(visitor, school_class):
        first_day = min(day_in(min(one.starts_at, one.due_at or math.inf), school_class.zone) for one in year)
        markbook.save_term(
            db, school_class.id, Term(f"{school_class.name} ({today})", first_day.isoformat(), today.isoformat())
        )
    assignments.close_all(db, school_class.id, visitor.now)
    for activity in activities.of_class(db, school_class.id, 1):
        end_activity(db, activity, visitor.now)
    classes.change(db, school_class.id, name=new_name, moved_up_at=visitor.now)


@acts_once
def save_board(visitor: Visitor, name: str, board: Board) -> None:
    for other in own_boards(visitor):
        if other.name.casefold() == name.casefold() and other.digits != board.digits:
            raise InputError(_("You already have a board called “{name}”. Choose another name.", name=name))
    boards.save(visitor.db, teacher_id(visitor), name, board)


@acts_once
def delete_board(visitor: Visitor, board_id: int) -> None:
    board = own_board(visitor, board_id)
    using = [
        school_class.name
        for school_class in own_classes(visitor)
        if school_class.board == board.digits and not school_class.archived
    ]
    if using:
        raise InputError(
            _("{names} plays on this board. Choose another in its settings first.", names=", ".join(using))
        )
    boards.delete(visitor.db, board.id)

"""Adding and deleting a teacher's own boards."""

from trainer.access.ownership import own_board, teacher_id
from trainer.access.visitor import Visitor
from trainer.actions.once import acts_once
from trainer.actions.queueing import queue_for_teacher
from trainer.engine.board import Board
from trainer.queries.classes.classes import own_boards, own_classes
from trainer.store import jobs
from trainer.store.classes import boards
from trainer.store.jobs import JobKind
from trainer.text.errors import InputError
from trainer.text.translation import _


@acts_once
def save_board(visitor: Visitor, name: str, board: Board) -> None:
    """Keep a board for the teacher, under a name that none of her others has."""
    for other in own_boards(visitor):
        if other.name.casefold() == name.casefold() and other.digits != board.digits:
            raise InputError(_("You already have a board called “{name}”. Choose another name.", name=name))
    boards.save(visitor.db, teacher_id(visitor), name, board)


@acts_once
def find_mates(visitor: Visitor, board_id: int) -> int:
    """Ask for mates in 2 and 3 to be found for one of the teacher's boards, and return the job's id."""
    arguments = {"board": own_board(visitor, board_id).digits, "teacher": visitor.teacher_id}
    earlier = jobs.latest_like(visitor.db, JobKind.MINE, arguments)
    if earlier and not earlier.finished:
        return earlier.id
    return queue_for_teacher(visitor, JobKind.MINE, arguments)


@acts_once
def delete_board(visitor: Visitor, board_id: int) -> None:
    """Delete one of the teacher's boards, unless a current class of hers plays on it."""
    board = own_board(visitor, board_id)
    users = []
    for school_class in own_classes(visitor):
        if school_class.board == board.digits and not school_class.archived:
            users.append(school_class.name)
    if users:
        names = ", ".join(users)
        raise InputError(_("{names} plays on this board. Choose another in its settings first.", names=names))
    boards.delete(visitor.db, board.id)

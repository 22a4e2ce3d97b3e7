"""The class against the computer. Each move of the class is a question, whose right answers are its votes."""

from trainer.access.ownership import own_class
from trainer.access.visitor import Visitor
from trainer.actions.assignments.sets import check_not_archived
from trainer.actions.live.activities import begin_activity, end_activity
from trainer.actions.once import acts_once
from trainer.engine.position import PASS, Position, Side, Status
from trainer.games.game import Game, Turn
from trainer.puzzles.kinds.vote import Vote
from trainer.queries.live.class_game import ClassGame, class_game
from trainer.school.activity import Activity, ActivityKind, Phase
from trainer.store import jobs
from trainer.store.connection import Db
from trainer.store.jobs import JobKind
from trainer.store.live import activities
from trainer.text.errors import InputError
from trainer.text.translation import _


@acts_once
def begin_class_game(visitor: Visitor, class_id: int, opponent: str, signs: str) -> None:
    """Gather a class for a game against one of the computer's characters. The class is Blue."""
    school_class = own_class(visitor, class_id)
    check_not_archived(school_class)
    board = visitor.packs_for(school_class.board).board
    start = Position.start(board.limited_to(signs))
    begin_activity(visitor.db, school_class.id, ActivityKind.CLASS_GAME, visitor.now, start=start, opponent=opponent)


def play_favourite(visitor: Visitor, activity: Activity, tie_break: str) -> None:
    """Close the vote, and play the move with the most votes. Before the first vote, this opens it."""
    so_far = class_game(visitor, activity)
    if activity.phase is Phase.GATHERING:
        _go_on(visitor.db, activity, so_far.game, visitor.now)
    elif activity.phase is Phase.OPEN:
        turn = _winner_of_vote(so_far, tie_break)
        activities.close_question(visitor.db, activity)
        play_turn(visitor.db, activity, so_far.game, turn, visitor.now)


def _winner_of_vote(so_far: ClassGame, tie_break: str) -> Turn:
    """`tie_break` is the move that the teacher has chosen among the favourites, or empty."""
    favourites = so_far.favourites
    if not favourites:
        raise InputError(_("Nobody has voted yet."))
    if tie_break:
        favourites = [turn for turn in favourites if str(turn.move) == tie_break]
    if len(favourites) != 1:
        raise InputError(_("Choose among the moves with the most votes."))
    return favourites[0]


def play_turn(db: Db, activity: Activity, game: Game, turn: Turn, now: float) -> None:
    """Store a turn of either side, and go on to what follows it."""
    activities.add_turn(db, activity.id, len(game.turns), turn)
    _go_on(db, activity, game.then(turn), now)


def _go_on(db: Db, activity: Activity, game: Game, now: float) -> None:
    """End the game, ask the computer for its reply, pass for the class, or open the next vote."""
    if game.ending:
        end_activity(db, activity, now)
    elif game.position.turn is Side.RED:
        activities.change(db, activity, phase=Phase.CLOSED, touched_at=now)
        jobs.add(db, JobKind.REPLY_TO_CLASS, {"activity": activity.id, "plies": len(game.turns)})
    elif game.position.status is Status.PASS:
        play_turn(db, activity, game, Turn(PASS), now)
    else:
        number = activity.number + 1
        activities.add_question(db, activity.id, number, Vote.at(game.position))
        activities.change(db, activity, phase=Phase.OPEN, number=number, touched_at=now)

"""The class against the computer. Each move of the class is a question, whose right answers are its votes."""

from trainer.access.ownership import own_class
from trainer.access.visitor import Visitor
from trainer.actions.assignments.sets import check_not_archived
from trainer.actions.live.activities import begin_activity, end_activity
from trainer.actions.once import acts_once
from trainer.engine.position import PASS, Position, Side, Status
from trainer.games.game import Game, Turn
from trainer.puzzles.kinds.vote import Vote
from trainer.queries.live.class_game import class_game
from trainer.school.activity import Activity, ActivityKind, Phase
from trainer.store import jobs
from trainer.store.connection import Db
from trainer.store.jobs import JobKind
from trainer.store.live import activities
from trainer.text.errors import InputError
from trainer.text.translation import _


@acts_once
def begin_class_game(visitor: Visitor, class_id: int, opponent: str, signs: str) -> None:
    school_class = own_class(visitor, class_id)
    check_not_archived(school_class)
    start = Position.start(visitor.packs_for(school_class.board).board.limited_to(signs))
    begin_activity(visitor.db, school_class.id, ActivityKind.CLASS_GAME, visitor.now, start=start, opponent=opponent)


def play_favourite(db: Db, activity: Activity, tie_break: str, now: float) -> None:
    """Before the first vote, this opens it."""
    so_far = class_game(db, activity)
    if activity.phase is Phase.GATHERING:
        _go_on(db, activity, so_far.game, now)
    elif activity.phase is Phase.OPEN:
        if not so_far.votes:
            raise InputError(_("Nobody has voted yet."))
        chosen = [turn for turn in so_far.favourites if tie_break in ("", str(turn.move))]
        if len(chosen) != 1:
            raise InputError(_("Choose among the moves with the most votes."))
        activities.close_question(db, activity)
        play_turn(db, activity, so_far.game, chosen[0], now)


def play_turn(db: Db, activity: Activity, game: Game, turn: Turn, now: float) -> None:
    activities.add_turn(db, activity.id, len(game.turns), turn)
    _go_on(db, activity, game.then(turn), now)


def _go_on(db: Db, activity: Activity, game: Game, now: float) -> None:
    if game.ending:
        end_activity(db, activity, now)
    elif game.position.turn is Side.RED:
        activities.change(db, activity, phase=Phase.CLOSED, touched_at=now)
        jobs.add(db, JobKind.REPLY_TO_CLASS, {"activity": activity.id, "plies": len(game.turns)})
    elif game.position.status is Status.PASS:
        play_turn(db, activity, game, Turn(PASS), now)
    else:
        activities.add_question(db, activity.id, activity.number + 1, Vote.at(game.position))
        activities.change(db, activity, phase=Phase.OPEN, number=activity.number + 1, touched_at=now)

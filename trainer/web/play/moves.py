"""What each thing that a player or the computer does makes of a stored game."""

from dataclasses import replace

from trainer.engine.computer import LEVELS
from trainer.engine.position import PASS, Move, Status
from trainer.games import coach
from trainer.games.coach import HINT_STEPS, Guidance
from trainer.games.game import Game, Turn
from trainer.learning.progress import Action, Attempt
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.kind import Answer
from trainer.store import attempts, games
from trainer.store.games import TWO_PLAYERS, CoachState, StoredGame
from trainer.text.translation import _
from trainer.web.site import db, site
from trainer.web.visitor import visitor
from trainer.workers import think

# A hint that has been asked for, and that the computer is still working out.
HINT_ASKED = (PASS, 1)


def players_turn(stored: StoredGame) -> bool:
    return not (stored.game.ending or stored.computers_turn)


def waiting(stored: StoredGame) -> bool:
    return stored.computers_turn or stored.desk.hint == HINT_ASKED


def let_computer_think(stored: StoredGame) -> bool:
    """Start the search that the game is waiting for, or store its result. Returns whether the game has changed."""
    if not waiting(stored):
        return False
    game, workers = stored.game, site().workers
    level = stored.setup.level if stored.computers_turn else LEVELS[-1]
    job = (stored.key, stored.version)
    move = workers.poll(job, think, game.position, level, str(job), set(game.positions), *workers.allowance())
    if move is None:
        return False
    if stored.computers_turn:
        # What the coach said of the player's move stays in view.
        games.advance(db(), stored, game.then(Turn.simplest(game.position, move)), CoachState(stored.desk.note))
    else:
        games.advance(db(), stored, game, CoachState(hint=(move, 1)))
    return True


def move(stored: StoredGame, given: Answer, announced: bool) -> bool:
    """Like every action here, returns False if the game had changed meanwhile and so nothing was done."""
    game, desk, position = stored.game, stored.desk, stored.game.position
    # In the notation, a + after the sum announces check.
    stated = given.sum.rstrip().rstrip("+#＋")
    announced = announced or stated != given.sum.rstrip()
    tried = coach.try_move(position, Answer(given.pick, stated))
    warning = tried.turn and stored.setup.guidance is not Guidance.NONE and coach.warning(position, tried.turn.move)
    if tried.turn is None:
        then, beside = game, CoachState(tried.grade.feedback, hint=desk.hint)
    elif warning:
        then, beside = game, CoachState(warning, held=(tried.turn, announced))
    else:
        then, beside = _played(stored, tried.turn, announced)
    with db().writing():
        if not games.advance(db(), stored, then, beside):
            return False
        if position.turn is stored.setup.side:
            hints = desk.hint[1] if desk.hint else 0
            aided = hints == HINT_STEPS or bool(desk.note and desk.note.tone == "wrong")
            attempt, place = Attempt(Action.ANSWER, given, tried.grade, hints, aided), {"game_id": stored.id}
            attempts.append(db(), stored.learner_id, place | {"step": stored.version}, attempt, visitor().when, None)
    return True


def _played(stored: StoredGame, turn: Turn, announced: bool) -> tuple[Game, CoachState]:
    # For a beginner, the game itself announces check.
    for_them = stored.setup.guidance is Guidance.SQUARES and not announced
    note = None if for_them else coach.on_announcement(stored.game.position, turn.move, announced)
    return stored.game.then(turn), CoachState(note)


def insist(stored: StoredGame) -> bool:
    """Play the move that the coach warned against."""
    return stored.desk.held is not None and games.advance(db(), stored, *_played(stored, *stored.desk.held))


def pass_turn(stored: StoredGame) -> bool:
    game = stored.game
    return (
        players_turn(stored)
        and game.position.status is Status.PASS
        and games.advance(db(), stored, game.then(Turn(PASS)))
    )


def may_hint(stored: StoredGame) -> bool:
    taken = stored.desk.hint[1] if stored.desk.hint else 0
    has_move = players_turn(stored) and stored.game.position.status is not Status.PASS
    return has_move and stored.setup.guidance is not Guidance.NONE and taken < HINT_STEPS and not waiting(stored)


def hint(stored: StoredGame) -> bool:
    taken: tuple[Move, int] | None = stored.desk.hint
    desk = CoachState(hint=(taken[0], taken[1] + 1) if taken else HINT_ASKED)
    return may_hint(stored) and games.advance(db(), stored, stored.game, desk)


def _last_own_ply(stored: StoredGame) -> int | None:
    game, setup = stored.game, stored.setup
    plies = (ply for ply in reversed(range(len(game.turns))) if game.turns[ply].move != PASS)
    return next((ply for ply in plies if setup.level == TWO_PLAYERS or game.positions[ply].turn is setup.side), None)


def may_take_back(stored: StoredGame) -> bool:
    return not stored.setup.imported and not stored.game.resigned and _last_own_ply(stored) is not None


def take_back(stored: StoredGame) -> bool:
    game = stored.game
    if stored.desk.held:
        return games.advance(db(), stored, game)
    ply = _last_own_ply(stored)
    if ply is None or not may_take_back(stored):
        return False
    undone = _("Taken back: {moves}.", moves=", ".join(str(turn.move) for turn in game.turns[ply:]))
    return games.advance(db(), stored, Game(game.start, game.turns[:ply]), CoachState(Feedback("note", undone)))


def resign(stored: StoredGame) -> bool:
    side = stored.game.position.turn if stored.setup.level == TWO_PLAYERS else stored.setup.side
    return not stored.game.ending and games.advance(db(), stored, replace(stored.game, resigned=side))

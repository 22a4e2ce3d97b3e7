"""The page on which a game is played."""

from dataclasses import replace

from flask import Blueprint
from werkzeug import Response

from trainer.engine.board import digit
from trainer.engine.pairs import partners, threats
from trainer.engine.position import Move, Position, Status
from trainer.games import coach
from trainer.games.coach import Guidance
from trainer.games.game import Game, result
from trainer.games.record import notation, numbered
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import paths, threat_drawing
from trainer.puzzles.grading.move_step import read_move, refusal
from trainer.puzzles.kind import Answer
from trainer.store import games
from trainer.store.games import TWO_PLAYERS, StoredGame
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.web.pages import answer, field, is_htmx, page, see_other
from trainer.web.play import moves
from trainer.web.play.lobby import begin, own_game
from trainer.web.seat import out_of_date
from trainer.web.site import db
from trainer.web.sitting import BLANK

pages = Blueprint("game", __name__)
_ACTIONS = {
    "insist": moves.insist,
    "pass": moves.pass_turn,
    "hint": moves.hint,
    "take-back": moves.take_back,
    "resign": moves.resign,
}


@pages.get("/play/<key>")
def show(key: str) -> Response:
    stored = own_game(key)
    if moves.let_computer_think(stored):
        stored = own_game(key)
    if is_htmx() and field("since") == str(stored.version):
        return Response(status=204)
    return _page(stored)


@pages.post("/play/<key>")
def act(key: str) -> Response:
    before, action, given = own_game(key), field("action"), answer()
    if action == "rematch":
        setup = replace(before.setup, imported=False)
        setup = setup if setup.level == TWO_PLAYERS else replace(setup, side=setup.side.other)
        return see_other(begin(setup, Game(before.game.start), (key, before.version)))
    if action == "flip":
        games.flip(db(), before.id, field("flipped") == "1")
        done = True
    elif field("version") != str(before.version):
        done = False
    elif action in _ACTIONS:
        done = _ACTIONS[action](before)
    else:
        done = moves.players_turn(before) and moves.move(before, given, bool(field("check")))
    stored = own_game(key)
    if done and moves.let_computer_think(stored):
        stored = own_game(key)
    still_to_move = done and stored.game == before.game and not stored.desk.held
    if done and not is_htmx() and not (still_to_move and str(given)):
        return see_other(f"/play/{key}")
    return _page(
        stored, given if still_to_move else BLANK, None if done or _resent(stored, given) else out_of_date(given)
    )


def _resent(stored: StoredGame, given: Answer) -> bool:
    """Whether a stale move is the one that has just been made, as after a double click."""
    try:
        return not field("action") and Move.parse(given.pick) in [turn.move for turn in stored.game.turns[-2:]]
    except InputError:
        return False


@pages.get("/play/<key>/aim")
def aim(key: str) -> Response:
    """A ring and a square have been picked: draw both paths, or say what is in the way. Nothing is stored."""
    stored = own_game(key)
    position = stored.game.position
    if field("version") != str(stored.version) or not moves.players_turn(stored):
        return Response(status=204)
    try:
        move = read_move(position, answer().pick)
    except InputError:
        rating = _standing_drawing(position, _last_turn(stored.game))
        return page("play/aim.html", stored=stored, drawing=rating, told=None)
    if not (found := partners(position, move)):
        told = replace(refusal(position, move, "").feedback, tone="note")
        return page("play/aim.html", stored=stored, drawing=told.drawing, told=told)
    message = _(
        "With partner {partner}: make {digit} from {a} and {b}.",
        partner=found[0],
        digit=digit(move.target),
        a=digit(move.ring),
        b=digit(found[0]),
    )
    if found[1:]:
        message = _("{message} Other partners that will do: {rings}.", message=message, rings=", ".join(found[1:]))
    drawing = paths(position, (move.ring, found[0]), move.target)
    return page("play/aim.html", stored=stored, drawing=drawing, told=Feedback("note", message))


def _last_turn(game: Game) -> Feedback | None:
    return game.told(len(game.turns) - 1) if game.turns else None


def _standing_drawing(position: Position, last_turn: Feedback | None) -> Drawing:
    """The position, with the last move and any threat."""
    drawing = (last_turn and last_turn.drawing) or Drawing.of(position)
    return drawing.plus(threat_drawing(position, position.turn.other)) if position.status is Status.CHECK else drawing


def _situation(game: Game) -> Phrase | None:
    position = game.position
    if game.ending:
        return None
    if position.status is Status.CHECK:
        threat = threats(position, position.turn.other)[0]
        message = _("{pair} threatens to land on {square}.", pair="+".join(threat.pair), square=threat.target)
        return _("Check! {threat} Block a path, or take the square.", threat=message)
    if position.status is Status.PASS:
        return _("{side} has no move, and is not in check, so must pass.", side=position.turn.label)
    if game.occurrences > 1:
        return _("This position has stood before. The third time, the game is a draw.")
    return None


def _page(stored: StoredGame, typed: Answer = BLANK, notice: Phrase | None = None) -> Response:
    game, desk, waiting = stored.game, stored.desk, moves.waiting(stored)
    position, last_turn = game.position, _last_turn(game)
    hints = coach.hints(position, desk.hint[0])[: desk.hint[1]] if desk.hint and not waiting else []
    drawings = (feedback.drawing for feedback in (desk.note, *reversed(hints)) if feedback)
    to_move = moves.players_turn(stored) and not waiting and not desk.held and position.status is not Status.PASS
    targets: dict[str, list[str]] = {}
    for move in position.legal_moves() if to_move and stored.setup.guidance is Guidance.SQUARES else ():
        targets.setdefault(move.ring, []).append(move.target)
    return page(
        "play/game.html",
        stored=stored,
        game=game,
        drawing=next(filter(None, drawings), None) or _standing_drawing(position, last_turn),
        last_turn=last_turn and last_turn.message,
        situation=_situation(game),
        result=result(game.ending, game.winner) if game.ending else None,
        hints=hints,
        waiting=waiting,
        to_move=to_move,
        targets=targets,
        may_hint=moves.may_hint(stored),
        may_take_back=moves.may_take_back(stored),
        sent=typed,
        notice=notice,
        numbered=numbered(game),
        notation=notation,
    )

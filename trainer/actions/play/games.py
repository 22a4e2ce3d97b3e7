"""Starting a game, playing it, and asking for its review."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from trainer.access.ownership import NotFound, or_404, own_game
from trainer.access.visitor import Visitor
from trainer.actions.accounts.logins import ensure_learner
from trainer.actions.learn.recording import record_attempt
from trainer.actions.once import StaleForm, acts_once, earlier_receipt
from trainer.actions.play.game_saving import add_game, save_game
from trainer.actions.play.match_offers import check_has_time, check_in_play
from trainer.actions.queueing import queue_for_learner
from trainer.engine.position import Position, Side
from trainer.games.coach import Guidance
from trainer.games.game import Game
from trainer.games.guided import TWO_PLAYERS, GuidedGame, MoveOutcome, NotNow, Setup, StoredGame
from trainer.learning.progress import Attempt
from trainer.puzzles.kind import Answer
from trainer.queries.learn.facts import knowledge_of
from trainer.store.jobs import JobKind
from trainer.store.learn import attempts
from trainer.store.learn.attempts import AttemptAt
from trainer.store.play import games

_BUTTONS = {
    "insist": GuidedGame.insist,
    "pass": GuidedGame.pass_turn,
    "take-back": GuidedGame.take_back,
    "resign": GuidedGame.resign,
}
# These mean the same whether or not the computer has moved since the page was drawn.
_WHATEVER_THE_REPLY = ("take-back", "resign")


def _ensure_game(visitor: Visitor, setup: Setup, game: Game, identity: object, will_do: Callable[[Game], bool]) -> str:
    """Add a game, unless an earlier one with the same identity will do, and return its key."""
    learner_id = ensure_learner(visitor)
    number = 0
    while True:
        key = visitor.signer.keyed_hash("game", learner_id, identity, number, setup, game.turns)
        earlier = games.find(visitor.db, key)
        if earlier is None:
            add_game(visitor.db, key, learner_id, setup, game, visitor.now)
            return key
        if earlier.learner_id == learner_id and will_do(earlier.game):
            return key
        number += 1


@acts_once
def start_game(visitor: Visitor, setup: Setup, start: Position) -> str:
    """Begin a game against the computer or at one screen, and return its key."""
    key = secrets.token_hex(10)
    add_game(visitor.db, key, ensure_learner(visitor), setup, Game(start), visitor.now)
    return key


@acts_once
def start_rematch(visitor: Visitor, key: str) -> str:
    """Begin a game like an earlier one, and return its key. A rematch that is still unfinished is taken up again."""
    stored = own_game(visitor, key)
    setup = stored.setup.for_rematch()
    game = Game(stored.game.start)
    return _ensure_game(visitor, setup, game, identity=key, will_do=lambda earlier: not earlier.ending)


@acts_once
def import_game(visitor: Visitor, game: Game) -> str:
    """Keep a game that was read from a record, and return its key. The same record leads to the same game."""
    setup = Setup(side=Side.BLUE, level=TWO_PLAYERS, guidance=Guidance.HINTS, imported=True)
    identity = (game.start, game.start.board.signs)
    return _ensure_game(visitor, setup, game, identity, will_do=lambda earlier: earlier == game)


def flip_board(visitor: Visitor, key: str, flipped: bool) -> None:
    """Set which way up a game's board is drawn. The form says which way, so a repeat changes nothing."""
    games.flip(visitor.db, own_game(visitor, key).id, flipped)


def act_in_game(visitor: Visitor, key: str, version: str, button: str, given: Answer, check_announced: bool) -> bool:
    """Press a button, or else try the move that was typed. Returns whether what was typed is still of use."""
    if receipt := earlier_receipt(visitor):
        return bool(receipt.result)
    stored = own_game(visitor, key)
    try:
        _check_version(stored, version, button)
        if stored.match_id:
            check_in_play(visitor, stored)
        if stored.match_id and button not in _WHATEVER_THE_REPLY:
            check_has_time(visitor, stored)
        if button in _BUTTONS or button == "hint":
            return _press(visitor, stored, button, given.pick)
        # The coach's warning takes a search, so the move is tried before the write lock is taken.
        outcome = stored.guided.try_move(given, check_announced, knowledge_of(visitor))
        return _save_move(visitor, stored, outcome)
    except NotNow:
        # What moved the game on may have been this very form, sent twice at once.
        if receipt := earlier_receipt(visitor):
            return bool(receipt.result)
        raise StaleForm(given) from None


def _check_version(stored: StoredGame, version: str, button: str) -> None:
    """Raise `NotNow` if the game has moved on since the form was drawn."""
    if version == str(stored.version):
        return
    if button in _WHATEVER_THE_REPLY and version == str(stored.players_version):
        return
    raise NotNow


@acts_once
def _press(visitor: Visitor, seen: StoredGame, button: str, pick: str) -> bool:
    stored = own_game(visitor, seen.key)
    if stored.players_version != seen.players_version:
        raise NotNow
    guided = _after_button(stored.guided, button, pick)
    # In a match, only a move that the coach held back can be taken back so. The friend never saw it.
    if button in ("hint", "take-back"):
        games.make_own_side_unrated(visitor.db, stored)
    save_game(visitor.db, stored, guided, by_player=True, now=visitor.now)
    return button == "hint"


def _after_button(guided: GuidedGame, button: str, pick: str) -> GuidedGame:
    if button == "hint":
        return guided.ask_hint(pick)
    return _BUTTONS[button](guided)


@acts_once
def _save_move(visitor: Visitor, stored: StoredGame, outcome: MoveOutcome) -> bool:
    if games.version_of(visitor.db, stored.id) != stored.version:
        raise NotNow
    if stored.match_id:
        check_has_time(visitor, stored)
    guided = outcome.guided
    save_game(visitor.db, stored, guided, by_player=True, now=visitor.now)
    # At one screen, the other side's sums are a friend's.
    if stored.game.position.turn is stored.setup.side:
        _record_sum(visitor, stored, outcome.attempt)
    with_coach = guided.coach.coaching or stored.guided.coach.teaching
    return guided.game == stored.game and not guided.coach.held and not with_coach


def _record_sum(visitor: Visitor, stored: StoredGame, attempt: Attempt) -> None:
    """Keep an attempt. A right sum is no new evidence if it was already counted for a move that was taken back."""
    evidence = attempt.grade.evidence
    if evidence and evidence.known:
        times_counted = attempts.times_known_in_game(visitor.db, stored.id, evidence.entry)
        if times_counted > stored.guided.times_played(evidence.entry):
            attempt = replace(attempt, grade=replace(attempt.grade, evidence=None, stated=None))
    record_attempt(visitor, AttemptAt("game_id", stored.id, stored.version), attempt)


@acts_once
def make_puzzle_of_moment(visitor: Visitor, key: str, moment_name: str) -> int:
    """Queue the job that makes a puzzle of a moment, such as `12/missed-win`, and return the job's id."""
    stored = own_game(visitor, key)
    sent_ply, _slash, fault = moment_name.partition("/")
    plies_played = [str(ply) for ply in range(len(stored.game.turns))]
    if not stored.may_be_reviewed or sent_ply not in plies_played:
        raise NotFound
    ply = int(sent_ply)
    # The puzzle is the win that the move missed, or else the one that it allowed.
    plies_before_puzzle = ply
    if fault == "allowed-loss":
        plies_before_puzzle += 1
    arguments = {"game": stored.key, "ply": ply, "plies": plies_before_puzzle, "when": vars(visitor.when)}
    return queue_for_learner(visitor.db, or_404(visitor.learner_id), JobKind.MOMENT_PUZZLE, arguments)

"""Starting a game, playing it, and asking for its review."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count

from trainer.access.ownership import NotFound, own_game
from trainer.access.visitor import Visitor
from trainer.actions.accounts.logins import ensure_learner
from trainer.actions.learn.recording import record_attempt
from trainer.actions.once import StaleForm, acts_once, earlier_receipt
from trainer.actions.play.game_saving import add_game, save_game
from trainer.actions.play.match_offers import check_in_play
from trainer.actions.queueing import ensure_job
from trainer.engine.position import Position, Side
from trainer.engine.table import TableEntry
from trainer.games.coach import Guidance
from trainer.games.game import Game
from trainer.games.guided import TWO_PLAYERS, GuidedGame, NotNow, Setup, StoredGame
from trainer.learning.progress import Attempt
from trainer.puzzles.kind import Answer
from trainer.store import jobs
from trainer.store.connection import Db
from trainer.store.faults import StorageError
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
    """The game's key. The same identity leads to the same game, for as long as that one will do."""
    for number in count():
        key = visitor.signer.keyed_hash("game", ensure_learner(visitor), identity, number, setup, game.turns)
        earlier = games.find(visitor.db, key)
        if earlier is None:
            add_game(visitor.db, key, visitor.learner_id, setup, game, visitor.now)
        if earlier is None or (earlier.learner_id == visitor.learner_id and will_do(earlier.game)):
            break
    return key


@acts_once
def start_game(visitor: Visitor, setup: Setup, start: Position) -> str:
    key = secrets.token_hex(10)
    add_game(visitor.db, key, ensure_learner(visitor), setup, Game(start), visitor.now)
    return key


@acts_once
def start_rematch(visitor: Visitor, key: str) -> str:
    stored = own_game(visitor, key)
    setup = stored.guided.setup.for_rematch()
    return _ensure_game(visitor, setup, Game(stored.game.start), key, lambda earlier: not earlier.ending)


@acts_once
def import_game(visitor: Visitor, game: Game) -> str:
    setup = Setup(Side.BLUE, TWO_PLAYERS, Guidance.HINTS, imported=True)
    return _ensure_game(visitor, setup, game, (game.start, game.start.board.signs), lambda earlier: earlier == game)


def flip_board(visitor: Visitor, key: str, flipped: bool) -> None:
    """The form says which way up, so a repeat changes nothing."""
    games.flip(visitor.db, own_game(visitor, key).id, flipped)


def act_in_game(visitor: Visitor, key: str, version: str, button: str, given: Answer, check_announced: bool) -> bool:
    """Press a button, or else try the move that was typed. Returns whether what was typed is still of use."""
    if receipt := earlier_receipt(visitor):
        return bool(receipt.result)
    stored = own_game(visitor, key)
    current_versions = [str(stored.version)]
    if button in _WHATEVER_THE_REPLY:
        current_versions.append(str(stored.players_version))
    try:
        if version not in current_versions:
            raise NotNow
        if stored.match_id:
            check_in_play(visitor, stored)
        if button in _BUTTONS or button == "hint":
            return _press(visitor, stored, button, given.pick)
        # The coach's warning takes a search, so the move is tried before the write lock is taken.
        guided, attempt = stored.guided.try_move(given, check_announced)
        return _save_move(visitor, stored, guided, attempt)
    except NotNow:
        if receipt := earlier_receipt(visitor):
            return bool(receipt.result)
        raise StaleForm(given) from None


@acts_once
def _press(visitor: Visitor, seen: StoredGame, button: str, pick: str) -> bool:
    stored = own_game(visitor, seen.key)
    if stored.players_version != seen.players_version:
        raise NotNow
    guided = stored.guided.ask_hint(pick) if button == "hint" else _BUTTONS[button](stored.guided)
    if button in ("hint", "take-back"):
        games.make_unrated(visitor.db, stored)
    save_game(visitor.db, stored, guided, True, visitor.now)
    return button == "hint"


@acts_once
def _save_move(visitor: Visitor, stored: StoredGame, guided: GuidedGame, attempt: Attempt) -> bool:
    if games.version_of(visitor.db, stored.id) != stored.version:
        raise NotNow
    save_game(visitor.db, stored, guided, True, visitor.now)
    # At one screen, the other side's sums are a friend's.
    if stored.game.position.turn is guided.setup.side:
        evidence = attempt.grade.evidence
        if evidence and evidence.known and _was_taken_back(visitor.db, stored, evidence.fact):
            attempt = replace(attempt, grade=replace(attempt.grade, evidence=None))
        record_attempt(visitor, AttemptAt("game_id", stored.id, stored.version), attempt)
    return guided.game == stored.game and not guided.coach.held


def _was_taken_back(db: Db, stored: StoredGame, fact: TableEntry) -> bool:
    """Whether a right sum for this fact is already counted for a move that no longer stands."""
    return attempts.times_known_in_game(db, stored.id, fact) > stored.guided.times_played(fact)


def ensure_review(visitor: Visitor, stored: StoredGame) -> None:
    """Queue the search for a game's turning points, unless it is done or under way."""
    if not stored.review_done:
        # With a full disk, the moves can still be stepped through.
        with suppress(StorageError):
            ensure_job(visitor.db, JobKind.REVIEW, {"game": stored.key, "version": stored.version})


@acts_once
def make_puzzle_of_moment(visitor: Visitor, key: str, moment_name: str) -> int:
    """Returns the job that proves it."""
    stored = own_game(visitor, key)
    ply, _slash, fault = moment_name.partition("/")
    if not stored.may_be_reviewed or ply not in map(str, range(len(stored.game.turns))):
        raise NotFound
    plies = int(ply) + (fault == "allowed-loss")
    arguments = {"game": stored.key, "ply": int(ply), "plies": plies, "when": vars(visitor.when)}
    return jobs.add(visitor.db, JobKind.MOMENT_PUZZLE, arguments, learner_id=visitor.learner_id)

"""Starting a game, playing it, and asking for its review."""

import secrets
from contextlib import suppress
from dataclasses import replace

from trainer.access.ownership import found, own_game
from trainer.access.visitor import Visitor
from trainer.actions.logins import ensure_learner
from trainer.actions.once import StaleForm, acts_once, earlier_receipt
from trainer.actions.queueing import ensure_job
from trainer.actions.recording import record_attempt
from trainer.engine.position import Position, Side
from trainer.engine.table import Fact
from trainer.games.coach import Guidance
from trainer.games.game import Game
from trainer.games.guided import TWO_PLAYERS, GuidedGame, NotNow, Setup, StoredGame
from trainer.learning.progress import Attempt
from trainer.puzzles.kind import Answer
from trainer.puzzles.puzzle import Puzzle
from trainer.store import attempts, events, games, jobs
from trainer.store.attempts import AttemptAt
from trainer.store.connection import Db
from trainer.store.faults import StorageError
from trainer.store.jobs import JobKind

_BUTTONS = {
    "insist": GuidedGame.insist,
    "pass": GuidedGame.pass_turn,
    "take-back": GuidedGame.take_back,
    "resign": GuidedGame.resign,
}
# These mean the same whether or not the computer has moved since the page was drawn.
_WHATEVER_THE_REPLY = ("take-back", "resign")


def save_game(db: Db, stored: StoredGame, guided: GuidedGame, by_player: bool) -> None:
    """Store the next version, tell its page, and queue any search that it now waits for."""
    games.save(db, stored, guided, by_player)
    events.announce(db, events.game_topic(stored.key))
    if guided.waits_for_search:
        jobs.add(db, JobKind.COMPUTER_MOVE, {"game": stored.key, "version": stored.version + 1})


def _ensure_game(visitor: Visitor, setup: Setup, game: Game, identity: object) -> str:
    """The game's key. The same identity leads to the same game."""
    key = visitor.signer.keyed_hash("game", ensure_learner(visitor), identity, setup, game.turns)
    if games.find(visitor.db, key) is None:
        stored = games.add(visitor.db, key, visitor.learner_id, setup, game.start, visitor.now)
        save_game(visitor.db, stored, GuidedGame(setup, game), by_player=True)
    return key


@acts_once
def start_game(visitor: Visitor, setup: Setup, start: Position) -> str:
    return _ensure_game(visitor, setup, Game(start), secrets.token_hex(8))


@acts_once
def start_rematch(visitor: Visitor, key: str) -> str:
    stored = own_game(visitor, key)
    return _ensure_game(visitor, stored.guided.setup.for_rematch(), Game(stored.game.start), (key, stored.version))


@acts_once
def import_game(visitor: Visitor, game: Game) -> str:
    setup = Setup(Side.BLUE, TWO_PLAYERS, Guidance.HINTS, imported=True)
    return _ensure_game(visitor, setup, game, (game.start, game.resigned, game.start.board.signs))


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
    save_game(visitor.db, stored, guided, by_player=True)
    return button == "hint"


@acts_once
def _save_move(visitor: Visitor, stored: StoredGame, guided: GuidedGame, attempt: Attempt) -> bool:
    if games.version_of(visitor.db, stored.id) != stored.version:
        raise NotNow
    save_game(visitor.db, stored, guided, by_player=True)
    # At one screen, the other side's sums are a friend's.
    if stored.game.position.turn is guided.setup.side:
        evidence = attempt.grade.evidence
        if evidence and evidence.known and _was_taken_back(visitor.db, stored, evidence.fact):
            attempt = replace(attempt, grade=replace(attempt.grade, evidence=None))
        record_attempt(visitor, AttemptAt("game_id", stored.id, stored.version), attempt)
    return guided.game == stored.game and not guided.coach.held


def _was_taken_back(db: Db, stored: StoredGame, fact: Fact) -> bool:
    """Whether a right sum for this fact is already counted for a move that no longer stands."""
    return attempts.times_known_in_game(db, stored.id, fact) > stored.guided.times_played(fact)


def ensure_review(visitor: Visitor, stored: StoredGame) -> None:
    """Queue the search for a game's turning points, unless it is done or under way."""
    if stored.reviewed < len(stored.game.turns):
        # With a full disk, the moves can still be stepped through.
        with suppress(StorageError):
            ensure_job(visitor.db, JobKind.REVIEW, {"game": stored.key, "version": stored.version})


@acts_once
def make_puzzle_of_moment(visitor: Visitor, key: str, moment_name: str) -> int:
    """Returns the job that proves it."""
    stored = own_game(visitor, key)
    moment = found(next((one for one in stored.moments if f"{one.ply}/{one.fault}" == moment_name), None))
    kind, position = moment.tactic(stored.game)
    arguments = {"game_id": stored.id, "question": Puzzle(kind, position, ()).question(), "when": vars(visitor.when)}
    return jobs.add(visitor.db, JobKind.MOMENT_PUZZLE, arguments, learner_id=visitor.learner_id)

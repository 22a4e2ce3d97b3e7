"""Jobs for games: the computer's move, the review, and a puzzle from a turning point."""

import time
from random import Random

from trainer.access.ownership import found
from trainer.actions.games import save_game
from trainer.engine.computer import THINKING_SECONDS, choose_move
from trainer.games.guided import StoredGame
from trainer.games.review import moments_at
from trainer.jobs.proving import prove
from trainer.jobs.runners import runner_count
from trainer.jobs.steps import Steps, nothing_to_save
from trainer.learning.history import When
from trainer.learning.places import GameMomentPlace
from trainer.learning.progress import PuzzleProgress
from trainer.puzzles.puzzle import Puzzle
from trainer.store import events, games, jobs, works
from trainer.store.connection import Db
from trainer.store.folder import DataFolder
from trainer.store.jobs import Job, Lane

# However long the queue, thinking ends about this long after a move was asked for.
_REPLY_SECONDS = 2.0
_LEAST_THOUGHT = 0.01
_PROOF_SECONDS = 5


def _game_as_queued(db: Db, job: Job) -> StoredGame | None:
    """None if the game has moved on since the job was queued."""
    stored = games.find(db, job.arguments["game"])
    return stored if stored and stored.version == job.arguments["version"] else None


def _thinking_seconds(db: Db, job: Job) -> float:
    """Less while other games are waiting."""
    waiting, runners = jobs.count_untaken(db, Lane.PUPILS), runner_count(Lane.PUPILS)
    if not waiting:
        return THINKING_SECONDS
    fair_share = _REPLY_SECONDS * runners / (waiting + 1)
    time_left = job.created_at + _REPLY_SECONDS - time.time()
    return max(_LEAST_THOUGHT, min(THINKING_SECONDS, fair_share, time_left))


def computer_move(folder: DataFolder, job: Job) -> Steps:
    db = folder.db
    stored = _game_as_queued(db, job)
    if stored is None or not stored.guided.waits_for_search:
        return nothing_to_save
    rng, game = Random(f"{stored.key}/{stored.version}"), stored.game
    move = choose_move(
        game.position,
        stored.guided.search_level,
        rng,
        _thinking_seconds(db, job),
        set(game.positions),
        easy_sums=not stored.guided.computers_turn,
    )
    guided = stored.guided.after_search(move)
    yield 1, 1

    def save() -> None:
        if games.version_of(db, stored.id) == stored.version:
            save_game(db, stored, guided, by_player=False)

    return save


def review(folder: DataFolder, job: Job) -> Steps:
    db = folder.db
    stored = _game_as_queued(db, job)
    if stored is None:
        return nothing_to_save
    moments, plies = list(stored.moments), len(stored.game.turns)
    for ply in range(stored.reviewed, plies):
        moments += moments_at(stored.game, ply)
        with db.writing():
            if games.version_of(db, stored.id) != stored.version:
                return nothing_to_save
            games.save_review(db, stored.id, ply + 1, moments)
        yield ply + 1, plies
    return lambda: events.announce(db, events.game_topic(stored.key))


def moment_puzzle(folder: DataFolder, job: Job) -> Steps:
    """Its result is the id of the new piece of work."""
    db, question = folder.db, Puzzle.load(job.arguments["question"])
    puzzle = yield from prove(question, folder.packs(question.position.board), _PROOF_SECONDS)
    place = GameMomentPlace(job.arguments["game_id"], puzzle.fingerprint)

    def save() -> int:
        learner_id = found(job.learner_id)
        if work := works.find(db, learner_id, place):
            return work.id
        return works.add(db, learner_id, place, PuzzleProgress(puzzle), When(**job.arguments["when"]))

    return save

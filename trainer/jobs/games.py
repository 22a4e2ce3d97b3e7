"""Jobs for games: the computer's move, the review, and a puzzle from a turning point."""

import math
import time
from collections.abc import Generator
from random import Random

from trainer.access.ownership import or_404
from trainer.actions.play.game_saving import save_game
from trainer.arithmetic.patterns import example_of
from trainer.engine.computer import THINKING_SECONDS, choose_move
from trainer.games.game import Turn
from trainer.games.guided import StoredGame
from trainer.games.ladder import LADDER
from trainer.games.review import Moment, conclude, first_short_win, moments_at
from trainer.games.turning_point import Stepwise
from trainer.jobs.proving import prove
from trainer.jobs.runners import runner_count
from trainer.jobs.steps import Progress, Save, Steps, nothing_to_save
from trainer.learning.history import When
from trainer.learning.places import GameMomentPlace
from trainer.learning.progress import PuzzleProgress
from trainer.puzzles.puzzle import Puzzle
from trainer.store import events, jobs
from trainer.store.connection import Db
from trainer.store.folder import DataFolder
from trainer.store.jobs import Job, Lane
from trainer.store.learn import memories, works
from trainer.store.play import games
from trainer.text.errors import InputError
from trainer.text.translation import _

# However long the queue, thinking ends about this long after a move was asked for.
_REPLY_SECONDS = 2.0
_LEAST_THOUGHT = 0.01
# A review stops when no page has asked after it for this long.
UNWANTED_SECONDS = 10


def _game_as_queued(db: Db, job: Job) -> StoredGame | None:
    """The game that a job names, unless it has moved on since the job was queued."""
    stored = games.find(db, job.arguments["game"])
    if stored and stored.version == job.arguments["version"]:
        return stored
    return None


def _thinking_seconds(db: Db, job: Job) -> float:
    """How long the computer may think, which is less while other games are waiting."""
    waiting = jobs.count_untaken(db, Lane.PUPILS)
    if not waiting:
        return THINKING_SECONDS
    fair_share = _REPLY_SECONDS * runner_count(Lane.PUPILS) / (waiting + 1)
    time_left = job.created_at + _REPLY_SECONDS - time.time()
    seconds = min(THINKING_SECONDS, fair_share, time_left)
    return max(_LEAST_THOUGHT, seconds)


def computer_move(folder: DataFolder, job: Job) -> Steps:
    """Search for the computer's move, or for a hint, and save the game unless it has moved on meanwhile."""
    db = folder.db
    stored = _game_as_queued(db, job)
    if stored is None or not stored.guided.waits_for_search:
        return nothing_to_save
    turn = _choose_turn(db, stored, _thinking_seconds(db, job))
    guided = stored.guided.after_search(turn)
    yield 1, 1

    def save() -> None:
        if games.version_of(db, stored.id) == stored.version:
            save_game(db, stored, guided, False, time.time())

    return save


def _choose_turn(db: Db, stored: StoredGame, seconds: float) -> Turn:
    guided = stored.guided
    position = stored.game.position
    seen = set(stored.game.positions)
    rng = Random(f"{stored.key}/{stored.version}")
    if guided.setup.opponent and guided.computers_turn:
        return LADDER[guided.setup.opponent].choose(position, rng, seconds, seen)
    is_hint = not guided.computers_turn
    to_practise = {example_of(key).entry for key in memories.being_learnt(db, stored.learner_id)}
    move = choose_move(position, guided.search_level, rng, seconds, seen, easy_sums=is_hint, to_practise=to_practise)
    return Turn.simplest(position, move)


def review(folder: DataFolder, job: Job) -> Steps:
    """Find a game's notable moments, for as long as someone waits for them."""
    steps = _review(folder, job)
    while _is_wanted(folder.db, job):
        try:
            yield next(steps)
        except StopIteration as end:
            save: Save = end.value
            return save
    return nothing_to_save


def _is_wanted(db: Db, job: Job) -> bool:
    as_now = jobs.find(db, job.id)
    return as_now is not None and time.time() - as_now.wanted_at < UNWANTED_SECONDS


def _review(folder: DataFolder, job: Job) -> Steps:
    """Each ply's moments are saved as they are found, so a later job can go on from there."""
    db = folder.db
    stored = _game_as_queued(db, job)
    if stored is None:
        return nothing_to_save
    moments = list(stored.moments)
    plies = len(stored.game.turns)
    for ply in range(stored.reviewed, plies):
        moments += moments_at(stored.game, ply)
        with db.writing():
            if games.version_of(db, stored.id) != stored.version:
                return nothing_to_save
            games.save_review(db, stored.id, ply + 1, moments)
        yield ply + 1, plies
    concluded = yield from _with_progress(conclude(stored.game, moments), (plies, plies))

    def save() -> None:
        if games.version_of(db, stored.id) == stored.version:
            games.save_review(db, stored.id, plies, concluded, done=True)
        events.announce(db, events.game_topic(stored.key))

    return save


def _with_progress(steps: Stepwise[list[Moment]], progress: Progress) -> Generator[Progress, None, list[Moment]]:
    """Run a stepwise search to its end, reporting the same progress at each step."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return list(end.value)
        yield progress


def moment_puzzle(folder: DataFolder, job: Job) -> Steps:
    """Make a puzzle from a short win in a game. Its result is the id of the learner's work on it."""
    db = folder.db
    stored = or_404(games.find(db, job.arguments["game"]))
    tactic = first_short_win(stored.game, job.arguments["plies"])
    if tactic is None:
        raise InputError(_("There is no win short enough for a puzzle here."))
    question = Puzzle(*tactic, ())
    # The win is known to be there, so this waits its turn for as long as a busy server needs.
    puzzle = yield from prove(question, folder.packs(question.position.board), math.inf)
    place = GameMomentPlace(stored.id, puzzle.fingerprint)

    def save() -> int:
        learner_id = or_404(job.learner_id)
        if work := works.find(db, learner_id, place):
            return work.id
        return works.add(db, learner_id, place, PuzzleProgress(puzzle), When(**job.arguments["when"]))

    return save

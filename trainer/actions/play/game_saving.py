"""Storing a game's next version. In a match, the other player's game and the clocks follow it."""

from dataclasses import replace

from trainer.access.ownership import or_404
from trainer.actions.downtime import give_back_downtime
from trainer.games.game import Game
from trainer.games.game_rating import computers_rating
from trainer.games.guided import GuidedGame, Setup, StoredGame
from trainer.store import events, jobs
from trainer.store.connection import Db
from trainer.store.jobs import JobKind
from trainer.store.play import games, matches


def add_game(
    db: Db, key: str, learner_id: int, setup: Setup, game: Game, now: float, match_id: int | None = None
) -> None:
    """Store a learner's new game. It is rated against the computer only if it has the usual start."""
    stored = games.add(db, key, learner_id, setup, game.start, now, match_id)
    if game.has_usual_start:
        games.set_rival_rating(db, stored.id, computers_rating(setup))
    _save_one_side(db, stored, GuidedGame(setup, game), by_player=True, now=now)


def save_game(db: Db, stored: StoredGame, guided: GuidedGame, by_player: bool, now: float) -> None:
    """Make `guided` a game's next version. In a match, the other player's game and the clocks follow it."""
    _save_one_side(db, stored, guided, by_player, now)
    if stored.match_id is None or guided.game == stored.game:
        return
    give_back_downtime(db, now)
    if other_side := games.other_side(db, stored):
        their_game = _as_the_other_sees_it(guided.game, other_side.game)
        _save_one_side(db, other_side, other_side.guided.changed_to(their_game), by_player=False, now=now)
    match = or_404(matches.by_id(db, stored.match_id))
    matches.save(db, match.after_change(stored.game, guided.game, now))


def _as_the_other_sees_it(game: Game, their_game: Game) -> Game:
    """The other player's copy of a game that has changed. The turns that they already have keep their sums."""
    kept_turns = their_game.turns[: len(game.turns)]
    signs = game.start.board.signs
    new_turns = [turn.for_other_eyes(signs) for turn in game.turns[len(kept_turns) :]]
    return replace(game, turns=(*kept_turns, *new_turns))


def _save_one_side(db: Db, stored: StoredGame, guided: GuidedGame, by_player: bool, now: float) -> None:
    """Save one player's game, tell the pages that watch it, and queue any search that it now waits for."""
    games.save(db, stored, guided, by_player, now)
    events.announce(db, events.game_topic(stored.key))
    if guided.setup.activity_id:
        events.announce(db, events.activity_topic(guided.setup.activity_id))
    if guided.waits_for_search:
        jobs.add(db, JobKind.COMPUTER_MOVE, {"game": stored.key, "version": stored.version + 1})

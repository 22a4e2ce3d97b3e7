"""Storing a game's next version. In a match, the other player's game and the clocks follow it."""

from dataclasses import replace

from trainer.access.ownership import or_404
from trainer.actions.downtime import give_back_downtime
from trainer.engine.position import Position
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
    stored = games.add(db, key, learner_id, setup, game.start, now, match_id)
    if game.start == Position.start(game.start.board):
        games.set_rival_rating(db, stored.id, computers_rating(setup))
    _save_one(db, stored, GuidedGame(setup, game), True, now)


def save_game(db: Db, stored: StoredGame, guided: GuidedGame, by_player: bool, now: float) -> None:
    _save_one(db, stored, guided, by_player, now)
    if stored.match_id is None or guided.game == stored.game:
        return
    give_back_downtime(db, now)
    if other := games.other_side(db, stored):
        game, signs = guided.game, guided.game.start.board.signs
        new_turns = (turn.for_other_eyes(signs) for turn in game.turns[len(other.game.turns) :])
        theirs = replace(game, turns=(*other.game.turns[: len(game.turns)], *new_turns))
        _save_one(db, other, other.guided.changed_to(theirs), False, now)
    matches.save(db, or_404(matches.by_id(db, stored.match_id)).after_change(stored.game, guided.game, now))


def _save_one(db: Db, stored: StoredGame, guided: GuidedGame, by_player: bool, now: float) -> None:
    """Also tells its page, and queues any search that it now waits for."""
    games.save(db, stored, guided, by_player, now)
    events.announce(db, events.game_topic(stored.key))
    if guided.setup.activity_id:
        events.announce(db, events.activity_topic(guided.setup.activity_id))
    if guided.waits_for_search:
        jobs.add(db, JobKind.COMPUTER_MOVE, {"game": stored.key, "version": stored.version + 1})

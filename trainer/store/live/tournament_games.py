"""The games that are being played in a tournament, read all at once."""

from dataclasses import dataclass, field

from trainer.engine.position import Move
from trainer.games.game import Turn
from trainer.store.connection import Db


@dataclass
class GameSoFar:
    """An unfinished game. It began from its tournament's position."""

    # The computer's character, or None between two pupils.
    character: str | None
    turns: list[Turn] = field(default_factory=list)


def in_play(db: Db, activity_id: int) -> dict[str, GameSoFar]:
    """A tournament's unfinished games, by key. A game between two pupils is here once for each."""
    sql = """SELECT key, opponent, move, partner, sum FROM games
        LEFT JOIN turns ON game_id = games.id AND NOT taken_back
        WHERE activity_id = ? AND ending IS NULL ORDER BY games.id, ply"""
    games: dict[str, GameSoFar] = {}
    for key, character, move, partner, typed_sum in db.tuples(sql, [activity_id]):
        game = games.setdefault(key, GameSoFar(character))
        if move is not None:
            game.turns.append(Turn(Move.parse(move), partner, typed_sum))
    return games

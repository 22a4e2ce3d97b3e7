"""A learner's games, listed and counted."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from trainer.store.connection import Db

# It was decided on the board, or each side had made two moves. In a tournament, no other game counts.
_WAS_PLAYED = """(own.ending IN ('landed', 'mate')
    OR (SELECT count(*) FROM turns WHERE game_id = own.id AND NOT taken_back) >= 4)"""
# The finished games that count in a record or a rating. Level 0 is two players at one screen.
_REAL_GAME = f"""level != 0 AND NOT from_analysis AND ending NOT IN ('stopped', 'walkover')
    AND (activity_id IS NULL OR {_WAS_PLAYED})"""
_SCORE = "CASE WHEN winner IS NULL THEN 0.5 ELSE winner = side END"


class ListedGame(NamedTuple):
    """What a list shows of a game, which is read without its turns."""

    id: int
    key: str
    begun_at: float
    side: str
    level: int
    opponent: str | None
    path_step: str | None
    imported: bool
    ending: str | None
    winner: str | None
    match_id: int | None
    plies: int


def of_learner(db: Db, learner_id: int, skip: int, count: int) -> list[ListedGame]:
    """A page of a learner's games, newest first. An invitation that nobody took up is no game."""
    sql = """SELECT games.id, games.key, begun_at, side, level, opponent, path_step, imported, ending, winner,
        match_id, (SELECT count(*) FROM turns WHERE game_id = games.id AND NOT taken_back) AS plies
        FROM games LEFT JOIN matches ON matches.id = match_id
        WHERE learner_id = ? AND coalesce(state, 'over') IN ('playing', 'over')
        ORDER BY games.id DESC LIMIT ? OFFSET ?"""
    return [ListedGame(**row) for row in db.all(sql, [learner_id, count, skip])]


def keys_in_play(db: Db, learner_id: int, count: int) -> list[str]:
    """The keys of a learner's unfinished games against an opponent: matches first, and then the newest."""
    sql = "SELECT key FROM games WHERE learner_id = ? AND ending IS NULL AND level != 0 AND NOT from_analysis"
    return db.column(f"{sql} ORDER BY match_id IS NULL, id DESC LIMIT ?", [learner_id, count])


class GameResults(NamedTuple):
    """How many of a learner's games were won, drawn and lost."""

    won: int
    drawn: int
    lost: int


def results_of_each(db: Db, learner_ids: Sequence[int]) -> dict[int, GameResults]:
    """Count the finished games of several learners."""
    sql = f"""SELECT learner_id, total(winner = side), total(winner IS NULL), total(winner != side) FROM games AS own
        WHERE learner_id IN (SELECT value FROM json_each(?)) AND {_REAL_GAME} GROUP BY learner_id"""
    results = dict.fromkeys(learner_ids, GameResults(won=0, drawn=0, lost=0))
    for learner_id, *counts in db.tuples(sql, [json.dumps(learner_ids)]):
        results[learner_id] = GameResults(*map(int, counts))
    return results


def rated_results(db: Db, learner_id: int) -> list[tuple[int, float]]:
    """The rival's rating and the learner's score in each rated game, oldest first.

    A loss to a friend who took a hint is not rated.
    """
    friend_had_help = """EXISTS (SELECT 1 FROM games AS theirs
        WHERE theirs.match_id = own.match_id AND theirs.id != own.id AND theirs.rival_rating IS NULL)"""
    sql = f"""SELECT rival_rating, {_SCORE} FROM games AS own
        WHERE learner_id = ? AND {_REAL_GAME} AND rival_rating AND NOT ({_SCORE} = 0 AND {friend_had_help})
        ORDER BY ended_at, id"""
    return db.tuples(sql, [learner_id])


def opponents_beaten(db: Db, learner_id: int) -> set[str]:
    """The keys of the ladder's opponents whom a learner has beaten."""
    sql = "SELECT opponent FROM games WHERE learner_id = ? AND winner = side AND opponent IS NOT NULL"
    return set(db.column(sql, [learner_id]))


class TournamentGame(NamedTuple):
    """One player's side of a game in a tournament."""

    key: str
    learner_id: int
    # None is the computer.
    opponent_id: int | None
    side: str
    ended_at: float | None
    ending: str | None
    winner: str | None
    was_played: bool


def of_tournament(db: Db, activity_id: int) -> list[TournamentGame]:
    """Every game of a tournament, oldest first. A match is listed once for each of its players."""
    sql = f"""SELECT own.key, own.learner_id, other.learner_id AS opponent_id,
        own.side, own.ended_at, own.ending, own.winner, {_WAS_PLAYED} AS was_played
        FROM games AS own LEFT JOIN games AS other ON other.match_id = own.match_id AND other.id != own.id
        WHERE own.activity_id = ? ORDER BY own.id"""
    return [TournamentGame(**row) for row in db.all(sql, [activity_id])]


def open_in_tournament(db: Db, activity_id: int, learner_id: int) -> str | None:
    """The key of a learner's unfinished game in a tournament."""
    sql = "SELECT key FROM games WHERE activity_id = ? AND learner_id = ? AND ending IS NULL"
    key: str | None = db.value(sql, [activity_id, learner_id])
    return key

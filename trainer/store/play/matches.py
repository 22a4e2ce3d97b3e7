"""Games between two devices. Each player's moves and sums are in a game of their own."""

from dataclasses import replace

from trainer.engine.position import Side
from trainer.games.match import Match, MatchState, Offer
from trainer.store import events
from trainer.store.connection import Db, Row, Values

# A clock that has run for longer than this has run out, so nothing need watch it.
_LONGEST_TURN = 7200
_RUNNING = "state = 'playing' AND blue_seconds IS NOT NULL AND turn_began_at > ?"


def _match(row: Row) -> Match:
    row["state"] = MatchState(row["state"])
    if row["offer"]:
        row["offer"] = Offer(row["offer"])
    for column in ("offered_by", "phrase_by"):
        if row[column]:
            row[column] = Side(row[column])
    return Match(**row)


def _first(db: Db, condition: str, values: Values) -> Match | None:
    row = db.one(f"SELECT * FROM matches WHERE {condition}", values)
    if row is None:
        return None
    return _match(row)


def by_id(db: Db, match_id: int | None) -> Match | None:
    """The match with this id. An id of None, as a game outside a match has, finds nothing."""
    if match_id is None:
        return None
    return _first(db, "id = ?", [match_id])


def by_key(db: Db, key: str | None) -> Match | None:
    """The match whose host's game has this key. A key of None finds nothing."""
    if key is None:
        return None
    return _first(db, "key = ?", [key])


def by_code(db: Db, code: str) -> Match | None:
    """The match whose invitation has this code, even if it has expired."""
    return _first(db, "code = ?", [code])


def add(db: Db, key: str, host_id: int, seconds: int | None, now: float) -> int:
    """Store a match with `seconds` on each clock, and return its id. Its invitation is not open to anyone yet."""
    row = {
        "key": key,
        "state": MatchState.INVITED,
        "host_id": host_id,
        "blue_seconds": seconds,
        "red_seconds": seconds,
        "created_at": now,
        "expires_at": now,
        "turn_began_at": now,
    }
    return db.add("matches", row)


def save(db: Db, match: Match) -> None:
    """Store a match's next version, and tell both players' pages."""
    columns = vars(match) | {"version": match.version + 1}
    del columns["id"]
    db.change("matches", match.id, **columns)
    for key in db.column("SELECT key FROM games WHERE match_id = ?", [match.id]):
        events.announce(db, events.game_topic(key))


def sent_by(db: Db, host_id: int, since: float) -> list[Match]:
    """The matches that a learner has invited anyone to since a time."""
    sql = "SELECT * FROM matches WHERE host_id = ? AND created_at > ?"
    return [_match(row) for row in db.all(sql, [host_id, since])]


def challenge_to(db: Db, learner_id: int, now: float) -> Match | None:
    """The oldest open invitation that names this learner."""
    condition = "invited_id = ? AND state = 'invited' AND expires_at > ? AND host_id IS NOT NULL ORDER BY id"
    return _first(db, condition, [learner_id, now])


def of_learner_in_play(db: Db, learner_id: int) -> list[Match]:
    """The matches that a learner has begun and not finished."""
    sql = "SELECT matches.* FROM games JOIN matches ON matches.id = match_id WHERE learner_id = ? AND state = 'playing'"
    return [_match(row) for row in db.all(sql, [learner_id])]


def is_paused(db: Db, match_id: int) -> bool:
    """Whether a teacher of either player has turned play off. A teacher's own tournament goes on."""
    sql = """SELECT 1 FROM games JOIN learners ON learners.id = learner_id JOIN classes ON classes.id = class_id
        WHERE match_id = ? AND play = 'off' AND activity_id IS NULL"""
    return bool(db.value(sql, [match_id]))


def keys_in_play_in_class(db: Db, class_id: int) -> list[str]:
    """One game of each match that a change of the class's rule would pause or resume."""
    sql = """SELECT min(key) FROM games JOIN learners ON learners.id = learner_id
        WHERE class_id = ? AND match_id IS NOT NULL AND ending IS NULL AND activity_id IS NULL GROUP BY match_id"""
    return db.column(sql, [class_id])


def any_clock_runs(db: Db, now: float) -> bool:
    """Whether a clock is running in any match."""
    return bool(db.value(f"SELECT 1 FROM matches WHERE {_RUNNING} LIMIT 1", [now - _LONGEST_TURN]))


def move_turns_back(db: Db, seconds: float, begun_after: float) -> None:
    """Make each running turn that seems to begin after some time begin `seconds` earlier."""
    for row in db.all(f"SELECT * FROM matches WHERE {_RUNNING}", [begun_after]):
        match = _match(row)
        save(db, replace(match, turn_began_at=match.turn_began_at - seconds))


def give_time_back(db: Db, stopped_at: float, now: float) -> None:
    """Move each running clock on, as if no time had passed since `stopped_at`."""
    for row in db.all(f"SELECT * FROM matches WHERE {_RUNNING}", [stopped_at - _LONGEST_TURN]):
        match = _match(row)
        seconds_used = max(0, stopped_at - match.turn_began_at)
        save(db, replace(match, turn_began_at=now - seconds_used))

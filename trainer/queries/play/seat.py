"""Reading a player's place in a match."""

from trainer.access.visitor import Visitor
from trainer.games.guided import StoredGame
from trainer.games.match import Match
from trainer.games.seat import Seat
from trainer.queries.live.tournament import tournament_is_on
from trainer.store.accounts import presence
from trainer.store.connection import Db
from trainer.store.play import games, matches


def seat_in_match(visitor: Visitor, stored: StoredGame) -> Seat | None:
    """The visitor's place in the match that their game belongs to, or None if it belongs to no match."""
    return seat_of(visitor.db, stored, visitor.now)


def seat_of(db: Db, stored: StoredGame, now: float) -> Seat | None:
    """The place of a game's owner in its match, or None if it belongs to no match."""
    match = matches.by_id(db, stored.match_id)
    if match is None:
        return None
    other_seen_at = None
    if other_id := games.other_player(db, match.id, stored.id):
        other_seen_at = presence.seen_at(db, other_id)
    return Seat(
        match=match,
        side=stored.setup.side,
        game=stored.game,
        now=now,
        other_seen_at=other_seen_at,
        rematch_offered=_is_offered_rematch(db, match, stored.learner_id, now),
        paused=matches.is_paused(db, match.id),
    )


def _is_offered_rematch(db: Db, match: Match, learner_id: int, now: float) -> bool:
    rematch = matches.by_key(db, match.rematch_key)
    if rematch is None:
        return False
    return rematch.is_open(now) and rematch.invited_id == learner_id


def is_in_running_tournament(visitor: Visitor, stored: StoredGame) -> bool:
    """Whether a game belongs to a tournament that has not ended."""
    return tournament_is_on(visitor.db, stored.setup.activity_id)

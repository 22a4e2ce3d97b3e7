"""A game between two devices, as one of its players sees it."""

from dataclasses import dataclass

from trainer.access.visitor import Visitor
from trainer.engine.position import Side
from trainer.games.game import Game
from trainer.games.guided import StoredGame
from trainer.games.match import AWAY_SECONDS, Match, MatchState, Offer
from trainer.queries.live.tournament import tournament_is_on
from trainer.store.accounts import presence
from trainer.store.play import games, matches

_LONGEST_WAIT_SECONDS = 30
# So that a page looks again just after a clock starts or runs out, and not just before.
_MARGIN_SECONDS = 0.3


@dataclass(frozen=True)
class Seat:
    """One player's place in a match, at one moment."""

    match: Match
    side: Side
    game: Game
    now: float
    # None if there is no other player: not yet, or no longer.
    other_seen_at: float | None
    rematch_offered: bool
    # A teacher has turned play off.
    paused: bool

    @property
    def in_play(self) -> bool:
        """Whether the match has begun, and is neither over nor paused."""
        return self.match.state is MatchState.PLAYING and not self.paused

    def seconds_left(self, side: Side) -> float:
        """The time on one side's clock. It stands still during a pause."""
        counted_until = self.now
        if self.paused:
            counted_until = self.match.turn_began_at
        return self.match.seconds_left(side, self.game.position.turn, counted_until)

    @property
    def seconds_until_clock_starts(self) -> float:
        """What is left of the time that a tournament gives its players to arrive."""
        return max(0, self.match.turn_began_at - self.now)

    @property
    def _others_turn(self) -> bool:
        return self.in_play and self.game.position.turn is not self.side

    @property
    def other_is_out_of_time(self) -> bool:
        """Whether the other player is to move, and their clock has run out."""
        return self._others_turn and self.match.is_out_of_time(self.side.other, self.now)

    @property
    def is_out_of_time(self) -> bool:
        """Whether this player is to move, and her clock has run out."""
        is_her_turn = self.in_play and self.game.position.turn is self.side
        return is_her_turn and self.match.is_out_of_time(self.side, self.now)

    @property
    def other_is_away(self) -> bool:
        """Whether the other player has been erased, or is to move and has not been seen for a while."""
        if self.other_seen_at is None:
            return self.in_play
        waited = self.now - max(self.other_seen_at, self.match.turn_began_at)
        return self._others_turn and waited > AWAY_SECONDS

    @property
    def offer_to_answer(self) -> Offer | None:
        """What the other player has asked for, if anything."""
        if self.match.offered_by is self.side:
            return None
        return self.match.offer

    @property
    def look_again_in(self) -> float:
        """In how many seconds the page should ask again. Time running out or a player leaving raises no event."""
        wait = self.seconds_until_clock_starts
        if not wait and self.in_play and self.match.has_clock:
            wait = self.seconds_left(self.game.position.turn)
        if not wait:
            return _LONGEST_WAIT_SECONDS
        return min(_LONGEST_WAIT_SECONDS, wait + _MARGIN_SECONDS)

    @property
    def state(self) -> str:
        """A short text that changes whenever the match's part of the page would."""
        flags = (
            self.paused,
            self.seconds_until_clock_starts > 0,
            self.other_is_out_of_time or self.is_out_of_time,
            self.other_is_away,
            self.rematch_offered,
            self.match.is_open(self.now),
        )
        digits = "".join(str(int(flag)) for flag in flags)
        return f"{self.match.version}.{digits}"


def seat_in_match(visitor: Visitor, stored: StoredGame) -> Seat | None:
    """The visitor's place in the match that their game belongs to, or None if it belongs to no match."""
    db = visitor.db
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
        now=visitor.now,
        other_seen_at=other_seen_at,
        rematch_offered=_is_offered_rematch(visitor, match),
        paused=matches.is_paused(db, match.id),
    )


def _is_offered_rematch(visitor: Visitor, match: Match) -> bool:
    rematch = matches.by_key(visitor.db, match.rematch_key)
    if rematch is None:
        return False
    return rematch.is_open(visitor.now) and rematch.invited_id == visitor.learner_id


def is_in_running_tournament(visitor: Visitor, stored: StoredGame) -> bool:
    """Whether a game belongs to a tournament that has not ended."""
    return tournament_is_on(visitor.db, stored.setup.activity_id)

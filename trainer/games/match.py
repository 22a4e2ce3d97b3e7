"""What two players on two devices share besides the moves: the invitation, the clocks, offers and phrases."""

from dataclasses import dataclass, replace
from enum import StrEnum

from trainer.engine.position import Side
from trainer.games.game import Game
from trainer.text.errors import InputError
from trainer.text.translation import _

CLOCK_SECONDS = 600
SECONDS_A_MOVE = 10
MORE_TIME_SECONDS = 120
# A player may leave once the other has been away, and has not moved, for this long.
AWAY_SECONDS = 120
CODE_LENGTH = 8

# All that one player can say to the other.
PHRASES = {
    "hello": _("Hello!"),
    "good-move": _("Good move!"),
    "oops": _("Oops!"),
    "thanks": _("Thank you!"),
    "good-game": _("Good game!"),
}


class MatchState(StrEnum):
    INVITED = "invited"
    REFUSED = "refused"
    CANCELLED = "cancelled"
    PLAYING = "playing"
    OVER = "over"


class Offer(StrEnum):
    DRAW = "draw"
    TAKE_BACK = "take-back"


@dataclass(frozen=True)
class Match:
    """`key` is that of the host's game, and so the invitation's address. Every change raises `version`."""

    id: int
    key: str
    code: str | None
    state: MatchState
    version: int
    created_at: float
    expires_at: float
    host_id: int | None
    # Until it is accepted: the one learner who may accept it, if it is not open to whoever has the link.
    invited_id: int | None
    # As they stood when the turn began. None where there is no clock.
    blue_seconds: float | None
    red_seconds: float | None
    turn_began_at: float
    offer: Offer | None = None
    offered_by: Side | None = None
    offered_at_ply: int | None = None
    phrase: str | None = None
    phrase_by: Side | None = None
    rematch_key: str | None = None

    @property
    def has_clock(self) -> bool:
        return self.blue_seconds is not None

    @property
    def has_begun(self) -> bool:
        return self.state in (MatchState.PLAYING, MatchState.OVER)

    def is_open(self, now: float) -> bool:
        return self.state is MatchState.INVITED and now < self.expires_at

    def seconds_left(self, side: Side, to_move: Side, now: float) -> float:
        stored = (self.blue_seconds if side is Side.BLUE else self.red_seconds) or 0
        if side is not to_move or self.state is not MatchState.PLAYING:
            return stored
        return max(0, stored - max(0, now - self.turn_began_at))

    def with_time_added(self, to_move: Side, seconds: float, now: float) -> "Match":
        """Settles what the side to move has used so far."""
        if not self.has_clock:
            return replace(self, turn_began_at=now)
        left = self.seconds_left(to_move, to_move, now) + seconds
        if to_move is Side.BLUE:
            return replace(self, blue_seconds=left, turn_began_at=now)
        return replace(self, red_seconds=left, turn_began_at=now)

    def after_change(self, before: Game, game: Game, now: float) -> "Match":
        """After a move, a take-back or the end."""
        mover, moved = before.position.turn, len(game.turns) > len(before.turns)
        # A draw is usually offered with a move, and stands until the other side answers or moves.
        offer_stands = moved and self.offer is Offer.DRAW and self.offered_by is mover and not game.ending
        return replace(
            self.with_time_added(mover, SECONDS_A_MOVE if moved else 0, now),
            state=MatchState.OVER if game.ending else self.state,
            offer=self.offer if offer_stands else None,
            offered_at_ply=None,
            phrase=self.phrase if self.phrase_by is mover else None,
        )

    def offering(self, offer: Offer, side: Side, ply: int) -> "Match":
        if self.offered_by is side and self.offered_at_ply == ply:
            raise InputError(_("You can ask again after the next move."))
        return replace(self, offer=offer, offered_by=side, offered_at_ply=ply)

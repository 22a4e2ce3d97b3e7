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

TIME_IS_UP = _("Your time is up. Your friend can give you more, or take the win.")

# All that one player can say to the other.
PHRASES = {
    "hello": _("Hello!"),
    "good-move": _("Good move!"),
    "oops": _("Oops!"),
    "thanks": _("Thank you!"),
    "good-game": _("Good game!"),
}


class MatchState(StrEnum):
    """How far a match has come. The values are stored."""

    INVITED = "invited"
    REFUSED = "refused"
    CANCELLED = "cancelled"
    PLAYING = "playing"
    OVER = "over"


class Offer(StrEnum):
    """What one player can ask of the other."""

    DRAW = "draw"
    TAKE_BACK = "take-back"


@dataclass(frozen=True)
class Match:
    """A game between two devices, from its invitation on.

    `key` is that of the host's game, and so the invitation's address. Every change raises `version`.
    """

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
        """Whether the players' time is limited."""
        return self.blue_seconds is not None

    @property
    def has_begun(self) -> bool:
        """Whether the invitation was accepted. The match may be over by now."""
        return self.state in (MatchState.PLAYING, MatchState.OVER)

    def is_open(self, now: float) -> bool:
        """Whether the invitation can still be accepted."""
        return self.state is MatchState.INVITED and now < self.expires_at

    def seconds_left(self, side: Side, to_move: Side, now: float) -> float:
        """The time on one side's clock, which is 0 where there are no clocks."""
        at_start_of_turn = self._stored_seconds(side)
        if side is not to_move or self.state is not MatchState.PLAYING:
            return at_start_of_turn
        used = max(0, now - self.turn_began_at)
        return max(0, at_start_of_turn - used)

    def _stored_seconds(self, side: Side) -> float:
        if side is Side.BLUE:
            return self.blue_seconds or 0
        return self.red_seconds or 0

    def with_time_added(self, to_move: Side, seconds: float, now: float) -> "Match":
        """Take what the side to move has used so far off its clock, add `seconds`, and count again from now."""
        if not self.has_clock:
            return replace(self, turn_began_at=now)
        left = max(0, self.seconds_left(to_move, to_move, now) + seconds)
        if to_move is Side.BLUE:
            return replace(self, blue_seconds=left, turn_began_at=now)
        return replace(self, red_seconds=left, turn_began_at=now)

    def after_change(self, before: Game, game: Game, now: float) -> "Match":
        """Bring the clocks, the offer and the phrase up to date after a move, a take-back or the end."""
        mover = before.position.turn
        moved = len(game.turns) > len(before.turns)
        seconds_earned = 0
        if moved:
            seconds_earned = SECONDS_A_MOVE
        match = self.with_time_added(mover, seconds_earned, now)
        if len(game.turns) < len(before.turns):
            match = self._after_take_back(before, game, now)
        # A draw is usually offered with a move, and stands until the other side answers or moves.
        offer_stands = moved and self.offer is Offer.DRAW and self.offered_by is mover
        if game.ending or not offer_stands:
            match = replace(match, offer=None)
        if self.phrase_by is not mover:
            match = replace(match, phrase=None)
        if game.ending:
            match = replace(match, state=MatchState.OVER)
        return replace(match, offered_at_ply=None)

    def _after_take_back(self, before: Game, game: Game, now: float) -> "Match":
        """The present turn costs nothing, and each move that goes gives up the seconds that it earned."""
        match = replace(self, turn_began_at=now)
        for position in before.positions[len(game.turns) : len(before.turns)]:
            match = match.with_time_added(position.turn, -SECONDS_A_MOVE, now)
        return match

    def is_out_of_time(self, to_move: Side, now: float) -> bool:
        """Whether the clock of the side to move has run out."""
        return self.has_clock and self.state is MatchState.PLAYING and self.seconds_left(to_move, to_move, now) <= 0

    def offering(self, offer: Offer, side: Side, ply: int) -> "Match":
        """This match with a side's offer waiting for an answer. A side may ask once a move."""
        if self.offered_by is side and self.offered_at_ply == ply:
            raise InputError(_("You can ask again after the next move."))
        return replace(self, offer=offer, offered_by=side, offered_at_ply=ply)

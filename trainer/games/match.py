"""What two players on two devices share besides the moves: the invitation, the clocks, offers and phrases."""

from dataclasses import dataclass, replace
from enum import StrEnum

from trainer.engine.position import Side
from trainer.games.game import Game
from trainer.text.translation import _

CLOCK_SECONDS = 600
SECONDS_A_MOVE = 10
MORE_TIME_SECONDS = 120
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
    in_tournament: bool = False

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

    def waits_for_first_move(self, game: Game) -> bool:
        """Whether the side to move has yet to start its clock. In a tournament, its first move does that."""
        return bool(self.in_tournament) and len(game.turns) < len(Side)

    def running_clock(self, game: Game) -> Side | None:
        """The side whose time is running, if any."""
        if self.has_clock and self.state is MatchState.PLAYING and not self.waits_for_first_move(game):
            return game.position.turn
        return None

    def seconds_left(self, side: Side, game: Game, now: float) -> float:
        """The time on one side's clock, which is 0 where there are no clocks."""
        seconds = self.red_seconds or 0
        if side is Side.BLUE:
            seconds = self.blue_seconds or 0
        if side is self.running_clock(game):
            seconds -= max(0, now - self.turn_began_at)
        return max(0, seconds)

    def charged(self, game: Game, now: float) -> "Match":
        """Take what the side to move has used so far off its clock, and count again from now."""
        side = game.position.turn
        return replace(self._with_clock(side, self.seconds_left(side, game, now)), turn_began_at=now)

    def with_time_added(self, game: Game, seconds: float) -> "Match":
        """Add to the clock of the side to move, if it has been started. The match must have been `charged`."""
        if self.waits_for_first_move(game):
            return self
        side = game.position.turn
        return self._with_clock(side, max(0, self.seconds_left(side, game, self.turn_began_at) + seconds))

    def _with_clock(self, side: Side, seconds: float) -> "Match":
        if not self.has_clock:
            return self
        if side is Side.BLUE:
            return replace(self, blue_seconds=seconds)
        return replace(self, red_seconds=seconds)

    def after_change(self, before: Game, game: Game, now: float) -> "Match":
        """Bring the clocks, the offer and the phrase up to date after a move, a take-back or the end."""
        mover = before.position.turn
        moved = len(game.turns) > len(before.turns)
        match = self._with_clocks_after(before, game, now)
        # A draw is usually offered with a move, and stands until the other side answers or moves.
        offer_stands = moved and self.offer is Offer.DRAW and self.offered_by is mover
        if game.ending or not offer_stands:
            match = replace(match, offer=None)
        if self.phrase_by is not mover:
            match = replace(match, phrase=None)
        if game.ending:
            match = replace(match, state=MatchState.OVER)
        return replace(match, offered_at_ply=None)

    def _with_clocks_after(self, before: Game, game: Game, now: float) -> "Match":
        if len(game.turns) > len(before.turns):
            return self.charged(before, now).with_time_added(before, SECONDS_A_MOVE)
        if len(game.turns) == len(before.turns):
            return self.charged(before, now)
        # In a take-back the present turn costs nothing, and each move that goes gives up the seconds that it earned.
        match = replace(self, turn_began_at=now)
        for ply in range(len(game.turns), len(before.turns)):
            match = match.with_time_added(before.before(ply), -SECONDS_A_MOVE)
        return match

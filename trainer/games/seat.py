"""The rules of a match, as a state machine: what one player may do at one moment, and what each thing leads to."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from trainer.engine.position import Side
from trainer.games.game import Ending, Game
from trainer.games.match import MORE_TIME_SECONDS, Match, MatchState, Offer
from trainer.text.errors import InputError
from trainer.text.translation import _

# A player may leave once the other has been away, and has not moved, for this long.
AWAY_SECONDS = 120
# A tournament waits less. An open page is noted at least every 50 seconds.
AWAY_SECONDS_IN_A_TOURNAMENT = 60
# For a pupil who is on the site, and does not come to her game.
SECONDS_FOR_A_FIRST_MOVE = 90


class Button(StrEnum):
    """What a player can press besides moving and resigning. Forms send the values."""

    OFFER_DRAW = "draw"
    ACCEPT_DRAW = "accept-draw"
    ASK_TAKE_BACK = "take-back"
    ACCEPT_TAKE_BACK = "accept-take-back"
    DECLINE = "decline"
    MORE_TIME = "more-time"
    CLAIM_WIN = "claim"
    LEAVE = "leave"


class NextState(NamedTuple):
    """What a button leads to. If the game has changed, the match has yet to follow it, by `Match.after_change`."""

    match: Match
    game: Game


@dataclass(frozen=True)
class Seat:
    """One player's place in a match, at one moment."""

    match: Match
    side: Side
    game: Game
    now: float
    # None if there is no other player: not yet, or no longer.
    other_seen_at: float | None
    rematch_offered: bool = False
    # A teacher has turned play off.
    paused: bool = False

    @property
    def in_play(self) -> bool:
        """Whether the match has begun, and is neither over nor paused."""
        return self.match.state is MatchState.PLAYING and not self.paused

    @property
    def running_clock(self) -> Side | None:
        """The side whose time is running, if any."""
        if self.paused:
            return None
        return self.match.running_clock(self.game)

    def seconds_left(self, side: Side) -> float:
        """The time on one side's clock. It stands still during a pause."""
        counted_until = self.now
        if self.paused:
            counted_until = self.match.turn_began_at
        return self.match.seconds_left(side, self.game, counted_until)

    def is_out_of_time(self, side: Side) -> bool:
        """Whether a side is to move, and its clock has run out."""
        return self.running_clock is side and self.seconds_left(side) <= 0

    @property
    def may_move(self) -> bool:
        """Whether it is this player's turn, and she has time left."""
        return self.in_play and self.game.position.turn is self.side and not self.is_out_of_time(self.side)

    @property
    def other_is_away(self) -> bool:
        """Whether the other player has been erased, or is to move and has kept this one waiting too long."""
        if self.other_seen_at is None:
            return self.in_play
        if not self.in_play or self.game.position.turn is self.side:
            return False
        waited = self.now - self.match.turn_began_at
        unseen = min(waited, self.now - self.other_seen_at)
        if not self.match.in_tournament:
            return unseen > AWAY_SECONDS
        has_not_come = self.match.waits_for_first_move(self.game) and waited > SECONDS_FOR_A_FIRST_MOVE
        return has_not_come or unseen > AWAY_SECONDS_IN_A_TOURNAMENT

    @property
    def offer_to_answer(self) -> Offer | None:
        """What the other player has asked for, if anything."""
        if self.match.offered_by is self.side:
            return None
        return self.match.offer

    @property
    def buttons(self) -> set[Button]:
        """What this player can press now."""
        other_is_out_of_time = self.is_out_of_time(self.side.other)
        is_allowed = {
            Button.OFFER_DRAW: True,
            Button.ASK_TAKE_BACK: self.game.last_ply_of(self.side) is not None,
            Button.ACCEPT_DRAW: self.offer_to_answer is Offer.DRAW,
            Button.ACCEPT_TAKE_BACK: self.offer_to_answer is Offer.TAKE_BACK,
            Button.DECLINE: self.offer_to_answer is not None,
            Button.MORE_TIME: other_is_out_of_time,
            Button.CLAIM_WIN: other_is_out_of_time,
            Button.LEAVE: self.other_is_away,
        }
        return {button for button in Button if self.in_play and is_allowed[button]}

    def after(self, button: Button) -> NextState:
        """Press a button. One that no longer applies, since the game has moved on, changes nothing."""
        # To offer a draw when the other has offered one is to accept it.
        if button is Button.OFFER_DRAW and Button.ACCEPT_DRAW in self.buttons:
            button = Button.ACCEPT_DRAW
        if button not in self.buttons:
            return NextState(self.match, self.game)
        return NextState(self._match_after(button), self._game_after(button))

    def _match_after(self, button: Button) -> Match:
        match button:
            case Button.OFFER_DRAW:
                return self._offering(Offer.DRAW)
            case Button.ASK_TAKE_BACK:
                return self._offering(Offer.TAKE_BACK)
            case Button.DECLINE:
                return replace(self.match, offer=None)
            case Button.MORE_TIME:
                return self.match.charged(self.game, self.now).with_time_added(self.game, MORE_TIME_SECONDS)
        return self.match

    def _offering(self, offer: Offer) -> Match:
        ply = len(self.game.turns)
        if self.match.offered_by is self.side and self.match.offered_at_ply == ply:
            raise InputError(_("You can ask again after the next move."))
        return replace(self.match, offer=offer, offered_by=self.side, offered_at_ply=ply)

    def _game_after(self, button: Button) -> Game:
        other = self.side.other
        match button:
            case Button.ACCEPT_DRAW:
                return replace(self.game, declared=Ending.AGREED_DRAW)
            case Button.ACCEPT_TAKE_BACK:
                return self.game.before(self.game.last_ply_of(other) or 0)
            case Button.CLAIM_WIN:
                return replace(self.game, resigned=other, declared=Ending.OUT_OF_TIME)
            case Button.LEAVE if self.match.in_tournament:
                return replace(self.game, resigned=other, declared=Ending.WALKOVER)
            case Button.LEAVE:
                return replace(self.game, declared=Ending.STOPPED)
        return self.game

"""The parts of a game's page that are only for a match with a friend on another device."""

from dataclasses import dataclass

from trainer.engine.position import Side
from trainer.games.match import PHRASES, TIME_IS_UP
from trainer.games.seat import Button, Seat
from trainer.queries.play.games import Rival
from trainer.text.translation import Phrase, _

# The words on buttons, by the value that each sends as `to_friend`.
Buttons = dict[str, Phrase]
_OFFERS: Buttons = {Button.OFFER_DRAW: _("Offer a draw"), Button.ASK_TAKE_BACK: _("Ask to take back")}
_LONGEST_WAIT_SECONDS = 30
# So that a page looks again just after a clock runs out, and not just before.
_MARGIN_SECONDS = 0.3


@dataclass(frozen=True)
class Clock:
    seconds: float
    # Rounded, for the browser to count down from if the clock is running.
    counts_down_from: float
    is_running: bool


@dataclass(frozen=True)
class Player:
    name: Phrase | str
    side: Side
    is_to_move: bool
    clock: Clock | None


@dataclass(frozen=True)
class Question:
    """Something that the player has to decide about the friend."""

    text: Phrase
    answers: Buttons
    offers_to_play_later: bool = False


@dataclass(frozen=True)
class FriendView:
    phrases: Buttons
    offers: Buttons
    # The latest thing that either player has said.
    phrase: Phrase | None
    phrase_is_friends: bool
    # What has come of the player's own offer.
    offer_news: Phrase | None
    players: list[Player]
    is_paused: bool
    question: Question | None


def look_again_in(seat: Seat) -> float:
    """In how many seconds the page should ask again. Time running out or a player leaving raises no event."""
    if seat.running_clock and (seconds := seat.seconds_left(seat.running_clock)):
        return min(_LONGEST_WAIT_SECONDS, seconds + _MARGIN_SECONDS)
    return _LONGEST_WAIT_SECONDS


def state_of(seat: Seat) -> str:
    """A short text that changes whenever the match's part of the page would."""
    flags = (
        seat.paused,
        any(seat.is_out_of_time(side) for side in Side),
        seat.other_is_away,
        seat.rematch_offered,
        seat.match.is_open(seat.now),
    )
    digits = "".join(str(int(flag)) for flag in flags)
    return f"{seat.match.version}.{digits}"


def friend_view(seat: Seat, rival: Rival) -> FriendView:
    """Decide what a player is shown of the friend, the clocks and the offers."""
    match = seat.match
    offers = {button: label for button, label in _OFFERS.items() if button in seat.buttons}
    phrase = None
    if match.phrase:
        phrase = PHRASES[match.phrase]
    players = [_player(seat, seat.side.other, rival.name)]
    if match.has_clock:
        players.append(_player(seat, seat.side, _("You")))
    return FriendView(
        phrases=PHRASES,
        offers=offers,
        phrase=phrase,
        phrase_is_friends=match.phrase_by is not seat.side,
        offer_news=_offer_news(seat),
        players=players,
        is_paused=seat.paused and not seat.game.ending,
        question=_question(seat),
    )


def _player(seat: Seat, side: Side, name: Phrase | str) -> Player:
    is_to_move = seat.in_play and seat.game.position.turn is side
    clock = None
    if seat.match.has_clock:
        seconds = seat.seconds_left(side)
        is_running = side is seat.running_clock
        clock = Clock(seconds=seconds, counts_down_from=round(seconds, 1), is_running=is_running)
    return Player(name=name, side=side, is_to_move=is_to_move, clock=clock)


def _offer_news(seat: Seat) -> Phrase | None:
    match = seat.match
    if match.offered_by is not seat.side:
        return None
    if match.offer:
        return _("You have asked.")
    if seat.in_play and match.offered_at_ply == len(seat.game.turns):
        return _("The answer is no.")
    return None


def _question(seat: Seat) -> Question | None:
    buttons = seat.buttons
    if Button.ACCEPT_DRAW in buttons:
        return Question(_("Shall we call it a draw?"), {Button.ACCEPT_DRAW: _("Yes"), Button.DECLINE: _("No")})
    if Button.ACCEPT_TAKE_BACK in buttons:
        text = _("May I take my move back?")
        if seat.game.position.turn is not seat.side:
            text = _("May I take my move back? Your last move would go too.")
        return Question(text, {Button.ACCEPT_TAKE_BACK: _("Yes"), Button.DECLINE: _("No")})
    if seat.is_out_of_time(seat.side):
        return Question(TIME_IS_UP, {})
    if Button.CLAIM_WIN in buttons:
        answers: Buttons = {Button.MORE_TIME: _("Give 2 minutes"), Button.CLAIM_WIN: _("Take the win")}
        return Question(_("Their time is up."), answers)
    if Button.LEAVE not in buttons:
        return None
    text = _("Your friend is away. The game can wait.")
    if seat.other_seen_at is None:
        text = _("Your friend has left the site.")
    return Question(text, {Button.LEAVE: _("Stop the game")}, offers_to_play_later=True)

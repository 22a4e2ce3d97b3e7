"""What players of a match do besides moving: offers, phrases, and dealing with an absent friend."""

from dataclasses import replace

from trainer.access.ownership import or_404, own_game
from trainer.access.visitor import Visitor
from trainer.actions.downtime import give_back_downtime
from trainer.actions.once import acts_once
from trainer.actions.play.game_saving import save_game
from trainer.games.guided import NotNow, StoredGame
from trainer.games.match import PHRASES, TIME_IS_UP
from trainer.games.seat import Button, Seat
from trainer.queries.play.seat import seat_in_match
from trainer.store.connection import Db
from trainer.store.play import games, matches
from trainer.text.errors import InputError
from trainer.text.translation import _


def check_in_play(visitor: Visitor, stored: StoredGame) -> None:
    """Refuse a move in a match that is not being played: with `NotNow` until the friend has come."""
    match = or_404(matches.by_id(visitor.db, stored.match_id))
    if not match.has_begun:
        raise NotNow
    _check_not_paused(visitor, stored)


def check_has_time(visitor: Visitor, stored: StoredGame) -> None:
    """Refuse a move from a player whose clock has run out."""
    give_back_downtime(visitor.db, visitor.now)
    seat = or_404(seat_in_match(visitor, stored))
    if seat.is_out_of_time(seat.side):
        raise InputError(TIME_IS_UP)


def _check_not_paused(visitor: Visitor, stored: StoredGame) -> None:
    if matches.is_paused(visitor.db, or_404(stored.match_id)):
        raise InputError(_("The teacher has turned games with friends off for now."))


def settle_clocks(db: Db, class_id: int, now: float) -> None:
    """Bring a class's clocks up to date, before its play is turned off or on.

    Time counts up to a pause, and not during one.
    """
    give_back_downtime(db, now)
    for key in matches.keys_in_play_in_class(db, class_id):
        stored = or_404(games.find(db, key))
        match = or_404(matches.by_id(db, stored.match_id))
        if not matches.is_paused(db, match.id):
            match = match.charged(stored.game, now)
        matches.save(db, replace(match, turn_began_at=now))


@acts_once
def act_in_match(visitor: Visitor, key: str, button: str) -> None:
    """Press one of the buttons that speak to the other player.

    A button that no longer applies, since the game has moved on, does nothing.
    """
    stored = own_game(visitor, key)
    _check_not_paused(visitor, stored)
    give_back_downtime(visitor.db, visitor.now)
    seat = or_404(seat_in_match(visitor, stored))
    if button in PHRASES and seat.match.has_begun:
        matches.save(visitor.db, replace(seat.match, phrase=button, phrase_by=seat.side))
    elif button in tuple(Button):
        press(visitor.db, stored, seat, Button(button))


def press(db: Db, stored: StoredGame, seat: Seat, button: Button) -> None:
    """Store what a button of a match leads to, in the caller's transaction."""
    match, game = seat.after(button)
    if match != seat.match:
        matches.save(db, match)
    if len(game.turns) < len(stored.game.turns):
        games.make_unrated(db, stored)
    if game != stored.game:
        save_game(db, stored, stored.guided.changed_to(game), by_player=True, now=seat.now)

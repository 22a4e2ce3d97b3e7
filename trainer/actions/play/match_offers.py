"""What players of a match do besides moving: offers, phrases, and dealing with an absent friend."""

from dataclasses import replace

from trainer.access.ownership import or_404, own_game
from trainer.access.visitor import Visitor
from trainer.actions.downtime import give_back_downtime
from trainer.actions.once import acts_once
from trainer.actions.play.game_saving import save_game
from trainer.engine.position import Side
from trainer.games.game import Ending, Game
from trainer.games.guided import NotNow, StoredGame
from trainer.games.match import MORE_TIME_SECONDS, PHRASES, TIME_IS_UP, Offer
from trainer.queries.play.seat import Seat, seat_in_match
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
    if or_404(seat_in_match(visitor, stored)).is_out_of_time:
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
            match = match.with_time_added(stored.game.position.turn, 0, now)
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
    elif seat.in_play:
        _act_in_play(visitor, stored, seat, button)


def _act_in_play(visitor: Visitor, stored: StoredGame, seat: Seat, button: str) -> None:
    db = visitor.db
    match = seat.match
    game = stored.game
    their_offer = seat.offer_to_answer
    has_moved = stored.guided.last_ply_of(seat.side) is not None
    # To offer a draw when the other has offered one is to accept it.
    if their_offer is Offer.DRAW and button in ("accept-draw", "draw"):
        _change(visitor, stored, replace(game, declared=Ending.AGREED_DRAW))
    elif their_offer is Offer.TAKE_BACK and button == "accept-take-back":
        _take_back(visitor, stored, seat.side.other)
    elif their_offer and button == "decline":
        matches.save(db, replace(match, offer=None))
    elif button == "draw":
        matches.save(db, match.offering(Offer.DRAW, seat.side, len(game.turns)))
    elif button == "take-back" and has_moved:
        matches.save(db, match.offering(Offer.TAKE_BACK, seat.side, len(game.turns)))
    elif button == "more-time" and seat.other_is_out_of_time:
        matches.save(db, match.with_time_added(seat.side.other, MORE_TIME_SECONDS, visitor.now))
    elif button == "claim" and seat.other_is_out_of_time:
        _change(visitor, stored, replace(game, resigned=seat.side.other, declared=Ending.OUT_OF_TIME))
    elif button == "leave" and seat.other_is_away:
        _change(visitor, stored, replace(game, declared=Ending.STOPPED))


def _take_back(visitor: Visitor, stored: StoredGame, side: Side) -> None:
    """Undo a side's last move, and any reply to it."""
    games.make_unrated(visitor.db, stored)
    ply = stored.guided.last_ply_of(side)
    if ply is not None:
        _change(visitor, stored, stored.game.before(ply))


def _change(visitor: Visitor, stored: StoredGame, game: Game) -> None:
    save_game(visitor.db, stored, stored.guided.changed_to(game), by_player=True, now=visitor.now)

"""What players of a match do besides moving: offers, phrases, and dealing with an absent friend."""

from dataclasses import replace

from trainer.access.ownership import or_404, own_game
from trainer.access.visitor import Visitor
from trainer.actions.downtime import give_back_downtime
from trainer.actions.once import acts_once
from trainer.actions.play.game_saving import save_game
from trainer.games.game import Ending, Game
from trainer.games.guided import NotNow, StoredGame
from trainer.games.match import MORE_TIME_SECONDS, PHRASES, Offer
from trainer.queries.play.friends import MatchView, match_view
from trainer.store.connection import Db
from trainer.store.play import games, matches
from trainer.text.errors import InputError
from trainer.text.translation import _


def check_in_play(visitor: Visitor, stored: StoredGame) -> None:
    """Raises `NotNow` until the friend has come."""
    if not or_404(matches.by_id(visitor.db, stored.match_id)).has_begun:
        raise NotNow
    _check_allowed(visitor, stored)


def _check_allowed(visitor: Visitor, stored: StoredGame) -> None:
    if matches.is_paused(visitor.db, or_404(stored.match_id)):
        raise InputError(_("The teacher has turned games with friends off for now."))


def settle_clocks(db: Db, class_id: int, now: float) -> None:
    """Before play is turned off or on. Time counts up to a pause, and not during one."""
    give_back_downtime(db, now)
    for key in matches.keys_in_play_in_class(db, class_id):
        stored = or_404(games.find(db, key))
        match = or_404(matches.by_id(db, stored.match_id))
        if not matches.is_paused(db, match.id):
            match = match.with_time_added(stored.game.position.turn, 0, now)
        matches.save(db, replace(match, turn_began_at=now))


@acts_once
def act_in_match(visitor: Visitor, key: str, button: str) -> None:
    """A button that no longer applies, since the game has moved on, does nothing."""
    db, stored = visitor.db, own_game(visitor, key)
    _check_allowed(visitor, stored)
    give_back_downtime(db, visitor.now)
    view = or_404(match_view(visitor, stored))
    match, side, game = view.match, view.side, stored.game
    both_offer_a_draw = button == Offer.DRAW and view.offer_to_answer is Offer.DRAW
    if button in PHRASES and match.has_begun:
        matches.save(db, replace(match, phrase=button, phrase_by=side))
    elif not view.in_play:
        return
    elif view.offer_to_answer and (button == f"accept-{view.offer_to_answer}" or both_offer_a_draw):
        _agree(visitor, stored, view)
    elif button == Offer.DRAW or (button == Offer.TAKE_BACK and stored.guided.last_ply_of(side) is not None):
        matches.save(db, match.offering(Offer(button), side, len(game.turns)))
    elif button == "decline" and view.offer_to_answer:
        matches.save(db, replace(match, offer=None))
    elif button == "more-time" and view.other_is_out_of_time:
        matches.save(db, match.with_time_added(side.other, MORE_TIME_SECONDS, visitor.now))
    elif button == "claim" and view.other_is_out_of_time:
        _change(visitor, stored, replace(game, resigned=side.other, declared=Ending.OUT_OF_TIME))
    elif button == "leave" and view.other_is_away:
        _change(visitor, stored, replace(game, declared=Ending.STOPPED))


def _agree(visitor: Visitor, stored: StoredGame, view: MatchView) -> None:
    game = stored.game
    if view.offer_to_answer is Offer.DRAW:
        _change(visitor, stored, replace(game, declared=Ending.AGREED_DRAW))
    else:
        games.make_unrated(visitor.db, stored)
        _change(visitor, stored, Game(game.start, game.turns[: stored.guided.last_ply_of(view.side.other)]))


def _change(visitor: Visitor, stored: StoredGame, game: Game) -> None:
    save_game(visitor.db, stored, stored.guided.changed_to(game), True, visitor.now)

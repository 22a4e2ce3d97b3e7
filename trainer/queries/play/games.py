"""A learner's games and rivals, their record, and their place on the ladder."""

from dataclasses import dataclass
from typing import NamedTuple

from trainer.access.ownership import NotFound, or_404
from trainer.access.visitor import Visitor
from trainer.engine.position import Side
from trainer.games.game import Ending
from trainer.games.game_rating import game_rating
from trainer.games.guided import TWO_PLAYERS, StoredGame
from trainer.games.ladder import LADDER, next_after
from trainer.learning.path import character_at
from trainer.learning.shop import GOODS
from trainer.school.people import Learner
from trainer.store.accounts import learners
from trainer.store.connection import Db
from trainer.store.play import game_lists, games
from trainer.store.play.game_lists import ListedGame
from trainer.text.translation import Phrase, _

_GAMES_A_PAGE = 12


class Rival(NamedTuple):
    """The other player, as this one may see them."""

    name: Phrase | str
    face: str | None = None


def seen_by(viewer: Learner | None, other: Learner | None) -> Rival:
    """The name and face by which one player knows another. A typed name is shown only within a class."""
    if other is None:
        return Rival(_("A player who has left"))
    if viewer and viewer.class_id and viewer.class_id == other.class_id:
        return Rival(other.name, other.character)
    if other.character:
        return Rival(GOODS[other.character].name, other.character)
    return Rival(_("Your friend"))


def _friend_in_match(db: Db, viewer: Learner | None, match_id: int, game_id: int) -> Rival:
    other_id = games.other_player(db, match_id, game_id)
    if other_id is None:
        return seen_by(viewer, None)
    return seen_by(viewer, learners.by_id(db, other_id))


def _rival_at_this_screen(level: int, opponent: str | None, path_step: str | None) -> Rival:
    character = opponent or character_at(path_step)
    if character:
        return Rival(LADDER[character].name, character)
    if level == TWO_PLAYERS:
        return Rival(_("Two at one screen"))
    return Rival(_("Computer, level {level}", level=level))


def rival_of(db: Db, viewer: Learner | None, stored: StoredGame) -> Rival:
    """Who plays the other side of a game, as `viewer` may see them."""
    if stored.match_id:
        return _friend_in_match(db, viewer, stored.match_id, stored.id)
    setup = stored.setup
    return _rival_at_this_screen(setup.level, setup.opponent, setup.path_step)


def own_rival(visitor: Visitor, stored: StoredGame) -> Rival:
    """Who plays the other side of one of the visitor's games."""
    return rival_of(visitor.db, visitor.learner, stored)


def pupils_rival(visitor: Visitor, pupil: Learner, stored: StoredGame) -> Rival:
    """Who plays the other side of a pupil's game. The teacher sees no more of them than the pupil does."""
    return rival_of(visitor.db, pupil, stored)


@dataclass(frozen=True)
class PastGame:
    """One line of a list of games."""

    key: str
    title: Phrase | str
    face: str | None
    begun_at: float
    moves: int
    # The same outcome, as the player is told it and as their teacher is.
    outcome_for_player: Phrase
    outcome_for_teacher: Phrase
    may_be_reviewed: bool


class GamesPage(NamedTuple):
    """A page of a learner's games, newest first."""

    rows: list[PastGame]
    # How many to skip for the next page, if there is one.
    older: int | None


def past_games(db: Db, learner: Learner | None, skip: int) -> GamesPage:
    """The page of a learner's games that follows the newest `skip`."""
    if learner is None:
        return GamesPage([], None)
    # One more than a page shows whether there are older ones.
    listed = game_lists.of_learner(db, learner.id, skip, _GAMES_A_PAGE + 1)
    rows = [_past_game(db, learner, game) for game in listed[:_GAMES_A_PAGE]]
    if len(listed) > _GAMES_A_PAGE:
        return GamesPage(rows, skip + _GAMES_A_PAGE)
    return GamesPage(rows, None)


def own_past_games(visitor: Visitor, skip: int) -> GamesPage:
    """The page of the visitor's games that follows the newest `skip`."""
    return past_games(visitor.db, visitor.learner, skip)


def _past_game(db: Db, learner: Learner, game: ListedGame) -> PastGame:
    if game.match_id:
        rival = _friend_in_match(db, learner, game.match_id, game.id)
    else:
        rival = _rival_at_this_screen(game.level, game.opponent, game.path_step)
    title = rival.name
    if game.imported:
        title = _("From a record")
    return PastGame(
        key=game.key,
        title=title,
        face=rival.face,
        begun_at=game.begun_at,
        moves=(game.plies + 1) // 2,
        outcome_for_player=_outcome(game, if_won=_("you won"), if_lost=_("you lost")),
        outcome_for_teacher=_outcome(game, if_won=_("a win"), if_lost=_("a loss")),
        may_be_reviewed=bool(game.ending or game.imported),
    )


def _outcome(game: ListedGame, if_won: Phrase, if_lost: Phrase) -> Phrase:
    if game.ending is None:
        return _("not finished")
    if game.ending in (Ending.STOPPED, Ending.WALKOVER):
        return _("stopped")
    if game.winner is None:
        return _("a draw")
    if game.level == TWO_PLAYERS:
        if game.winner == Side.BLUE:
            return _("blue won")
        return _("red won")
    if game.winner == game.side:
        return if_won
    return if_lost


def rating_in_games(db: Db, learner_id: int) -> int:
    """A learner's game rating. Before any rated game, it is the rating that everyone begins with."""
    return game_rating(game_lists.rated_results(db, learner_id))


class GameRecord(NamedTuple):
    """What a learner's finished games have come to."""

    won: int
    drawn: int
    lost: int
    # None before the first rated game.
    rating: int | None
    # The keys of the ladder's opponents.
    beaten: set[str]

    @property
    def next_opponent(self) -> str:
        """The key of the opponent to try next: the one above the strongest that was beaten."""
        for key in reversed(LADDER):
            if key in self.beaten:
                return next_after(key) or key
        return next(iter(LADDER))


def game_record(db: Db, learner_id: int) -> GameRecord:
    """Count a learner's wins, draws and losses, and work out their rating."""
    results = game_lists.results_of_each(db, [learner_id])[learner_id]
    rating = None
    if rated_results := game_lists.rated_results(db, learner_id):
        rating = game_rating(rated_results)
    return GameRecord(
        won=results.won,
        drawn=results.drawn,
        lost=results.lost,
        rating=rating,
        beaten=game_lists.opponents_beaten(db, learner_id),
    )


def own_game_record(visitor: Visitor) -> GameRecord:
    """What the visitor's finished games have come to."""
    return game_record(visitor.db, visitor.learner_id)


def pupils_game(visitor: Visitor, pupil: Learner, key: str) -> StoredGame:
    """A pupil's game with this key. Raises `NotFound` for anyone else's."""
    stored = or_404(games.find(visitor.db, key))
    if stored.learner_id != pupil.id:
        raise NotFound
    return stored

"""A learner's games, their record, and their place on the ladder."""

from typing import NamedTuple

from trainer.access.ownership import NotFound, or_404
from trainer.access.visitor import Visitor
from trainer.games.game_rating import game_rating
from trainer.games.guided import StoredGame
from trainer.games.ladder import LADDER, next_after
from trainer.learning.path import character_at
from trainer.learning.shop import GOODS
from trainer.school.people import Learner
from trainer.store.accounts import learners
from trainer.store.connection import Db, Row
from trainer.store.play import game_lists, games
from trainer.text.translation import Phrase, _

_PAGE = 12


class Rival(NamedTuple):
    """The other player, as this one may see them."""

    name: Phrase | str
    face: str | None = None


def seen_by(viewer: Learner | None, other: Learner | None) -> Rival:
    """A typed name is shown only within a class."""
    if other is None:
        return Rival(_("A player who has left"))
    if viewer and viewer.class_id and viewer.class_id == other.class_id:
        return Rival(other.name, other.character)
    return Rival(GOODS[other.character].name if other.character else _("Your friend"), other.character)


def rival_in(
    db: Db, viewer: Learner | None, game_id: int, match_id: int | None, level: int, character: str | None
) -> Rival:
    if match_id:
        other_id = games.other_player(db, match_id, game_id)
        return seen_by(viewer, learners.by_id(db, other_id) if other_id else None)
    if character:
        return Rival(LADDER[character].name, character)
    return Rival(_("Computer, level {level}", level=level) if level else _("Two at one screen"))


def rival_of(db: Db, viewer: Learner | None, stored: StoredGame) -> Rival:
    setup = stored.guided.setup
    return rival_in(
        db, viewer, stored.id, stored.match_id, setup.level, setup.opponent or character_at(setup.path_step)
    )


class GamesPage(NamedTuple):
    rows: list[tuple[Row, Rival]]
    # How many to skip for the next page, if there is one.
    older: int | None


def past_games(db: Db, learner: Learner | None, skip: int) -> GamesPage:
    rows = game_lists.of_learner(db, learner.id, skip, _PAGE + 1) if learner else []
    listed = []
    for row in rows[:_PAGE]:
        character = row["opponent"] or character_at(row["path_step"])
        listed.append((row, rival_in(db, learner, row["id"], row["match_id"], row["level"], character)))
    return GamesPage(listed, skip + _PAGE if len(rows) > _PAGE else None)


def rating_in_games(db: Db, learner_id: int) -> int:
    return game_rating(game_lists.rated_results(db, learner_id))


class GameRecord(NamedTuple):
    won: int
    drawn: int
    lost: int
    # None before the first rated game.
    rating: int | None
    beaten: set[str]

    @property
    def next_opponent(self) -> str:
        """The one above the strongest that was beaten."""
        strongest = next((key for key in reversed(LADDER) if key in self.beaten), None)
        return (next_after(strongest) or strongest) if strongest else next(iter(LADDER))


def game_record(db: Db, learner_id: int) -> GameRecord:
    scores, rated = game_lists.scores(db, learner_id), game_lists.rated_results(db, learner_id)
    rating = game_rating(rated) if rated else None
    return GameRecord(scores[1], scores[0.5], scores[0], rating, game_lists.opponents_beaten(db, learner_id))


def pupils_game(visitor: Visitor, pupil: Learner, key: str) -> StoredGame:
    stored = or_404(games.find(visitor.db, key))
    if stored.learner_id != pupil.id:
        raise NotFound
    return stored

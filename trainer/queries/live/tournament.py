"""A class tournament: its boards, and its leaders."""

from collections import Counter
from dataclasses import dataclass

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.engine.position import Side
from trainer.games.game import Ending, Game
from trainer.games.guided import StoredGame
from trainer.games.ladder import LADDER
from trainer.queries.classes.classes import present_pupils
from trainer.queries.live.activities import arrivals
from trainer.queries.play.games import seen_by
from trainer.school.activity import Activity, ActivityKind
from trainer.school.people import Learner
from trainer.store.accounts import learners, presence
from trainer.store.connection import Db
from trainer.store.live import activities, tournament_games
from trainer.store.play import game_lists
from trainer.text.translation import Phrase

_MOST_LEADERS = 5
_FOR_A_WIN = 2
_FOR_A_DRAW = 1


@dataclass(frozen=True)
class BoardInPlay:
    """An unfinished game, from the side of Blue or of the pupil who has the computer."""

    pupil: Learner
    rival_name: Phrase | str
    key: str
    game: Game


@dataclass(frozen=True)
class Tournament:
    """How a tournament stands."""

    players: list[Learner]
    points: Counter[int]
    boards: list[BoardInPlay]
    # The class's pupils who have no game just now, whether or not they have joined.
    unpaired: list[Learner]
    # The ids of the players who have left the site, or who did not come to their last game.
    away: set[int]

    @property
    def leaders(self) -> list[Learner]:
        """The best players. They are from the upper half and ahead of somebody, so the list never shows who is last."""
        ranked = sorted(self.players, key=lambda pupil: -self.points[pupil.id])
        places = min(_MOST_LEADERS, len(ranked) // 2)
        if not places:
            return []
        lowest_points = self.points[ranked[-1].id]
        points_for_a_place = self.points[ranked[places - 1].id]
        enough = max(lowest_points + 1, points_for_a_place)
        return [pupil for pupil in ranked if self.points[pupil.id] >= enough]


def tournament_points(db: Db, activity: Activity) -> Counter[int]:
    """Each player's points. A game that was not played earns none, and nor does one that outlasts the tournament."""
    points = Counter[int]()
    for game in game_lists.of_tournament(db, activity.id):
        if game.ended_at is None or game.ending == Ending.STOPPED or not game.was_played:
            continue
        if activity.has_ended and game.ended_at > activity.touched_at:
            continue
        if game.winner == game.side:
            points[game.learner_id] += _FOR_A_WIN
        elif game.winner is None:
            points[game.learner_id] += _FOR_A_DRAW
    return points


def away_after_walkover(db: Db, activity: Activity) -> set[int]:
    """The ids of the players who lost by a walkover, and have not opened the tournament's page since."""
    joined = activities.participants(db, activity.id)
    away = set()
    for game in game_lists.of_tournament(db, activity.id):
        lost_by_walkover = game.ending == Ending.WALKOVER and game.winner != game.side
        if lost_by_walkover and game.learner_id in joined and joined[game.learner_id].joined_at < (game.ended_at or 0):
            away.add(game.learner_id)
    return away


def players_here(db: Db, activity: Activity, now: float) -> set[int]:
    """The ids of the class's pupils who can be given a game, if they have none."""
    return presence.in_class(db, activity.class_id, now) - away_after_walkover(db, activity)


def own_points(visitor: Visitor, activity: Activity) -> int:
    """The visitor's points in a tournament."""
    return tournament_points(visitor.db, activity)[visitor.learner_id]


def tournament(visitor: Visitor, activity: Activity) -> Tournament:
    """A tournament's players, points and games, for the teacher's screens."""
    db = visitor.db
    players = {pupil.id: pupil for pupil in arrivals(db, activity)}
    in_play = tournament_games.in_play(db, activity.id)
    playing = set()
    boards = []
    for listed in game_lists.of_tournament(db, activity.id):
        if listed.key not in in_play or listed.learner_id not in players:
            continue
        playing.add(listed.learner_id)
        # Two pupils share one board.
        if listed.side != Side.BLUE and listed.opponent_id is not None:
            continue
        pupil = players[listed.learner_id]
        so_far = in_play[listed.key]
        if so_far.character:
            rival_name: Phrase | str = LADDER[so_far.character].name
        else:
            rival_name = seen_by(pupil, _other_player(db, listed.opponent_id, players)).name
        game = Game(or_404(activity.start), tuple(so_far.turns))
        boards.append(BoardInPlay(pupil=pupil, rival_name=rival_name, key=listed.key, game=game))
    return Tournament(
        players=list(players.values()),
        points=tournament_points(db, activity),
        boards=boards,
        unpaired=[pupil for pupil in present_pupils(db, activity.class_id) if pupil.id not in playing],
        away=players.keys() - players_here(db, activity, visitor.now),
    )


def _other_player(db: Db, learner_id: int | None, players: dict[int, Learner]) -> Learner | None:
    """None for one who has been erased. Only one who has left the class has to be looked up."""
    if learner_id is None:
        return None
    return players.get(learner_id) or learners.by_id(db, learner_id)


def waiting_game(visitor: Visitor, activity: Activity) -> str | None:
    """The key of the game that a running tournament has for a pupil, if it has one."""
    if activity.kind is not ActivityKind.TOURNAMENT or activity.has_ended:
        return None
    return game_lists.open_in_tournament(visitor.db, activity.id, visitor.learner_id)


def next_game_is_ready(visitor: Visitor, finished: StoredGame) -> bool:
    """Whether a pupil who is looking at the result of a tournament's game has been given another."""
    activity_id = finished.setup.activity_id
    if not activity_id or not finished.game.ending:
        return False
    return game_lists.open_in_tournament(visitor.db, activity_id, finished.learner_id) is not None


def was_too_short_to_count(visitor: Visitor, finished: StoredGame) -> bool:
    """Whether a tournament's game earns no points, since it ended before it had really been played."""
    if not finished.setup.activity_id:
        return False
    every_game = game_lists.of_tournament(visitor.db, finished.setup.activity_id)
    return any(game.key == finished.key and not game.was_played for game in every_game)


def tournament_is_on(db: Db, activity_id: int | None) -> bool:
    """Whether a game's tournament is still running. `activity_id` is None for a game outside any."""
    if activity_id is None:
        return False
    activity = activities.find(db, activity_id)
    return activity is not None and not activity.has_ended

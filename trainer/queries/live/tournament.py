"""A class tournament: its boards, and its leaders."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from trainer.access.ownership import or_404
from trainer.engine.position import Side
from trainer.games.game import Ending
from trainer.games.guided import StoredGame
from trainer.queries.live.activities import arrivals
from trainer.queries.play.games import Rival, rival_of
from trainer.school.activity import Activity, ActivityKind
from trainer.school.people import Learner
from trainer.store.connection import Db
from trainer.store.live import activities
from trainer.store.play import game_lists, games

_MOST_LEADERS = 5
_FOR_A_WIN, _FOR_A_DRAW = 2, 1


class BoardInPlay(NamedTuple):
    pupil: Learner
    rival: Rival
    stored: StoredGame


@dataclass(frozen=True)
class Tournament:
    players: list[Learner]
    points: Counter[int]
    boards: list[BoardInPlay]
    playing: set[int]

    @property
    def leaders(self) -> list[tuple[Learner, int]]:
        """From the upper half, and ahead of somebody, so that the list never shows who is last."""
        ranked = sorted(self.players, key=lambda pupil: -self.points[pupil.id])
        top = ranked[: min(_MOST_LEADERS, len(ranked) // 2)]
        least = max(1, self.points[ranked[-1].id] + 1, self.points[top[-1].id]) if top else math.inf
        return [(pupil, self.points[pupil.id]) for pupil in ranked if self.points[pupil.id] >= least]


def tournament_points(db: Db, activity: Activity) -> Counter[int]:
    """Games that outlast the tournament go on, and do not count."""
    points = Counter[int]()
    for game in game_lists.of_tournament(db, activity.id):
        in_time = game.ended_at is not None and (not activity.has_ended or game.ended_at <= activity.touched_at)
        if in_time and game.ending != Ending.STOPPED:
            points[game.learner_id] += _FOR_A_WIN if game.winner == game.side else _FOR_A_DRAW * (game.winner is None)
    return points


def tournament(db: Db, activity: Activity) -> Tournament:
    players = {pupil.id: pupil for pupil in arrivals(db, activity)}
    in_play = [one for one in game_lists.of_tournament(db, activity.id) if not one.ending and one.learner_id in players]
    boards = []
    for one in in_play:
        if one.side == Side.BLUE or one.opponent_id is None:
            pupil, stored = players[one.learner_id], or_404(games.find(db, one.key))
            boards.append(BoardInPlay(pupil, rival_of(db, pupil, stored), stored))
    return Tournament(
        list(players.values()), tournament_points(db, activity), boards, {one.learner_id for one in in_play}
    )


def waiting_game(db: Db, activity: Activity, learner_id: int) -> str | None:
    if activity.kind is not ActivityKind.TOURNAMENT or activity.has_ended:
        return None
    return game_lists.open_in_tournament(db, activity.id, learner_id)


def tournament_is_on(db: Db, activity_id: int | None) -> bool:
    activity = activities.find(db, activity_id) if activity_id else None
    return bool(activity and not activity.has_ended)

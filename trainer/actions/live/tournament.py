"""A class tournament. Its games are ordinary ones that carry its id."""

import math
import secrets
from collections import Counter
from dataclasses import replace

from trainer.access.ownership import NotFound, or_404, own_activity, own_class, own_pupil
from trainer.access.visitor import Visitor
from trainer.actions.assignments.sets import check_not_archived
from trainer.actions.downtime import give_back_downtime
from trainer.actions.live.activities import begin_activity, join
from trainer.actions.once import acts_once
from trainer.actions.play.game_saving import add_game, save_game
from trainer.actions.play.invitations import add_match, begin_match
from trainer.actions.play.match_offers import press
from trainer.engine.position import Position, Side
from trainer.games.coach import Guidance
from trainer.games.game import Ending, Game
from trainer.games.game_rating import opponent_for
from trainer.games.guided import FRIEND, Setup
from trainer.games.pairing import REST_SECONDS, FreePlayer, pair_up
from trainer.games.seat import Button, Seat
from trainer.queries.classes.classes import present_pupils
from trainer.queries.live.tournament import away_after_walkover, players_here
from trainer.queries.play.games import rating_in_games
from trainer.queries.play.seat import seat_of
from trainer.school.activity import Activity, ActivityKind, Phase
from trainer.store import events
from trainer.store.accounts import presence
from trainer.store.connection import Db
from trainer.store.learn import ratings
from trainer.store.live import activities
from trainer.store.play import game_lists, games, matches
from trainer.store.play.game_lists import TournamentGame
from trainer.text.errors import InputError
from trainer.text.translation import _

_CLOCK_SECONDS = 300
# With less than this left, no new game begins.
_SECONDS_FOR_A_GAME = 20


@acts_once
def begin_tournament(visitor: Visitor, class_id: int, minutes: int, start: Position, pairs_by_itself: bool) -> None:
    """Begin a tournament among the class's pupils who are on the site. Others join it as they come."""
    db = visitor.db
    now = visitor.now
    school_class = own_class(visitor, class_id)
    check_not_archived(school_class)
    if start.winner or not start.legal_moves():
        raise InputError(_("The game is already over in this position."))
    give_back_downtime(db, now)
    seconds = minutes * 60
    activity = begin_activity(
        db,
        school_class.id,
        ActivityKind.TOURNAMENT,
        now,
        phase=Phase.OPEN,
        start=start,
        seconds=seconds,
        deadline=now + seconds,
        pairs_by_itself=pairs_by_itself,
    )
    on_the_site = presence.in_class(db, school_class.id, now)
    for pupil in present_pupils(db, school_class.id):
        if pupil.id in on_the_site:
            join(db, activity, pupil.id, now)
    pair_free_players(db, activity, now, nobody_waits=True)


def pair_free_players(db: Db, activity: Activity, now: float, nobody_waits: bool = False) -> None:
    """Begin games for the players who are free. With `nobody_waits`, one who is left over gets the computer at once."""
    if not activity.pairs_by_itself:
        return
    # Mostly there is nobody to pair, and finding that out takes no lock.
    if not pair_up(_free_players(db, activity, now, nobody_waits)):
        return
    with db.writing():
        # The teacher, or another process, may have ended it meanwhile.
        seconds_left = or_404(activities.find(db, activity.id)).seconds_left(now) or 0
        if seconds_left < _SECONDS_FOR_A_GAME:
            return
        for first_id, second_id in pair_up(_free_players(db, activity, now, nobody_waits)):
            if second_id is None:
                _begin_game_with_computer(db, activity, first_id, now)
            elif _has_been_blue_less(db, activity, first_id, second_id):
                _begin_game_between(db, activity, blue_id=first_id, red_id=second_id, now=now)
            else:
                # On a tie the second, who is the weaker, moves first.
                _begin_game_between(db, activity, blue_id=second_id, red_id=first_id, now=now)


def _free_players(db: Db, activity: Activity, now: float, nobody_waits: bool) -> list[FreePlayer]:
    """The players who are on the site, have no game, and have rested after their last."""
    every_game = game_lists.of_tournament(db, activity.id)
    on_the_site = players_here(db, activity, now)
    free = []
    for learner_id, participant in activities.participants(db, activity.id).items():
        own_games = [game for game in every_game if game.learner_id == learner_id]
        if learner_id not in on_the_site or not all(game.ending for game in own_games):
            continue
        waited = now - _free_since(participant.joined_at, own_games)
        if nobody_waits:
            waited = math.inf
        if waited < 0:
            continue
        strength = (rating_in_games(db, learner_id), ratings.of_learner(db, learner_id).skill)
        met = [game.opponent_id for game in own_games]
        free.append(FreePlayer(id=learner_id, strength=strength, met=met, waited=waited))
    return free


def give_walkovers(db: Db, activity: Activity, now: float) -> None:
    """End the games in which a player has kept the other waiting too long."""
    for listed in game_lists.of_tournament(db, activity.id):
        # Mostly nobody is away, and finding that out takes no lock.
        if listed.ending is None and _seat_left_waiting(db, listed.key, now):
            with db.writing():
                if seat := _seat_left_waiting(db, listed.key, now):
                    press(db, or_404(games.find(db, listed.key)), seat, Button.LEAVE)


def _seat_left_waiting(db: Db, key: str, now: float) -> Seat | None:
    stored = games.find(db, key)
    if stored and (seat := seat_of(db, stored, now)) and seat.other_is_away:
        return seat
    return None


def ensure_back(visitor: Visitor, activity: Activity) -> None:
    """Let a pupil who lost by a walkover be paired again, now that she has come back to the tournament."""
    db = visitor.db
    if visitor.learner_id in away_after_walkover(db, activity):
        activities.note_return(db, activity.id, visitor.learner_id, visitor.now)


@acts_once
def stop_game(visitor: Visitor, activity_id: int, key: str) -> None:
    """End one game of a tournament with no result, so that its players can be paired again."""
    activity, _school_class = own_activity(visitor, activity_id)
    stored = or_404(games.find(visitor.db, key))
    if stored.setup.activity_id != activity.id:
        raise NotFound
    if not stored.game.ending:
        stopped = replace(stored.game, declared=Ending.STOPPED)
        save_game(visitor.db, stored, stored.guided.changed_to(stopped), by_player=False, now=visitor.now)


def _free_since(joined_at: float, own_games: list[TournamentGame]) -> float:
    rests_end = [game.ended_at + REST_SECONDS for game in own_games if game.ended_at]
    return max([joined_at, *rests_end])


def _has_been_blue_less(db: Db, activity: Activity, learner_id: int, other_id: int) -> bool:
    every_game = game_lists.of_tournament(db, activity.id)
    times_blue = Counter(game.learner_id for game in every_game if game.side == Side.BLUE)
    return times_blue[learner_id] < times_blue[other_id]


@acts_once
def pair_chosen(visitor: Visitor, activity_id: int, blue_id: int | None, red_id: int | None) -> None:
    """Begin a game between two pupils whom the teacher has chosen. With no second, the first gets the computer."""
    db = visitor.db
    activity, school_class = own_activity(visitor, activity_id)
    chosen = [own_pupil(visitor, pupil_id)[0] for pupil_id in (blue_id, red_id) if pupil_id]
    all_in_class = all(pupil.class_id == school_class.id for pupil in chosen)
    if activity.kind is not ActivityKind.TOURNAMENT or not all_in_class:
        raise NotFound
    if not activity.seconds_left(visitor.now) or not blue_id or blue_id == red_id:
        raise InputError(_("Choose two different pupils, while the tournament is on."))
    for pupil in chosen:
        if game_lists.open_in_tournament(db, activity.id, pupil.id):
            raise InputError(_("{name} is still playing.", name=pupil.listed_name))
        join(db, activity, pupil.id, visitor.now)
    if red_id:
        _begin_game_between(db, activity, blue_id=blue_id, red_id=red_id, now=visitor.now)
    else:
        _begin_game_with_computer(db, activity, blue_id, visitor.now)


def _begin_game_with_computer(db: Db, activity: Activity, learner_id: int, now: float) -> None:
    start = or_404(activity.start)
    opponent = opponent_for(rating_in_games(db, learner_id))
    setup = Setup.on_ladder(opponent, start.turn, Guidance.SQUARES)
    setup = replace(setup, activity_id=activity.id)
    add_game(db, secrets.token_hex(10), learner_id, setup, Game(start), now)
    _call_to_game(db, activity, learner_id)


def _begin_game_between(db: Db, activity: Activity, *, blue_id: int, red_id: int, now: float) -> None:
    setup = Setup(side=Side.BLUE, level=FRIEND, guidance=Guidance.SQUARES, activity_id=activity.id)
    key = add_match(db, blue_id, setup, or_404(activity.start), _CLOCK_SECONDS, now)
    match = or_404(matches.by_key(db, key))
    begin_match(db, match, red_id, Guidance.SQUARES, now)
    _call_to_game(db, activity, blue_id)
    _call_to_game(db, activity, red_id)


def _call_to_game(db: Db, activity: Activity, learner_id: int) -> None:
    """Tell a pupil that she has a new game, whether she is waiting or still looking at a result."""
    events.announce(db, events.learner_topic(learner_id))
    for game in game_lists.of_tournament(db, activity.id):
        if game.learner_id == learner_id:
            events.announce(db, events.game_topic(game.key))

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
from trainer.actions.play.game_saving import add_game
from trainer.actions.play.invitations import add_match, begin_match
from trainer.engine.position import Position, Side
from trainer.games.coach import Guidance
from trainer.games.game import Game
from trainer.games.game_rating import opponent_for
from trainer.games.guided import FRIEND, Setup
from trainer.games.pairing import REST_SECONDS, FreePlayer, pair_up
from trainer.queries.classes.classes import present_pupils
from trainer.queries.play.games import rating_in_games
from trainer.school.activity import Activity, ActivityKind, Phase
from trainer.store import events
from trainer.store.accounts import presence
from trainer.store.connection import Db
from trainer.store.learn import ratings
from trainer.store.live import activities
from trainer.store.play import game_lists, matches
from trainer.text.errors import InputError
from trainer.text.translation import _

_CLOCK_SECONDS = 300
# Before the first clock starts.
_SECONDS_TO_ARRIVE = 45


@acts_once
def begin_tournament(visitor: Visitor, class_id: int, minutes: int, start: Position, pairs_by_itself: bool) -> None:
    db, now, school_class = visitor.db, visitor.now, own_class(visitor, class_id)
    check_not_archived(school_class)
    if start.winner or not start.legal_moves():
        raise InputError(_("The game is already over in this position."))
    give_back_downtime(db, now)
    terms = {"seconds": minutes * 60, "deadline": now + minutes * 60, "pairs_by_itself": pairs_by_itself}
    activity = begin_activity(db, school_class.id, ActivityKind.TOURNAMENT, now, phase=Phase.OPEN, start=start, **terms)
    here = presence.in_class(db, school_class.id, now)
    for pupil in present_pupils(db, school_class.id):
        if pupil.id in here:
            join(db, activity, pupil.id, now)
    pair_free_players(db, activity, now, nobody_waits=True)


def pair_free_players(db: Db, activity: Activity, now: float, nobody_waits: bool = False) -> None:
    # Mostly there is nobody to pair, and finding that out takes no lock.
    if activity.pairs_by_itself and pair_up(_free_players(db, activity, now, nobody_waits)):
        with db.writing():
            for one, other in pair_up(_free_players(db, activity, now, nobody_waits)):
                _begin_game(db, activity, one, other, now)


def _free_players(db: Db, activity: Activity, now: float, nobody_waits: bool) -> list[FreePlayer]:
    played, here = game_lists.of_tournament(db, activity.id), presence.in_class(db, activity.class_id, now)
    free = []
    for learner_id, participant in activities.participants(db, activity.id).items():
        own = [game for game in played if game.learner_id == learner_id]
        if learner_id in here and all(game.ending for game in own):
            free_since = max([participant.joined_at, *((game.ended_at or 0) + REST_SECONDS for game in own)])
            strength = rating_in_games(db, learner_id), ratings.of_learner(db, learner_id).skill
            waited = math.inf if nobody_waits else now - free_since
            if waited >= 0:
                free.append(FreePlayer(learner_id, strength, [game.opponent_id for game in own], waited))
    return free


@acts_once
def pair_chosen(visitor: Visitor, activity_id: int, blue_id: int | None, red_id: int | None) -> None:
    """With no second pupil, the first gets the computer."""
    activity, school_class = own_activity(visitor, activity_id)
    chosen = [own_pupil(visitor, pupil_id)[0] for pupil_id in (blue_id, red_id) if pupil_id]
    if activity.kind is not ActivityKind.TOURNAMENT or any(pupil.class_id != school_class.id for pupil in chosen):
        raise NotFound
    if activity.has_ended or blue_id in (None, red_id):
        raise InputError(_("Choose two different pupils, while the tournament is on."))
    for pupil in chosen:
        if game_lists.open_in_tournament(visitor.db, activity.id, pupil.id):
            raise InputError(_("{name} is still playing.", name=pupil.listed_name))
        join(visitor.db, activity, pupil.id, visitor.now)
    _begin_game(visitor.db, activity, chosen[0].id, red_id, visitor.now, colours_fixed=True)


def _begin_game(
    db: Db, activity: Activity, one: int, other: int | None, now: float, colours_fixed: bool = False
) -> None:
    start = or_404(activity.start)
    if other is None:
        setup = Setup.on_ladder(opponent_for(rating_in_games(db, one)), start.turn, Guidance.SQUARES)
        add_game(db, secrets.token_hex(10), one, replace(setup, activity_id=activity.id), Game(start), now)
    else:
        times_blue = Counter(
            game.learner_id for game in game_lists.of_tournament(db, activity.id) if game.side == Side.BLUE
        )
        # On a tie the second, who is the weaker, moves first.
        blue, red = (one, other) if colours_fixed or times_blue[one] < times_blue[other] else (other, one)
        key = add_match(
            db, blue, Setup(Side.BLUE, FRIEND, Guidance.SQUARES, activity_id=activity.id), start, _CLOCK_SECONDS, now
        )
        begin_match(db, or_404(matches.by_key(db, key)), red, Guidance.SQUARES, now, _SECONDS_TO_ARRIVE)
    for learner_id in filter(None, (one, other)):
        events.announce(db, events.learner_topic(learner_id))

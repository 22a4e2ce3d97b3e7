"""Inviting a friend to a game, and answering an invitation."""

import secrets
from dataclasses import replace

from trainer.access import guess_limits
from trainer.access.ownership import or_404, own_game
from trainer.access.visitor import Visitor
from trainer.actions.accounts.logins import ensure_learner
from trainer.actions.downtime import give_back_downtime
from trainer.actions.once import acts_once
from trainer.actions.play.game_saving import add_game
from trainer.engine.position import Position
from trainer.games.coach import Guidance
from trainer.games.game import Game
from trainer.games.guided import FRIEND, Setup
from trainer.games.match import CLOCK_SECONDS, CODE_LENGTH, Match, MatchState
from trainer.queries.play.friends import check_may_accept, check_may_play, classmates_here, invitation_at
from trainer.queries.play.games import rating_in_games
from trainer.school.codes import new_code, readings
from trainer.school.people import Learner
from trainer.store import events
from trainer.store.accounts import learners
from trainer.store.connection import Db
from trainer.store.play import games, matches
from trainer.text.errors import InputError
from trainer.text.translation import _

_LINK_SECONDS = 24 * 3600
_CHALLENGE_SECONDS = 300
_MOST_IN_FIVE_MINUTES = 6


def _new_match(visitor: Visitor, setup: Setup, start: Position, clock: bool, invited: Learner | None) -> str:
    db, host_id, now = visitor.db, ensure_learner(visitor), visitor.now
    host = or_404(visitor.learner)
    check_may_play(host, invited or host)
    lately = matches.sent_by(db, host_id, now - _CHALLENGE_SECONDS)
    if len([one for one in lately if not one.has_begun]) >= _MOST_IN_FIVE_MINUTES:
        raise InputError(_("That is a lot of invitations. Wait a few minutes."))
    for earlier in lately:
        if invited and earlier.invited_id == invited.id and earlier.state is MatchState.REFUSED:
            raise InputError(_("They said “not now”. Ask again in a few minutes."))
        if earlier.invited_id and earlier.is_open(now):
            _close(db, earlier, MatchState.CANCELLED)
    key = add_match(db, host_id, setup, start, CLOCK_SECONDS if clock else None, now)
    match = or_404(matches.by_key(db, key))
    if invited:
        matches.save(db, replace(match, invited_id=invited.id, expires_at=now + _CHALLENGE_SECONDS))
        events.announce(db, events.learner_topic(invited.id))
    else:
        matches.save(db, replace(match, code=new_code(CODE_LENGTH), expires_at=now + _LINK_SECONDS))
    return key


def add_match(db: Db, host_id: int, setup: Setup, start: Position, seconds: int | None, now: float) -> str:
    """With the host's game. Returns the key of both."""
    key = secrets.token_hex(10)
    times = dict.fromkeys(("created_at", "expires_at", "turn_began_at"), now)
    match_id = matches.add(
        db, key=key, state=MatchState.INVITED, host_id=host_id, blue_seconds=seconds, red_seconds=seconds, **times
    )
    add_game(db, key, host_id, setup, Game(start), now, match_id)
    return key


def begin_match(db: Db, match: Match, learner_id: int, guidance: Guidance, now: float, wait: float = 0) -> None:
    """The second player gets a game of their own, and the clock starts after `wait` seconds."""
    give_back_downtime(db, now)
    hosts = or_404(games.find(db, match.key))
    setup = Setup(hosts.guided.setup.side.other, FRIEND, guidance, activity_id=hosts.guided.setup.activity_id)
    add_game(db, secrets.token_hex(10), learner_id, setup, Game(hosts.game.start), now, match.id)
    theirs = or_404(games.other_side(db, hosts))
    if hosts.game.start == Position.start(hosts.game.start.board):
        games.set_rival_rating(db, hosts.id, rating_in_games(db, learner_id))
        games.set_rival_rating(db, theirs.id, rating_in_games(db, hosts.learner_id))
    # With `invited_id` cleared, erasing either player leaves the match to the other.
    matches.save(db, replace(match, state=MatchState.PLAYING, code=None, invited_id=None, turn_began_at=now + wait))
    events.announce(db, events.learner_topic(learner_id))


def _close(db: Db, match: Match, state: MatchState) -> None:
    matches.save(db, replace(match, state=state, code=None))
    if match.invited_id:
        events.announce(db, events.learner_topic(match.invited_id))


@acts_once
def invite_friend(visitor: Visitor, setup: Setup, start: Position, clock: bool, classmate_id: int | None) -> str:
    """A classmate, or with none named, whoever gets the link. Returns the game's key."""
    classmate = next((one for one in classmates_here(visitor) if one.id == classmate_id), None)
    if classmate_id and classmate is None:
        raise InputError(_("That classmate is not here just now."))
    return _new_match(visitor, setup, start, clock, classmate)


@acts_once
def accept_invitation(visitor: Visitor, key: str, guidance: Guidance) -> None:
    _accept(visitor, key, guidance)


def _accept(visitor: Visitor, key: str, guidance: Guidance) -> None:
    if games.key_in_match(visitor.db, key, visitor.learner_id):
        return
    invitation = invitation_at(visitor, key)
    check_may_accept(visitor, invitation)
    begin_match(visitor.db, invitation.match, ensure_learner(visitor), guidance, visitor.now)


@acts_once
def refuse_challenge(visitor: Visitor, key: str) -> None:
    match = invitation_at(visitor, key).match
    if match.invited_id and match.is_open(visitor.now):
        _close(visitor.db, match, MatchState.REFUSED)


@acts_once
def cancel_invitation(visitor: Visitor, key: str) -> bool:
    """False if it has been accepted meanwhile."""
    match = or_404(matches.by_id(visitor.db, own_game(visitor, key).match_id))
    if match.state is MatchState.INVITED:
        _close(visitor.db, match, MatchState.CANCELLED)
    return not match.has_begun


@acts_once
def ask_for_rematch(visitor: Visitor, key: str) -> str:
    """Or agree to it, if the other player has asked first. Returns the new game's key."""
    db, stored = visitor.db, own_game(visitor, key)
    match, setup = or_404(matches.by_id(db, stored.match_id)), stored.guided.setup
    earlier = matches.by_key(db, match.rematch_key)
    if earlier and (earlier.is_open(visitor.now) or earlier.state is MatchState.PLAYING):
        _accept(visitor, earlier.key, setup.guidance)
        return earlier.key
    other_id = games.other_player(db, match.id, stored.id)
    if other_id in (None, visitor.learner_id) or match.state is not MatchState.OVER:
        raise InputError(_("There is nobody to ask for a rematch."))
    new_key = _new_match(
        visitor, setup.for_rematch(), stored.game.start, match.has_clock, learners.by_id(db, or_404(other_id))
    )
    matches.save(db, replace(match, rematch_key=new_key))
    return new_key


def key_for_code(visitor: Visitor, typed: str) -> str:
    """A wrong code is counted against the guess limits."""
    codes = readings(typed, CODE_LENGTH)
    if not codes:
        raise InputError(_("A game's code has eight letters and digits, like ACDE-3467. Look at it once more."))

    def open_key(code: str) -> str | None:
        match = matches.by_code(visitor.db, code)
        return match.key if match and match.is_open(visitor.now) else None

    limits = guess_limits.INVITATIONS_A_BROWSER, guess_limits.INVITATIONS_AN_ADDRESS, guess_limits.INVITATIONS_IN_ALL
    if key := guess_limits.look_up_code(visitor, limits, codes, open_key):
        return key
    raise InputError(_("No game is waiting with this code. Check each letter, or ask for a new one."))

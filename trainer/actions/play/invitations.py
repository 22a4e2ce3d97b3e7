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


def _invite(visitor: Visitor, setup: Setup, start: Position, clock: bool, invited: Learner | None) -> str:
    """Challenge one learner, or with None, invite whoever gets the link. Returns the match's key."""
    db = visitor.db
    now = visitor.now
    host_id = ensure_learner(visitor)
    host = or_404(visitor.learner)
    check_may_play(host, invited or host)
    sent_lately = matches.sent_by(db, host_id, now - _CHALLENGE_SECONDS)
    _check_not_pestering(sent_lately, invited)
    # A learner has one challenge open at a time.
    for earlier in sent_lately:
        if earlier.invited_id and earlier.is_open(now):
            _close(db, earlier, MatchState.CANCELLED)
    seconds = None
    if clock:
        seconds = CLOCK_SECONDS
    key = add_match(db, host_id, setup, start, seconds, now)
    match = or_404(matches.by_key(db, key))
    if invited:
        matches.save(db, replace(match, invited_id=invited.id, expires_at=now + _CHALLENGE_SECONDS))
        events.announce(db, events.learner_topic(invited.id))
    else:
        matches.save(db, replace(match, code=new_code(CODE_LENGTH), expires_at=now + _LINK_SECONDS))
    return key


def _check_not_pestering(sent_lately: list[Match], invited: Learner | None) -> None:
    not_taken_up = [match for match in sent_lately if not match.has_begun]
    if len(not_taken_up) >= _MOST_IN_FIVE_MINUTES:
        raise InputError(_("That is a lot of invitations. Wait a few minutes."))
    refused_by = [match.invited_id for match in sent_lately if match.state is MatchState.REFUSED]
    if invited and invited.id in refused_by:
        raise InputError(_("They said “not now”. Ask again in a few minutes."))


def add_match(db: Db, host_id: int, setup: Setup, start: Position, seconds: int | None, now: float) -> str:
    """Store a match and its host's game, and return the key that they share."""
    key = secrets.token_hex(10)
    match_id = matches.add(db, key, host_id, seconds, now)
    add_game(db, key, host_id, setup, Game(start), now, match_id)
    return key


def begin_match(db: Db, match: Match, learner_id: int, guidance: Guidance, now: float) -> None:
    """Give a match's second player a game of their own."""
    give_back_downtime(db, now)
    hosts_game = or_404(games.find(db, match.key))
    setup = Setup(
        side=hosts_game.setup.side.other,
        level=FRIEND,
        guidance=guidance,
        activity_id=hosts_game.setup.activity_id,
    )
    add_game(db, secrets.token_hex(10), learner_id, setup, Game(hosts_game.game.start), now, match.id)
    friends_game = or_404(games.other_side(db, hosts_game))
    if hosts_game.game.has_usual_start:
        games.set_rival_rating(db, hosts_game.id, rating_in_games(db, learner_id))
        games.set_rival_rating(db, friends_game.id, rating_in_games(db, hosts_game.learner_id))
    # With `invited_id` cleared, erasing either player leaves the match to the other.
    match = replace(match, state=MatchState.PLAYING, code=None, invited_id=None, turn_began_at=now)
    matches.save(db, replace(match, in_tournament=setup.activity_id is not None))
    events.announce(db, events.learner_topic(learner_id))


def _close(db: Db, match: Match, state: MatchState) -> None:
    matches.save(db, replace(match, state=state, code=None))
    if match.invited_id:
        events.announce(db, events.learner_topic(match.invited_id))


@acts_once
def invite_friend(visitor: Visitor, setup: Setup, start: Position, clock: bool, classmate_id: int | None) -> str:
    """Invite a classmate to a game, or with none named, whoever gets the link. Returns the game's key."""
    classmate = None
    if classmate_id:
        classmate = _classmate_here(visitor, classmate_id)
    return _invite(visitor, setup, start, clock, classmate)


def _classmate_here(visitor: Visitor, classmate_id: int) -> Learner:
    for classmate in classmates_here(visitor):
        if classmate.id == classmate_id:
            return classmate
    raise InputError(_("That classmate is not here just now."))


@acts_once
def accept_invitation(visitor: Visitor, key: str, guidance: Guidance) -> None:
    """Take up an invitation, which begins the match. For one of its players, this does nothing."""
    _accept(visitor, key, guidance)


def _accept(visitor: Visitor, key: str, guidance: Guidance) -> None:
    if games.key_in_match(visitor.db, key, visitor.learner_id):
        return
    invitation = invitation_at(visitor, key)
    check_may_accept(visitor, invitation)
    begin_match(visitor.db, invitation.match, ensure_learner(visitor), guidance, visitor.now)


@acts_once
def refuse_challenge(visitor: Visitor, key: str) -> None:
    """Say no to an invitation that names the visitor. One that is open to anyone stays open."""
    match = invitation_at(visitor, key).match
    if match.invited_id and match.is_open(visitor.now):
        _close(visitor.db, match, MatchState.REFUSED)


@acts_once
def cancel_invitation(visitor: Visitor, key: str) -> bool:
    """Withdraw the visitor's own invitation. Returns False if it has been accepted meanwhile."""
    match = or_404(matches.by_id(visitor.db, own_game(visitor, key).match_id))
    if match.state is MatchState.INVITED:
        _close(visitor.db, match, MatchState.CANCELLED)
    return not match.has_begun


@acts_once
def ask_for_rematch(visitor: Visitor, key: str) -> str:
    """Ask the other player for a rematch, or agree to it if they have asked first. Returns the new game's key."""
    db = visitor.db
    stored = own_game(visitor, key)
    match = or_404(matches.by_id(db, stored.match_id))
    rematch = matches.by_key(db, match.rematch_key)
    if rematch and (rematch.is_open(visitor.now) or rematch.state is MatchState.PLAYING):
        _accept(visitor, rematch.key, stored.setup.guidance)
        return rematch.key
    other_id = games.other_player(db, match.id, stored.id)
    if other_id is None or other_id == visitor.learner_id or match.state is not MatchState.OVER:
        raise InputError(_("There is nobody to ask for a rematch."))
    other_player = learners.by_id(db, other_id)
    new_key = _invite(visitor, stored.setup.for_rematch(), stored.game.start, match.has_clock, other_player)
    matches.save(db, replace(match, rematch_key=new_key))
    return new_key


def key_for_code(visitor: Visitor, typed: str) -> str:
    """The key of the open invitation with a typed code. A wrong code is counted against the guess limits."""
    codes = readings(typed, CODE_LENGTH)
    if not codes:
        raise InputError(_("A game's code has eight letters and digits, like ACDE-3467. Look at it once more."))

    def open_key(code: str) -> str | None:
        match = matches.by_code(visitor.db, code)
        if match and match.is_open(visitor.now):
            return match.key
        return None

    limits = (guess_limits.INVITATIONS_A_BROWSER, guess_limits.INVITATIONS_AN_ADDRESS, guess_limits.INVITATIONS_IN_ALL)
    if key := guess_limits.look_up_code(visitor, limits, codes, open_key):
        return key
    raise InputError(_("No game is waiting with this code. Check each letter, or ask for a new one."))

"""Whom a learner may play, and their invitations."""

from dataclasses import dataclass

from trainer.access.ownership import NotFound, UsedInvitation, or_404
from trainer.access.visitor import Visitor
from trainer.games.guided import StoredGame
from trainer.games.match import Match
from trainer.queries.classes.classes import present_pupils
from trainer.queries.play.games import Rival, seen_by
from trainer.school.people import ClassPlay, Learner
from trainer.store.accounts import learners, presence
from trainer.store.play import games, matches
from trainer.text.errors import InputError
from trainer.text.translation import _


def check_may_play(host: Learner | None, friend: Learner | None) -> None:
    """Refuse a match that either player's class forbids. None is a guest who has not been stored yet."""
    classmates = host and friend and host.class_id == friend.class_id
    for player in (host, friend):
        if player and player.class_play == ClassPlay.OFF:
            raise InputError(_("The teacher has turned games with friends off for now."))
        if player and player.class_play == ClassPlay.CLASSMATES and not classmates:
            raise InputError(_("Pupils of this class play only with their classmates."))


def classmates_here(visitor: Visitor) -> list[Learner]:
    """The visitor's classmates who are on the site now, if the visitor may challenge them."""
    pupil = visitor.learner
    if pupil is None or pupil.class_id is None:
        return []
    if not pupil.gets_sets or pupil.class_play == ClassPlay.OFF:
        return []
    ids_here = presence.in_class(visitor.db, pupil.class_id, visitor.now) - {pupil.id}
    return [classmate for classmate in present_pupils(visitor.db, pupil.class_id) if classmate.id in ids_here]


@dataclass(frozen=True)
class Invitation:
    """A match that has not begun, as whoever is invited sees it."""

    match: Match
    hosts_game: StoredGame
    host: Rival


def invitation_at(visitor: Visitor, key: str) -> Invitation:
    """The invitation with this key, if the visitor could take it up, or could have before it ended."""
    match = or_404(matches.by_key(visitor.db, key))
    if match.has_begun:
        raise UsedInvitation
    if match.invited_id not in (None, visitor.learner_id):
        raise NotFound
    hosts_game = or_404(games.find(visitor.db, key))
    host = learners.by_id(visitor.db, hosts_game.learner_id)
    return Invitation(match=match, hosts_game=hosts_game, host=seen_by(visitor.learner, host))


def challenge_waiting(visitor: Visitor) -> Invitation | None:
    """The oldest open invitation that names the visitor."""
    match = matches.challenge_to(visitor.db, visitor.learner_id, visitor.now)
    if match is None:
        return None
    return invitation_at(visitor, match.key)


def check_may_accept(visitor: Visitor, invitation: Invitation) -> None:
    """Refuse an invitation that has ended, or that either player's class forbids."""
    if not invitation.match.is_open(visitor.now):
        raise InputError(_("This invitation has ended. Ask for a new one."))
    host = learners.by_id(visitor.db, invitation.hosts_game.learner_id)
    check_may_play(host, visitor.learner)


def invited_player(visitor: Visitor, match: Match) -> Rival | None:
    """Whom the visitor's invitation names, or None if it is open to whoever has the link."""
    if match.invited_id is None:
        return None
    return seen_by(visitor.learner, learners.by_id(visitor.db, match.invited_id))

"""Whom a learner may play, their invitations, and a game between two devices as one player sees it."""

from dataclasses import dataclass

from trainer.access.ownership import NotFound, or_404
from trainer.access.visitor import Visitor
from trainer.engine.position import Side
from trainer.games.game import Game
from trainer.games.guided import StoredGame
from trainer.games.match import AWAY_SECONDS, Match, MatchState, Offer
from trainer.queries.classes.classes import present_pupils
from trainer.queries.play.games import Rival, seen_by
from trainer.school.people import ClassPlay, Learner
from trainer.store.accounts import learners, presence
from trainer.store.play import games, matches
from trainer.text.errors import InputError
from trainer.text.translation import _


def check_may_play(one: Learner | None, other: Learner | None) -> None:
    """None is a guest who has not been stored yet."""
    classmates = one and other and one.class_id == other.class_id
    for player in (one, other):
        if player and player.class_play == ClassPlay.OFF:
            raise InputError(_("The teacher has turned games with friends off for now."))
        if player and player.class_play == ClassPlay.CLASSMATES and not classmates:
            raise InputError(_("Pupils of this class play only with their classmates."))


def classmates_here(visitor: Visitor) -> list[Learner]:
    pupil = visitor.learner
    if pupil is None or pupil.class_id is None or not pupil.gets_sets or pupil.class_play == ClassPlay.OFF:
        return []
    here = presence.in_class(visitor.db, pupil.class_id, visitor.now) - {pupil.id}
    return [one for one in present_pupils(visitor.db, pupil.class_id) if one.id in here]


@dataclass(frozen=True)
class Invitation:
    match: Match
    hosts_game: StoredGame
    host: Rival


def invitation_at(visitor: Visitor, key: str) -> Invitation:
    """One that the visitor could take up, or could have."""
    match = or_404(matches.by_key(visitor.db, key))
    if match.has_begun or match.invited_id not in (None, visitor.learner_id):
        raise NotFound
    hosts_game = or_404(games.find(visitor.db, key))
    return Invitation(match, hosts_game, seen_by(visitor.learner, learners.by_id(visitor.db, hosts_game.learner_id)))


@dataclass(frozen=True)
class MatchView:
    match: Match
    side: Side
    game: Game
    now: float
    # None if there is no other player: not yet, or no longer.
    other_seen_at: float | None
    rematch_offered: bool
    # A teacher has turned play off.
    paused: bool

    @property
    def in_play(self) -> bool:
        return self.match.state is MatchState.PLAYING and not self.paused

    def seconds_left(self, side: Side) -> float:
        return self.match.seconds_left(
            side, self.game.position.turn, self.match.turn_began_at if self.paused else self.now
        )

    @property
    def seconds_until_clock_starts(self) -> float:
        return max(0, self.match.turn_began_at - self.now)

    @property
    def other_is_out_of_time(self) -> bool:
        others_turn = self.in_play and self.game.position.turn is not self.side
        return others_turn and self.match.has_clock and self.seconds_left(self.side.other) <= 0

    @property
    def other_is_away(self) -> bool:
        if self.other_seen_at is None:
            return self.in_play
        waited = self.now - max(self.other_seen_at, self.match.turn_began_at)
        return self.in_play and self.game.position.turn is not self.side and waited > AWAY_SECONDS

    @property
    def offer_to_answer(self) -> Offer | None:
        return self.match.offer if self.match.offered_by is not self.side else None

    @property
    def look_again_in(self) -> float:
        """Seconds. Time running out or a player leaving raises no event."""
        running = self.in_play and self.match.has_clock and self.seconds_left(self.game.position.turn)
        return min(30, (self.seconds_until_clock_starts or running or 30) + 0.3)

    @property
    def state(self) -> str:
        """Changes whenever the page would."""
        flags = (
            self.paused,
            self.seconds_until_clock_starts > 0,
            self.other_is_out_of_time,
            self.other_is_away,
            self.rematch_offered,
            self.match.is_open(self.now),
        )
        return f"{self.match.version}.{''.join(str(int(flag)) for flag in flags)}"


def match_view(visitor: Visitor, stored: StoredGame) -> MatchView | None:
    db, match = visitor.db, matches.by_id(visitor.db, stored.match_id)
    if match is None:
        return None
    other_id = games.other_player(db, match.id, stored.id)
    rematch = matches.by_key(db, match.rematch_key) if match.rematch_key else None
    return MatchView(
        match,
        stored.guided.setup.side,
        stored.game,
        visitor.now,
        presence.seen_at(db, other_id) if other_id else None,
        bool(rematch and rematch.is_open(visitor.now) and rematch.invited_id == visitor.learner_id),
        matches.is_paused(db, match.id),
    )


def challenge_waiting(visitor: Visitor) -> Invitation | None:
    match = matches.challenge_to(visitor.db, visitor.learner_id, visitor.now)
    return invitation_at(visitor, match.key) if match else None


def check_may_accept(visitor: Visitor, invitation: Invitation) -> None:
    if not invitation.match.is_open(visitor.now):
        raise InputError(_("This invitation has ended. Ask for a new one."))
    check_may_play(learners.by_id(visitor.db, invitation.hosts_game.learner_id), visitor.learner)


def invited_player(visitor: Visitor, match: Match) -> Rival | None:
    return seen_by(visitor.learner, learners.by_id(visitor.db, match.invited_id)) if match.invited_id else None

"""What the two pages of an invitation show."""

from dataclasses import dataclass

from flask import url_for

from trainer.access.visitor import Visitor
from trainer.engine.position import Side
from trainer.engine.table import printed_signs
from trainer.games.match import Match, MatchState
from trainer.queries.play.friends import check_may_accept, invitation_at, invited_player
from trainer.queries.play.games import Rival
from trainer.queries.watching import Watch, watch_game
from trainer.school.people import ClassPlay
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.web.play.parts import you_are
from trainer.web.site import public_address


@dataclass(frozen=True)
class OpenLink:
    """How to reach an invitation that names nobody."""

    url: str
    code: str
    is_reachable: bool
    is_for_classmates_only: bool


@dataclass(frozen=True)
class SendersView:
    url: str
    heading: Phrase
    # That of the learner who was challenged.
    face: str | None
    has_ended: bool
    link: OpenLink | None
    watch: Watch
    live_url: str


def senders_view(visitor: Visitor, match: Match, live_url: str) -> SendersView:
    """Decide what the host of a match is shown until it begins."""
    invited = invited_player(visitor, match)
    has_ended = not match.is_open(visitor.now)
    face = None
    if invited:
        face = invited.face
    return SendersView(
        url=url_for("game.show", key=match.key),
        heading=_senders_heading(match, invited, has_ended),
        face=face,
        has_ended=has_ended,
        link=_open_link(visitor, match),
        watch=watch_game(visitor, match.key),
        live_url=live_url,
    )


def _senders_heading(match: Match, invited: Rival | None, has_ended: bool) -> Phrase:
    if invited and match.state is MatchState.REFUSED:
        return _("{name} cannot play just now", name=invited.name)
    if has_ended:
        return _("This invitation has ended")
    if invited:
        return _("Waiting for {name}…", name=invited.name)
    return _("Invite a friend")


def _open_link(visitor: Visitor, match: Match) -> OpenLink | None:
    if match.code is None:
        return None
    address, is_reachable = public_address()
    host = visitor.learner
    return OpenLink(
        url=f"{address}/play/{match.key}",
        code=match.code,
        is_reachable=is_reachable,
        is_for_classmates_only=host is not None and host.class_play == ClassPlay.CLASSMATES,
    )


@dataclass(frozen=True)
class ReceiversView:
    url: str
    host: Rival
    # Why the visitor cannot accept.
    obstacle: Phrase | None
    side: Side
    you_are: Phrase
    signs: str
    clock: Phrase
    may_refuse: bool


def receivers_view(visitor: Visitor, key: str) -> ReceiversView:
    """Decide what somebody who opens an invitation is shown."""
    invitation = invitation_at(visitor, key)
    obstacle = None
    try:
        check_may_accept(visitor, invitation)
    except InputError as refusal:
        obstacle = refusal.phrase
    clock = _("No clock")
    if invitation.match.has_clock:
        clock = _("10 minutes, and 10 seconds a move")
    side = invitation.hosts_game.setup.side.other
    return ReceiversView(
        url=url_for("game.show", key=key),
        host=invitation.host,
        obstacle=obstacle,
        side=side,
        you_are=you_are(side),
        signs=printed_signs(invitation.hosts_game.game.start.board.signs),
        clock=clock,
        may_refuse=invitation.match.invited_id is not None,
    )

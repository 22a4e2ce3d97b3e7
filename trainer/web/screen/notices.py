"""The strip that tells a pupil of a challenge or a live lesson, whatever page she is on."""

from dataclasses import dataclass

from flask import request

from trainer.access.visitor import Visitor
from trainer.queries.live.notices import notices_for
from trainer.queries.watching import Watch
from trainer.text.translation import Phrase
from trainer.web.drawing.cached import cached_url_for


@dataclass(frozen=True)
class Challenge:
    name: Phrase | str
    face: str | None
    url: str


@dataclass(frozen=True)
class NoticesView:
    url: str
    stream_url: str
    watch: Watch
    # Changes whenever the strip would.
    shows: str
    class_is_playing: bool
    challenge: Challenge | None


def notices_view(visitor: Visitor) -> NoticesView | None:
    """Return the strip for a pupil, and None for anyone else."""
    notices = notices_for(visitor)
    if notices is None:
        return None
    challenge = None
    invitation = notices.challenge
    game_on_this_page = (request.view_args or {}).get("key")
    if invitation and invitation.match.key != game_on_this_page:
        url = cached_url_for("game.show", key=invitation.match.key)
        challenge = Challenge(invitation.host.name, invitation.host.face, url)
    return NoticesView(
        url=cached_url_for("calls.strip"),
        stream_url=cached_url_for("events.stream"),
        watch=notices.watch,
        shows=notices.shows,
        class_is_playing=notices.activity is not None,
        challenge=challenge,
    )

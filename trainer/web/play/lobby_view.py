"""What the lobby shows, besides its form's fields."""

from dataclasses import dataclass

from trainer.access.visitor import Visitor
from trainer.games.ladder import LADDER
from trainer.queries.play.friends import Invitation, challenge_waiting, classmates_here
from trainer.queries.play.games import GameRecord, GamesPage, own_game_record, own_past_games
from trainer.school.people import ClassPlay, Learner
from trainer.text.translation import Phrase


@dataclass(frozen=True)
class Classmate:
    # What the form sends to challenge them.
    level: str
    name: Phrase | str
    face: str | None


@dataclass(frozen=True)
class Rung:
    """An opponent on the ladder. The key also names the face."""

    key: str
    name: Phrase
    style: Phrase
    is_beaten: bool


@dataclass(frozen=True)
class LobbyView:
    challenge: Invitation | None
    classmates: list[Classmate]
    may_invite: bool
    ladder: list[Rung]
    record: GameRecord
    past_games: GamesPage
    zone: str


def lobby_view(visitor: Visitor, skip: int) -> LobbyView:
    """Decide whom the visitor is offered to play, and list their games after the newest `skip`."""
    learner = visitor.learner
    record = own_game_record(visitor)
    # A pupil of a class is shown a challenge on every page, among the notices.
    challenge = None
    if learner and not learner.class_id:
        challenge = challenge_waiting(visitor)
    return LobbyView(
        challenge=challenge,
        classmates=[_classmate(pupil) for pupil in classmates_here(visitor)],
        may_invite=learner is None or learner.class_play != ClassPlay.OFF,
        ladder=[_rung(key, record) for key in LADDER],
        record=record,
        past_games=own_past_games(visitor, skip),
        zone=visitor.zone,
    )


def _classmate(pupil: Learner) -> Classmate:
    return Classmate(level=f"friend-{pupil.id}", name=pupil.listed_name, face=pupil.character)


def _rung(key: str, record: GameRecord) -> Rung:
    opponent = LADDER[key]
    return Rung(key=key, name=opponent.name, style=opponent.style, is_beaten=key in record.beaten)

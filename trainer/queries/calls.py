"""What a pupil is called to, whatever page they are on."""

from dataclasses import dataclass

from trainer.access.visitor import Visitor
from trainer.queries.friends import Invitation, invitation_at
from trainer.queries.live import Watch, watch_calls
from trainer.store import matches


@dataclass(frozen=True)
class Calls:
    watch: Watch
    challenge: Invitation | None

    @property
    def shows(self) -> str:
        """Changes whenever the strip would."""
        return str(self.challenge.match.id if self.challenge else "")


def calls_for(visitor: Visitor) -> Calls | None:
    """None for anyone but a pupil."""
    pupil = visitor.learner
    if pupil is None or not pupil.gets_sets:
        return None
    watch = watch_calls(visitor, pupil)
    match = matches.challenge_to(visitor.db, pupil.id, visitor.now)
    return Calls(watch, invitation_at(visitor, match.key) if match else None)

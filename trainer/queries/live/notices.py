"""What a pupil is called to, whatever page they are on."""

from dataclasses import dataclass

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.queries.live.activities import running_in
from trainer.queries.play.friends import Invitation, challenge_waiting
from trainer.queries.watching import Watch, watch_notices
from trainer.school.activity import Activity


@dataclass(frozen=True)
class Notices:
    watch: Watch
    challenge: Invitation | None
    activity: Activity | None

    @property
    def shows(self) -> str:
        """Changes whenever the strip would."""
        return f"{self.challenge and self.challenge.match.id}/{self.activity and self.activity.id}"


def notices_for(visitor: Visitor) -> Notices | None:
    """None for anyone but a pupil."""
    pupil = visitor.learner
    if pupil is None or not pupil.gets_sets:
        return None
    watch = watch_notices(visitor, pupil)
    return Notices(
        watch,
        challenge_waiting(visitor),
        running_in(visitor.db, or_404(pupil.class_id), visitor.now),
    )

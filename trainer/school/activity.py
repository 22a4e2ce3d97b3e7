"""Something that a whole class does at once. A class has at most one running."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import cycle
from typing import NamedTuple

from trainer.engine.position import Position
from trainer.games.ladder import LADDER
from trainer.puzzles.puzzle import Puzzle
from trainer.text.translation import Phrase, _

# With no press from the teacher for this long, it ends by itself.
FORGOTTEN_SECONDS = 3600
TEAM_FACES = ("fox", "frog", "owl", "penguin")
TEAM_NAMES = (_("Foxes"), _("Frogs"), _("Owls"), _("Penguins"))


class ActivityKind(StrEnum):
    """What a class can do together."""

    ROUND = "round"
    CLASS_GAME = "class-game"
    TOURNAMENT = "tournament"


class Phase(StrEnum):
    """How far an activity has got."""

    GATHERING = "gathering"
    # A question or a vote is open, or a tournament is on.
    OPEN = "open"
    # A question is revealed, or the computer is thinking.
    CLOSED = "closed"
    ENDED = "ended"


@dataclass(frozen=True)
class Activity:
    """A round, a game of the class or a tournament, as it stands now."""

    id: int
    class_id: int
    kind: ActivityKind
    title: str
    phase: Phase
    # Of the latest question or vote, from 1.
    number: int
    begun_at: float
    # When the teacher last pressed something, or when it ended.
    touched_at: float
    # For each question, or for the whole tournament.
    seconds: int | None
    deadline: float | None
    teams: int
    # Where games begin.
    start: Position | None
    opponent: str | None
    pairs_by_itself: bool
    # The set that was given after a round.
    practice_set_id: int | None

    @property
    def shown_title(self) -> Phrase | str:
        """What pages call the activity. Only a round has a stored title."""
        if self.opponent:
            return _("The class against {name}", name=LADDER[self.opponent].name)
        return self.title or _("Tournament")

    @property
    def has_ended(self) -> bool:
        """Whether the activity is over."""
        return self.phase is Phase.ENDED

    def is_forgotten(self, now: float) -> bool:
        """Whether the teacher has left the activity alone for so long that it should end by itself."""
        idle_since = max(self.touched_at, self.deadline or 0)
        return now - idle_since > FORGOTTEN_SECONDS

    def seconds_left(self, now: float) -> float | None:
        """The time left for the open question or the tournament. None if no timer is running."""
        if not self.deadline or self.phase is not Phase.OPEN:
            return None
        return max(0, self.deadline - now)


@dataclass(frozen=True)
class Question:
    """One puzzle of a round, or one vote in the class's game."""

    number: int
    puzzle: Puzzle
    # The id of the last attempt before it was closed. None while it is open, or still to come.
    closed_after: int | None


class Participant(NamedTuple):
    """When a pupil joined an activity, and their team, counted from 0."""

    joined_at: float
    team: int


def balanced_teams(strongest_first: Sequence[int], teams: int) -> dict[int, int]:
    """Each pupil's team. Teams pick in turn, forwards and then backwards."""
    order = cycle([*range(teams), *reversed(range(teams))])
    return dict(zip(strongest_first, order, strict=False))

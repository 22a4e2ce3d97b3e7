"""Assignments that are not sets of puzzles: path work, a game, and a routine."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from trainer.arithmetic.topics import title_of, topics_in
from trainer.games.ladder import LADDER
from trainer.learning import recall
from trainer.learning.choosing import ROUND_SIZE
from trainer.learning.daily import PUZZLES_A_DAY
from trainer.learning.path import PathStep, path_steps, worlds
from trainer.learning.places import Source
from trainer.school.assignment import AssignmentKind
from trainer.school.marking import TermMark, whole_percent
from trainer.text.translation import Phrase, _, n_


class DailyAim(NamedTuple):
    """What makes a day of a routine: so many puzzles from one source, worked to their end."""

    name: Phrase
    source: Source
    puzzles: int
    # For recall, the keys of its topics, with commas between.
    run: str = ""

    @property
    def tally(self) -> str:
        """The name under which such puzzles are counted each day."""
        return f"{self.source} {self.run}".strip()


ROUTINES = {
    "practice": DailyAim(_("A round of practice"), Source.PRACTICE, ROUND_SIZE),
    "daily": DailyAim(_("The daily five"), Source.DAILY, PUZZLES_A_DAY),
    "path": DailyAim(_("A step of the path"), Source.PATH, 1),
}
# Only a clock that is far out could reach this.
_MOST_WEEKS = 520


# A routine's target that begins so is Star Hops on the topics that follow.
ON_TOPICS = "topic-"


def aim_for(target: str) -> DailyAim:
    """Return what makes a day of the routine with this target."""
    if not target.startswith(ON_TOPICS):
        return ROUTINES[target]
    run = target.removeprefix(ON_TOPICS)
    return DailyAim(title_of(topics_in(run)), Source.RECALL, recall.ROUND_SIZE, run)


@dataclass(frozen=True)
class Task:
    """What a task asks for. `target` is the key of a world or a step, of an opponent, or of a routine."""

    kind: AssignmentKind
    target: str
    days_a_week: int | None = None

    @property
    def title(self) -> Phrase:
        """The usual title of an assignment that asks for this."""
        if self.kind is AssignmentKind.GAME:
            return _("A game: {name}", name=LADDER[self.target].name)
        if self.kind is AssignmentKind.ROUTINE:
            what = aim_for(self.target).name
            return n_("{what}, {n} day a week", "{what}, {n} days a week", self.days_a_week or 0, what=what)
        if self.target in worlds():
            return _("Path: {about}", about=_(worlds()[self.target].about))
        return _("Path: step {n}", n=steps_of(self.target)[0].place)


def steps_of(target: str | None) -> list[PathStep]:
    """List the steps of the path that a task asks for: those of a world, or the one with that key."""
    return [step for step in path_steps() if target in (step.world, step.key)]


def weeks_between(first_day: date, last_day: date) -> dict[date, list[date]]:
    """List the days from one to the other under each week's Monday."""
    weeks: dict[date, list[date]] = {}
    day_count = min((last_day - first_day).days + 1, 7 * _MOST_WEEKS)
    for offset in range(day_count):
        day = first_day + timedelta(offset)
        monday = day - timedelta(day.weekday())
        weeks.setdefault(monday, []).append(day)
    return weeks


def week_mark(
    days_done: Collection[date], days_begun: Collection[date], days: list[date], wanted: int, today: date
) -> TermMark:
    """Mark one week of a routine. A week that the routine covers only in part asks for no more days than it has."""
    is_over = today > days[-1]
    if not any(day in days_begun for day in days):
        return TermMark(is_due=is_over)
    wanted = min(wanted, len(days))
    done = min(wanted, sum(day in days_done for day in days))
    return TermMark(whole_percent(done, wanted), unfinished=not is_over and done < wanted, is_due=is_over)

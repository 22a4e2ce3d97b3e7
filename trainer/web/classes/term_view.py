"""The page for a head teacher. `templates/classes/term.html` draws its line in a box of 600 by 150."""

from dataclasses import dataclass
from typing import NamedTuple

from trainer.queries.classes.term import TermReport
from trainer.school.curricula import CURRICULA, school_years
from trainer.text.translation import Phrase
from trainer.web.helpers.wording import day_in_words

_LEFT = 40
_WIDTH = 530
_FOOT = 125
_HEIGHT = 105
_MOST_DATES = 7


class WeekPoint(NamedTuple):
    x: int
    y: int
    # Empty where there is no room.
    day: str
    known: int


class TopicBar(NamedTuple):
    title: Phrase
    percent: int


class YearBars(NamedTuple):
    name: Phrase
    bars: list[TopicBar]
    not_begun: int


@dataclass(frozen=True)
class TermView:
    report: TermReport
    curriculum: str

    @property
    def curriculum_name(self) -> Phrase:
        return CURRICULA[self.curriculum]

    @property
    def curve(self) -> str:
        """The points, as SVG lists them."""
        return " ".join(f"{point.x},{point.y}" for point in self.points)

    @property
    def points(self) -> list[WeekPoint]:
        weeks = self.report.weeks
        highest = max(weeks.values(), default=0) or 1
        dates_every = len(weeks) // _MOST_DATES + 1
        points = []
        for number, (monday, known) in enumerate(weeks.items()):
            day = ""
            if (len(weeks) - 1 - number) % dates_every == 0:
                day = day_in_words(monday, "d MMM")
            x = _LEFT + _WIDTH * number // max(1, len(weeks) - 1)
            points.append(WeekPoint(x, round(_FOOT - _HEIGHT * known / highest), day, round(known)))
        return points

    @property
    def years(self) -> list[YearBars]:
        """The years in which the class has met any topic."""
        years = []
        for year in school_years(self.curriculum, self.report.tables_to):
            percents = {topic: self.report.percent_known(topic) for topic in year.topics}
            bars = [TopicBar(topic.title, percent) for topic, percent in percents.items() if percent is not None]
            if bars:
                years.append(YearBars(year.name, bars, len(percents) - len(bars)))
        return years

"""A pupil's report in words, for her parents' sheet and her teacher's page."""

from dataclasses import dataclass
from typing import NamedTuple

from trainer.arithmetic.patterns import example_of
from trainer.arithmetic.strategies import advice_on
from trainer.engine.table import OPERATION_NAMES, Operation
from trainer.learning.history import Score
from trainer.learning.lessons import SLIPS
from trainer.learning.path import path_steps, worlds
from trainer.learning.slip_advice import SLIP_ADVICE
from trainer.queries.markbook.columns import Column
from trainer.queries.markbook.pupil_report import PupilReport
from trainer.school.marking import TermMark
from trainer.school.scale import on_scale
from trainer.school.titles import in_readers_language
from trainer.school.trends import Trend
from trainer.sums.slips import Slip
from trainer.text.translation import Phrase, _
from trainer.web.helpers.wording import day_in_words

_MARKS_ON_A_SHEET = 8
_SLIPS_ON_A_SHEET = 2
_FACTS_ON_A_SHEET = 4
_CHANGES = {1: _("Better than before."), -1: _("More slips than before.")}


class FactAdvice(NamedTuple):
    equation: Phrase
    advice: Phrase


class TrendRow(NamedTuple):
    """How the sums of one operation have gone. `line` is empty if there are too few to draw."""

    name: str
    sentences: list[Phrase]
    line: str
    line_in_words: str


@dataclass(frozen=True)
class ReportView:
    """A report's sentences. `scale` is the class's."""

    report: PupilReport
    scale: str

    @property
    def about_average(self) -> list[Phrase]:
        average = self.report.average
        if average is None:
            return []
        sentences = [_("The average mark is {percent}%.", percent=average)]
        if self.scale:
            sentences.append(_("On the class's scale, that is {mark}.", mark=on_scale(average, self.scale)))
        if self.report.missing:
            sentences.append(_("Pieces of work missing: {n}.", n=self.report.missing))
        counted = [(column, mark) for column, mark in self.report.marks if mark.counted is not None]
        if any(mark.may_yet_rise and not column.assignment.closed_at for column, mark in counted):
            sentences.append(_("It counts unfinished work as it stands, so it may yet rise."))
        if all(column.assignment.is_set and not mark.overridden for column, mark in counted):
            sentences.append(_("100% means that everything was right at the first try."))
        return sentences

    @property
    def latest_marks(self) -> list[tuple[str, TermMark]]:
        return [(_title_for_reader(column), mark) for column, mark in self.report.marks[-_MARKS_ON_A_SHEET:]]

    @property
    def about_more_marks(self) -> Phrase | None:
        total = len(self.report.marks)
        if total <= _MARKS_ON_A_SHEET:
            return None
        return _("These are the latest {done} of {total}.", done=_MARKS_ON_A_SHEET, total=total)

    @property
    def trends(self) -> list[TrendRow]:
        trends = self.report.trends
        return [_trend_row(operation, self.report.sums[operation], trends[operation]) for operation in trends]

    @property
    def about_path(self) -> list[Phrase]:
        path = self.report.path
        sentences = [_("Steps of the path done: {done} of {total}.", done=len(path.done), total=len(path_steps()))]
        if path.next_step and path.done:
            about = str(_(worlds()[path.next_step.world].about)).lower()
            sentences.append(_("Now learning: {about}.", about=about))
        return sentences

    @property
    def about_facts(self) -> Phrase | None:
        knowledge = self.report.knowledge
        met = len(knowledge.memories)
        if not met:
            return None
        return _("Number facts known: {done} of the {total} met so far.", done=knowledge.known_count, total=met)

    @property
    def to_practise(self) -> list[FactAdvice]:
        facts = map(example_of, self.report.knowledge.to_practise[:_FACTS_ON_A_SHEET])
        return [FactAdvice(fact.equation.shown(), advice_on(fact)) for fact in facts]

    @property
    def about_games(self) -> Phrase | None:
        games = self.report.games
        if not any(games):
            return None
        return _("Won: {won}. Drawn: {drawn}. Lost: {lost}.", won=games.won, drawn=games.drawn, lost=games.lost)

    @property
    def about_slips(self) -> list[list[Phrase]]:
        paragraphs = []
        for slip, _times in self.report.slips[:_SLIPS_ON_A_SHEET]:
            name = str(SLIPS[Slip(slip)].name).lower()
            paragraphs.append([_("A usual slip: {slip}.", slip=name), SLIP_ADVICE[Slip(slip)]])
        return paragraphs


def _title_for_reader(column: Column) -> str:
    title = in_readers_language(column.assignment)
    if column.week:
        return f"{title} ({day_in_words(column.day, 'd MMM')})"
    return title


def _trend_row(operation: Operation, score: Score, trend: Trend) -> TrendRow:
    sentences = [_("Right: {done} of {total}.", done=score.hits, total=score.total)]
    if trend.percent is None:
        sentences.append(_("Too few answers to say."))
    if trend.direction:
        sentences.append(_CHANGES[trend.direction])
    # The template's picture is 100 wide and 30 high.
    corners = []
    for index, percent in enumerate(trend.points):
        corners.append(f"{100 * index / (len(trend.points) - 1):.1f},{30 - 0.3 * percent:.1f}")
    return TrendRow(
        name=str(OPERATION_NAMES[operation]).capitalize(),
        sentences=sentences,
        line=" ".join(corners),
        line_in_words=", ".join(f"{percent}%" for percent in trend.points),
    )

"""What the teacher's own device shows of a live activity: how each pupil is doing."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from trainer.access.visitor import Visitor
from trainer.learning.marks import MARKS, PuzzleMark
from trainer.queries.live.class_game import class_game
from trainer.queries.live.rounds import RoundGrid, Scores, question_wall, round_grid, scores_so_far
from trainer.queries.live.tournament import BoardInPlay, Tournament, tournament
from trainer.school.activity import Activity, ActivityKind, Phase
from trainer.school.people import Learner, listed_names
from trainer.school.reports import Cell
from trainer.school.wall import Wall
from trainer.text.translation import Phrase, _, n_
from trainer.web.live.controls_view import Controls, class_game_controls, round_controls
from trainer.web.live.forms import PairForm


class PupilGroup(NamedTuple):
    """Some pupils to whom the teacher should go."""

    heading: Phrase
    size: int
    names: str


class ShownMark(NamedTuple):
    mark: PuzzleMark
    sign: str
    words: Phrase | str


class ShownCell(NamedTuple):
    cell: Cell
    sign: str
    label: str


class ShownRow(NamedTuple):
    pupil: Learner
    cells: list[ShownCell]


@dataclass(frozen=True)
class AnswersView:
    """A round, or the votes of the class's game, pupil by pupil. Only a round has scores and a wall."""

    template: ClassVar[str] = "live/answers_by_name.html"
    controls: Controls
    groups: list[PupilGroup]
    wall: Wall | None
    question_numbers: list[int]
    rows: list[ShownRow]
    scores: Scores | None
    legend: list[ShownMark]


class ListedGame(NamedTuple):
    in_play: BoardInPlay
    length: Phrase


@dataclass(frozen=True)
class TournamentView:
    """A tournament's games, and everyone's points."""

    template: ClassVar[str] = "live/tournament_by_name.html"
    controls: Controls
    # None if there is nobody to pair, or the tournament is over.
    pair_form: PairForm | None
    games: list[ListedGame]
    standing: Tournament


ByNameView = AnswersView | TournamentView


def by_name_view(visitor: Visitor, activity: Activity) -> ByNameView:
    """Decide what the teacher's own device shows of an activity just now."""
    if activity.kind is ActivityKind.TOURNAMENT:
        return _tournament_view(activity, tournament(visitor, activity))
    return _answers_view(visitor, activity)


def _tournament_view(activity: Activity, standing: Tournament) -> TournamentView:
    pair_form = None
    if standing.unpaired and not activity.has_ended:
        pair_form = PairForm().offering(standing.unpaired)
    games = []
    for in_play in standing.boards:
        moves = (len(in_play.game.turns) + 1) // 2
        games.append(ListedGame(in_play, n_("{n} move", "{n} moves", moves)))
    return TournamentView(controls=Controls(), pair_form=pair_form, games=games, standing=standing)


def _answers_view(visitor: Visitor, activity: Activity) -> AnswersView:
    grid = round_grid(visitor, activity)
    scores = None
    wall = None
    if activity.kind is ActivityKind.CLASS_GAME:
        controls = class_game_controls(activity, class_game(visitor, activity))
    else:
        controls = round_controls(activity, grid)
        scores = scores_so_far(visitor, activity)
        if activity.phase is Phase.CLOSED:
            wall = question_wall(visitor, activity, grid.questions[-1])
    rows = []
    for pupil, cells in grid.rows:
        rows.append(ShownRow(pupil, [_shown_cell(cell) for cell in cells]))
    return AnswersView(
        controls=controls,
        groups=_groups(activity, grid),
        wall=wall,
        question_numbers=[question.number for question in grid.questions],
        rows=rows,
        scores=scores,
        legend=_legend(),
    )


def _groups(activity: Activity, grid: RoundGrid) -> list[PupilGroup]:
    candidates = []
    if not activity.has_ended:
        candidates.append((_("Stuck"), grid.stuck))
        candidates.append((_("No answer yet"), grid.yet_to_answer))
    candidates.append((_("Not here"), grid.absent))
    return [
        PupilGroup(heading=heading, size=len(pupils), names=listed_names(pupils))
        for heading, pupils in candidates
        if pupils
    ]


def _shown_cell(cell: Cell) -> ShownCell:
    if not cell.work_id:
        return ShownCell(cell=cell, sign="·", label="")
    sign, words = MARKS[cell.mark]
    label = str(words)
    if cell.late:
        label += f", {_('after the reveal')}"
    return ShownCell(cell=cell, sign=sign, label=label)


def _legend() -> list[ShownMark]:
    """Every mark but “shown”: a live question never offers its answer."""
    return [
        ShownMark(mark=mark, sign=sign, words=words)
        for mark, (sign, words) in MARKS.items()
        if mark is not PuzzleMark.SHOWN
    ]

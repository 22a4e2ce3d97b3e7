"""What the projector shows of a live activity. Nothing on it says how one pupil did, apart from the leaders."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

from markupsafe import Markup

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.arithmetic.mistakes import mistake_in
from trainer.arithmetic.strategies import best_strategy
from trainer.engine.board import Board
from trainer.engine.position import Side, Status
from trainer.games.game import Game
from trainer.games.game_view import last_move_drawing
from trainer.games.ladder import LADDER
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.kind import Prompt
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.live.class_game import ClassGame, class_game
from trainer.queries.live.rounds import (
    RoundGrid,
    TeamScore,
    count_answered,
    question_wall,
    round_grid,
    scores_so_far,
)
from trainer.queries.live.tournament import BoardInPlay, Tournament, tournament
from trainer.school.activity import Activity, ActivityKind, Phase
from trainer.school.people import Learner
from trainer.school.wall import Wall
from trainer.text.translation import Phrase, _, n_
from trainer.web.live.controls_view import Controls, class_game_controls, round_controls
from trainer.web.screen.teaching import Teaching
from trainer.web.site import public_address

_MOST_STEPS_SHOWN = 3
_MOST_VOTES_LISTED = 6
# The styles have a layout for each number of boards up to this.
_MOST_BOARD_LAYOUTS = 16


@dataclass(frozen=True)
class Gathering:
    """Before the first question: who has come."""

    template: ClassVar[str] = "live/gathering.html"
    arrivals: list[Learner]
    attendance: Phrase


@dataclass(frozen=True)
class OpenQuestion:
    """A round's question, while pupils answer it."""

    template: ClassVar[str] = "live/round_question.html"
    place: Phrase
    prompt: Prompt
    board: Board
    answered: int
    pupil_count: int
    teams: list[TeamScore]


@dataclass(frozen=True)
class RevealedQuestion:
    """A round's question, with the class's wall and the solution."""

    template: ClassVar[str] = "live/round_reveal.html"
    place: Phrase
    question: Phrase
    drawing: Drawing
    board: Board
    wall: Wall
    solution: list[Feedback]
    teams: list[TeamScore]

    @property
    def teaching(self) -> Markup:
        """The picture for the commonest mistake. It takes the board's place, unless that shows the class's picks."""
        mistake = self.wall.mistake
        if mistake is None or self.wall.drawing:
            return Markup()
        return Teaching(mistake.fact, best_strategy(mistake.fact, typed=mistake.result).name, is_animated=True).html

    @property
    def about_mistake(self) -> Phrase | None:
        mistake = self.wall.mistake
        if mistake is None:
            return None
        named = mistake_in(mistake.fact, mistake.result)
        return _(
            "The commonest mistake for {sum}: {result}. {why}",
            sum=mistake.fact.question,
            result=mistake.result,
            why=named.message if named else "",
        )


@dataclass(frozen=True)
class RoundEnd:
    """A round's last screen."""

    template: ClassVar[str] = "live/round_end.html"
    reached_goal: bool
    points: int
    teams: list[TeamScore]


class VotedMove(NamedTuple):
    move: str
    votes: int
    is_favourite: bool


@dataclass(frozen=True)
class GameStage:
    """The class's game against the computer."""

    template: ClassVar[str] = "live/class_game.html"
    heading: Phrase
    drawing: Drawing
    board: Board
    class_won: bool
    # The result, or else the last turn. None before the first.
    news: Phrase | None
    vote_is_open: bool
    moves: list[VotedMove]
    vote_count: int
    pupil_count: int


class ShownBoard(NamedTuple):
    in_play: BoardInPlay
    drawing: Drawing


@dataclass(frozen=True)
class TournamentStage:
    """A tournament's boards and leaders."""

    template: ClassVar[str] = "live/tournament.html"
    standing: Tournament
    boards: list[ShownBoard]
    layout: int
    pupil_count: int
    # What stands in the list's place while nobody is ahead.
    without_leaders: Phrase


Stage = Gathering | OpenQuestion | RevealedQuestion | RoundEnd | GameStage | TournamentStage


@dataclass(frozen=True)
class ProjectorView:
    """One of the stages, and what stands above and below every one of them."""

    stage: Stage
    controls: Controls
    seconds_left: float | None
    # Where pupils join.
    address: str

    @property
    def template(self) -> str:
        return self.stage.template

    @property
    def has_timer(self) -> bool:
        return self.seconds_left is not None

    @property
    def address_to_type(self) -> str:
        return self.address.partition("://")[2]


def projector_view(visitor: Visitor, activity: Activity) -> ProjectorView:
    """Decide what the projector shows of an activity just now."""
    stage: Stage
    if activity.kind is ActivityKind.TOURNAMENT:
        stage = _tournament_stage(tournament(visitor, activity), activity.has_ended)
        controls = Controls()
    elif activity.kind is ActivityKind.CLASS_GAME:
        so_far = class_game(visitor, activity)
        stage = _game_stage(activity, so_far, round_grid(visitor, activity))
        controls = class_game_controls(activity, so_far)
    else:
        grid = round_grid(visitor, activity)
        stage = _round_stage(visitor, activity, grid)
        controls = round_controls(activity, grid)
    site_address, _reachable = public_address()
    return ProjectorView(
        stage=stage,
        controls=controls,
        seconds_left=activity.seconds_left(visitor.now),
        address=f"{site_address}/live",
    )


def _gathering(grid: RoundGrid) -> Gathering:
    arrivals = [row.pupil for row in grid.rows]
    expected = len(arrivals) + len(grid.absent)
    return Gathering(arrivals, _("Here: {done} of {total}", done=len(arrivals), total=expected))


def _round_stage(visitor: Visitor, activity: Activity, grid: RoundGrid) -> Stage:
    if activity.phase is Phase.GATHERING:
        return _gathering(grid)
    teams = scores_so_far(visitor, activity).teams
    if activity.has_ended:
        points = sum(team.points for team in teams)
        goal = sum(team.goal for team in teams)
        return RoundEnd(reached_goal=points >= goal, points=points, teams=teams)
    question = grid.questions[-1]
    puzzle = question.puzzle
    prompt = kind_of(puzzle).ask(puzzle, {})
    place = _("Puzzle {n} of {total}", n=activity.number, total=grid.total)
    if activity.phase is Phase.OPEN:
        return OpenQuestion(
            place=place,
            prompt=prompt,
            board=puzzle.position.board,
            answered=count_answered(visitor, activity, question),
            pupil_count=len(grid.rows),
            teams=teams,
        )
    wall = question_wall(visitor, activity, question)
    solution = _solution(puzzle)
    return RevealedQuestion(
        place=place,
        question=prompt.question,
        drawing=wall.drawing or solution[-1].drawing or prompt.drawing,
        board=puzzle.position.board,
        wall=wall,
        solution=_steps_to_show(solution, prompt, wall),
        teams=teams,
    )


@lru_cache(maxsize=64)
def _solution(puzzle: Puzzle) -> list[Feedback]:
    """A puzzle's worked solution. It depends on the puzzle alone, and is remembered because a mate takes a search."""
    return [step for step in kind_of(puzzle).worked(puzzle, {}) if step.tone != "hint"]


def _steps_to_show(solution: list[Feedback], prompt: Prompt, wall: Wall) -> list[Feedback]:
    if prompt.form == "sum" and wall.bricks:
        # The class's own sums are the solution.
        return []
    if prompt.form in ("squares", "choice"):
        return solution[-1:]
    return solution[:_MOST_STEPS_SHOWN]


def _game_stage(activity: Activity, so_far: ClassGame, grid: RoundGrid) -> Stage:
    if activity.phase is Phase.GATHERING:
        return _gathering(grid)
    favourites = so_far.favourites
    moves = [
        VotedMove(move=str(turn.move), votes=votes, is_favourite=turn in favourites)
        for turn, votes in so_far.proposals[:_MOST_VOTES_LISTED]
    ]
    news = None
    last_turn = so_far.told
    if last_turn:
        news = so_far.result or last_turn.message
    return GameStage(
        heading=_game_heading(activity, so_far.game),
        drawing=so_far.drawing,
        board=so_far.game.start.board,
        class_won=so_far.game.winner == Side.BLUE,
        news=news,
        vote_is_open=activity.phase is Phase.OPEN,
        moves=moves,
        vote_count=sum(proposal.votes for proposal in so_far.proposals),
        pupil_count=len(grid.rows),
    )


def _game_heading(activity: Activity, game: Game) -> Phrase:
    opponent = LADDER[or_404(activity.opponent)]
    if game.winner == Side.BLUE:
        return _("The class wins!")
    if game.winner:
        return _("{name} wins this time", name=opponent.name)
    if activity.has_ended:
        return _("The game is over")
    if activity.phase is Phase.CLOSED:
        return _("{name} is thinking…", name=opponent.name)
    if game.position.status is Status.CHECK:
        return _("Check! Vote for a defence")
    return _("Vote for a move")


def _without_leaders(standing: Tournament, has_ended: bool) -> Phrase:
    if shared := max(standing.points.values(), default=0):
        return n_("A tie: everyone has {n} point.", "A tie: everyone has {n} points.", shared)
    if has_ended:
        return _("No game was played out, so nobody has any points.")
    return _("A win is 2 points, a draw 1. A game counts after two moves each.")


def _tournament_stage(standing: Tournament, has_ended: bool) -> TournamentStage:
    return TournamentStage(
        standing=standing,
        boards=[ShownBoard(in_play, last_move_drawing(in_play.game)) for in_play in standing.boards],
        layout=min(len(standing.boards), _MOST_BOARD_LAYOUTS),
        pupil_count=len(standing.players),
        without_leaders=_without_leaders(standing, has_ended),
    )

"""The analysis board. It shows proved wins, so it never opens on anything that a learner has yet to answer."""

from contextlib import suppress
from dataclasses import dataclass

from trainer.access.ownership import or_404, own_game, own_work
from trainer.access.visitor import Visitor
from trainer.engine.pairs import partners
from trainer.engine.position import PASS, Move, Position, Status
from trainer.engine.search import Search, Unproved
from trainer.games.game import Game, Turn
from trainer.games.game_view import last_move_drawing
from trainer.games.turning_point import SURE_DEPTH
from trainer.puzzles.feedback import Drawing
from trainer.puzzles.grading.explain import threat_drawing
from trainer.puzzles.grading.move_step import read_move, refusal
from trainer.queries.assignments.homework import homework_among, open_assignments
from trainer.queries.assignments.papers import pupils_puzzle
from trainer.queries.live.activities import for_pupil
from trainer.queries.live.questions import asked_question
from trainer.school.activity import ActivityKind, Phase
from trainer.store.assignments import assignments
from trainer.store.play import game_lists, games
from trainer.text.errors import InputError
from trainer.text.translation import _

MOST_MOVES = 60
_GAMES_CHECKED = 10
# About a third of a second.
_NODES = 2500


@dataclass(frozen=True)
class Analysis:
    """A line of moves, and what a short search proves about its last position."""

    game: Game
    # The fastest proved win of the side to move: how many moves it takes, and the first of them.
    wins_in: int | None = None
    winning_move: Move | None = None
    # Within how many moves the side to move is proved to lose, whatever it does.
    loses_in: int | None = None

    @property
    def line(self) -> list[str]:
        """The moves that have been tried, as they are typed."""
        return [str(turn.move) for turn in self.game.turns]

    @property
    def drawing(self) -> Drawing:
        """The last position, with the last move, any threat and the winning move."""
        position = self.game.position
        drawing = last_move_drawing(self.game)
        if not position.winner:
            drawing = drawing.plus(threat_drawing(position, position.turn.other))
        if self.winning_move and self.winning_move != PASS:
            drawing = drawing.plus(Drawing.of(position, paths=((*self.winning_move, "better"),)))
        return drawing


def start_in_game(visitor: Visitor, key: str, ply: int) -> Position:
    """The position after `ply` plies of one of the visitor's games, once that may be reviewed."""
    stored = own_game(visitor, key)
    if not stored.may_be_reviewed:
        raise InputError(_("The analysis board opens when the game is over."))
    return stored.game.positions[min(ply, len(stored.game.turns))]


def start_in_puzzle(visitor: Visitor, work_id: int) -> Position:
    """The position of one of the visitor's puzzles, once that is finished."""
    progress = own_work(visitor, work_id).progress
    if not progress.outcome:
        raise InputError(_("The analysis board opens when the puzzle is finished."))
    return progress.puzzle.position


def play_line(visitor: Visitor, start: Position, line: list[str]) -> Game:
    """Play typed moves, which need no sums.

    Raises `InputError` at the first move that is not legal, or if the line meets a position that is still to answer.
    """
    if len(line) > MOST_MOVES:
        raise InputError(_("A line may have at most {limit} moves.", limit=MOST_MOVES))
    game = Game(start)
    for typed in line:
        move = _legal_move(game.position, typed)
        game = game.then(Turn.simplest(game.position, move))
    positions_met = {str(position) for position in game.positions}
    if positions_met & _still_to_answer(visitor):
        raise InputError(_("You still have this position to answer, so it cannot be analysed yet."))
    return game


def _legal_move(position: Position, typed: str) -> Move:
    if position.winner:
        raise InputError(_("The game is over: there is no move to make."))
    if typed == "--" and position.status is Status.PASS:
        return PASS
    move = read_move(position, typed)
    if not partners(position, move):
        raise InputError(refusal(position, move, "").feedback.message)
    return move


def _still_to_answer(visitor: Visitor) -> set[str]:
    return _open_in_games(visitor) | _open_in_homework(visitor) | _open_in_live_lesson(visitor)


def _open_in_games(visitor: Visitor) -> set[str]:
    positions = set()
    for key in game_lists.keys_in_play(visitor.db, visitor.learner_id, _GAMES_CHECKED):
        game = or_404(games.find(visitor.db, key)).game
        # Every game passes through the opening position.
        if game.turns:
            positions.add(str(game.position))
    return positions


def _open_in_homework(visitor: Visitor) -> set[str]:
    positions = set()
    for homework in homework_among(visitor, open_assignments(visitor)):
        if not homework.marks.first_open:
            continue
        items = assignments.items(visitor.db, homework.assignment.id)
        for item, mark in zip(items, homework.marks.each, strict=False):
            if mark.finished:
                continue
            if puzzle := pupils_puzzle(visitor.db, homework.assignment, item, visitor.learner_id):
                positions.add(puzzle.position_text)
    return positions


def _open_in_live_lesson(visitor: Visitor) -> set[str]:
    activity = for_pupil(visitor)
    if activity is None or activity.kind is ActivityKind.TOURNAMENT or activity.phase is not Phase.OPEN:
        return set()
    question = asked_question(visitor, activity, activity.number)
    return {question.puzzle.position_text}


def analyse(game: Game) -> Analysis:
    """Search a game's last position for a forced win by either side, within a fixed number of nodes."""
    position = game.position
    if position.winner:
        return Analysis(game)
    search = Search(position.board, nodes=_NODES)
    with suppress(Unproved):
        for depth in range(1, SURE_DEPTH + 1):
            if move := search.a_win(position, depth):
                return Analysis(game, wins_in=depth, winning_move=move)
            if search.an_escape(position, depth) is None:
                return Analysis(game, loses_in=depth)
    return Analysis(game)

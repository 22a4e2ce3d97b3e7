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
from trainer.queries.assignments.homework import open_homework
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
    game: Game
    # The fastest proved win of the side to move.
    win: tuple[int, Move] | None
    # Within how many moves the side to move is proved to lose, whatever it does.
    loses_in: int | None

    @property
    def line(self) -> list[str]:
        return [str(turn.move) for turn in self.game.turns]

    @property
    def drawing(self) -> Drawing:
        position = self.game.position
        drawing = last_move_drawing(self.game)
        if not position.winner:
            drawing = drawing.plus(threat_drawing(position, position.turn.other))
        if self.win and self.win[1] != PASS:
            drawing = drawing.plus(Drawing.of(position, paths=((*self.win[1], "better"),)))
        return drawing


def start_in_game(visitor: Visitor, key: str, ply: int) -> Position:
    stored = own_game(visitor, key)
    if not stored.may_be_reviewed:
        raise InputError(_("The analysis board opens when the game is over."))
    return stored.game.positions[min(ply, len(stored.game.turns))]


def start_in_puzzle(visitor: Visitor, work_id: int) -> Position:
    progress = own_work(visitor, work_id).progress
    if not progress.outcome:
        raise InputError(_("The analysis board opens when the puzzle is finished."))
    return progress.puzzle.position


def play_line(visitor: Visitor, start: Position, line: list[str]) -> Game:
    """Raises `InputError` with the reason for the first move that is not legal."""
    if len(line) > MOST_MOVES:
        raise InputError(_("A line may have at most {limit} moves.", limit=MOST_MOVES))
    game = Game(start)
    for typed in line:
        position = game.position
        if position.winner:
            raise InputError(_("The game is over: there is no move to make."))
        move = PASS if typed == "--" and position.status is Status.PASS else read_move(position, typed)
        if move != PASS and not partners(position, move):
            raise InputError(refusal(position, move, "").feedback.message)
        game = game.then(Turn.simplest(position, move))
    if _still_to_answer(visitor) & set(map(str, game.positions)):
        raise InputError(_("You still have this position to answer, so it cannot be analysed yet."))
    return game


def _still_to_answer(visitor: Visitor) -> set[str]:
    db, positions = visitor.db, set()
    for key in game_lists.keys_in_play(db, visitor.learner_id, _GAMES_CHECKED):
        game = or_404(games.find(db, key)).game
        # Every game passes through the opening position.
        if game.turns:
            positions.add(str(game.position))
    for homework in open_homework(visitor):
        items = assignments.items(db, homework.assignment.id) if homework.marks.first_open else []
        for item, mark in zip(items, homework.marks.each, strict=False):
            if not mark.finished and (puzzle := pupils_puzzle(db, homework.assignment, item, visitor.learner_id)):
                positions.add(puzzle.position_text)
    activity = for_pupil(visitor)
    if activity and activity.kind is not ActivityKind.TOURNAMENT and activity.phase is Phase.OPEN:
        positions.add(asked_question(db, activity, activity.number).puzzle.position_text)
    return positions


def analyse(game: Game) -> Analysis:
    position = game.position
    search = Search(position.board, nodes=_NODES)
    with suppress(Unproved):
        for n in range(1, SURE_DEPTH + 1) if not position.winner else ():
            if move := search.a_win(position, n):
                return Analysis(game, (n, move), None)
            if search.an_escape(position, n) is None:
                return Analysis(game, None, n)
    return Analysis(game, None, None)

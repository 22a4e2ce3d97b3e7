"""`race`: hop to the far row, for learners who have not met check. Red hops too, but never threatens."""

from dataclasses import replace
from random import Random

from trainer.engine.board import Board
from trainer.engine.hops import MOST_HOPS, hops, line_to_far_row
from trainer.engine.pairs import threats
from trainer.engine.position import PASS, Move, Position, Side, after
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.move_step import arrow_drawing
from trainer.puzzles.kind import NOTHING_FITS, NoPuzzle, Stage
from trainer.puzzles.kinds.hopping import Hopping, Standing
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.time_limit import tries
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

# For each level, the hops that it takes and red's rings.
_HOPS = {1: 1, 2: 2, 3: 2, 4: 3, 5: 3}
_RED_RINGS = {1: 0, 2: 0, 3: 2, 4: 3, 5: 4}
_TRIES = 3000
_BONUS_FOR_A_WIN = 2


def could_threaten(position: Position) -> bool:
    """Whether red could land, even if blue's rings were out of its way."""
    red_alone = Position.of([], position.rings(Side.RED), Side.RED, position.board)
    return bool(threats(red_alone, Side.RED))


class Race(Hopping):
    name = "race"
    title = _("Reach the far row")
    question = _("Reach the top row")
    out_of_reach = _("The top row is out of reach from here. Undo, and try another way.")

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        board = self.board_for(packs, focus)
        for _try in tries(_TRIES):
            position = _random_start(rng, board, level)
            line = line_to_far_row(position, _HOPS[level])
            if not line or len(line) != _HOPS[level]:
                continue
            red_is_stuck = _RED_RINGS[level] > 0 and not hops(after(position, PASS))
            if not red_is_stuck and not could_threaten(position):
                return self.solve(Puzzle(self.name, position, solutions=(), level=level), packs)
        raise NoPuzzle(NOTHING_FITS)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        line = line_to_far_row(question.position)
        if not line:
            raise InputError(_("The far row cannot be reached in {limit} hops.", limit=MOST_HOPS))
        return replace(question, solutions=tuple(map(str, line)))

    def shortest_line(self, puzzle: Puzzle, standing: Standing) -> list[Move] | None:
        if standing.moves and standing.moves[-1].target[0] == Side.RED.home_row:
            return []
        return line_to_far_row(standing.position)

    def goal_drawing(self, puzzle: Puzzle, standing: Standing) -> Drawing:
        position = standing.position
        free = [square for square in position.board.names[90:] if not position.ring_on(square)]
        return Drawing.of(position, marks=dict.fromkeys(free, "finish"))

    def after_hop(self, puzzle: Puzzle, standing: Standing) -> tuple[Standing, Feedback]:
        """Play red's hop, if it has a harmless one."""
        reds_turn = Standing(after(standing.position, PASS))
        move = _reds_hop(standing.position)
        if move is None:
            return super().after_hop(puzzle, standing)
        position = after(reds_turn.position, move)
        message = _("Red hops too: {sum}.", sum=reds_turn.shown_sum_for(move))
        return Standing(position, standing.moves), Feedback("right", message, arrow_drawing(position, move))

    def cheer(self, puzzle: Puzzle, standing: Standing) -> Phrase:
        if puzzle.position.rings(Side.RED):
            return _("You landed first. You win!")
        return _("You landed!")

    def bonus(self, puzzle: Puzzle, stage: Stage) -> int:
        if puzzle.position.rings(Side.RED):
            return _BONUS_FOR_A_WIN
        return 0


def _random_start(rng: Random, board: Board, level: int) -> Position:
    """Blue's pair in its own half, or in the middle for a single hop, and red's rings on the top two rows."""
    blues_area = board.names[:50]
    if _HOPS[level] == 1:
        blues_area = board.names[30:70]
    blue = rng.sample(blues_area, 2)
    red = rng.sample(board.names[80:], _RED_RINGS[level])
    return Position.of(blue, red, Side.BLUE, board)


def _reds_hop(position: Position) -> Move | None:
    """A hop for red, forward if it can be, that neither lands, threatens nor spoils the learner's shortest way."""
    reds_turn = after(position, PASS)
    blues_hops_left = len(line_to_far_row(position) or ())
    moves = hops(reds_turn)
    Random(str(position)).shuffle(moves)
    forward = [move for move in moves if move.target[0] < move.ring[0]]
    others = [move for move in moves if move not in forward]
    for move in forward + others:
        if move.target[0] == Side.BLUE.home_row:
            continue
        position_after = after(reds_turn, move)
        if not could_threaten(position_after) and line_to_far_row(position_after, blues_hops_left):
            return move
    return None

"""`race`: hop to the far row, for learners who have not met check. Red hops too, but never threatens."""

from dataclasses import replace
from random import Random

from trainer.engine.hops import MOST_HOPS, hops, line_to_far_row
from trainer.engine.pairs import sum_for, threats
from trainer.engine.position import PASS, Move, Position, Side, after
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.kind import NoPuzzle, Stage
from trainer.puzzles.kinds.hopping import Hopping, Standing
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.time_limit import tries
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

# For each level: the hops that it takes, and red's rings.
_SIZES = {1: (1, 0), 2: (2, 0), 3: (2, 2), 4: (3, 3), 5: (3, 4)}
_TRIES = 3000
_BONUS_FOR_A_WIN = 2


def could_threaten(position: Position) -> bool:
    """Whether red could land, even if blue's rings were out of its way."""
    return bool(threats(Position.of([], position.rings(Side.RED), Side.RED, position.board), Side.RED))


class Race(Hopping):
    name = "race"
    title = _("Reach the far row")
    question = _("Reach the top row")
    out_of_reach = _("The top row is out of reach from here. Undo, and try another way.")

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        length, rivals = _SIZES[level]
        board = self.board_for(packs, focus)
        for _try in tries(_TRIES):
            blue = rng.sample(board.names[30:70] if length == 1 else board.names[:50], 2)
            position = Position.of(blue, rng.sample(board.names[80:], rivals), Side.BLUE, board)
            line = line_to_far_row(position, length)
            red_can_hop = not rivals or hops(after(position, PASS))
            if line and len(line) == length and red_can_hop and not could_threaten(position):
                return self.solve(Puzzle(self.name, position, (), level=level), packs)
        raise NoPuzzle(_("No puzzle fits these choices. Try another level, or fewer conditions."))

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        line = line_to_far_row(question.position)
        if not line:
            raise InputError(_("The far row cannot be reached in {limit} hops.", limit=MOST_HOPS))
        return replace(question, solutions=tuple(map(str, line)))

    def shortest_line(self, puzzle: Puzzle, standing: Standing) -> list[Move] | None:
        return [] if standing.moves and standing.moves[-1].target[0] == "m" else line_to_far_row(standing.position)

    def goal_drawing(self, puzzle: Puzzle, standing: Standing) -> Drawing:
        position = standing.position
        free = [square for square in position.board.names[90:] if not position.ring_on(square)]
        return Drawing.of(position, marks=dict.fromkeys(free, "finish"))

    def after_hop(self, puzzle: Puzzle, standing: Standing) -> tuple[Standing, Feedback]:
        """Red goes forward where it can, but never spoils the learner's shortest way."""
        reds_turn = Standing(after(standing.position, PASS))
        distance = len(line_to_far_row(standing.position) or ())
        moves = hops(reds_turn.position)
        Random(str(standing.position)).shuffle(moves)
        for move in sorted(moves, key=lambda move: move.target[0] >= move.ring[0]):
            then = after(reds_turn.position, move)
            if move.target[0] != "a" and not could_threaten(then) and line_to_far_row(then, distance):
                stated = sum_for(reds_turn.pair_for(move), move.target, then.board.signs).shown()
                drawing = Drawing.of(then, paths=((*move, "move"),))
                return standing._replace(position=then), Feedback(
                    "right", _("Red hops too: {sum}.", sum=stated), drawing
                )
        return super().after_hop(puzzle, standing)

    def cheer(self, puzzle: Puzzle, standing: Standing) -> Phrase:
        return _("You landed first. You win!") if puzzle.position.rings(Side.RED) else _("You landed!")

    def bonus(self, puzzle: Puzzle, stage: Stage) -> int:
        return _BONUS_FOR_A_WIN if puzzle.position.rings(Side.RED) else 0

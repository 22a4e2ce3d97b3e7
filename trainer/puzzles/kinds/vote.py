"""`vote`: propose any legal move for the class's game. It counts once its sum is right."""

from trainer.engine.position import Move, Position, Status, after
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.grading.move_step import GradedMove, move_drawing
from trainer.puzzles.kind import Grade, Stage, solved
from trainer.puzzles.kinds.tactic import Goal, Tactic
from trainer.puzzles.puzzle import Puzzle
from trainer.text.translation import _


class Vote(Tactic):
    name = "vote"
    title = _("Vote for a move")
    how = _("Tap a ring, then a square, then type the sum. The move with the most votes is played.")
    base_difficulty = -2.0
    is_rated = False

    @classmethod
    def at(cls, position: Position) -> Puzzle:
        """The vote on a position, in which every legal move is a solution."""
        return Puzzle(cls.name, position, solutions=tuple(map(str, position.legal_moves())))

    def goal(self, position: Position, stage: Stage) -> Goal:
        if position.status is Status.CHECK:
            return Goal(self.title, _("You are in check. Block a path, or take the square."))
        return Goal(self.title, _("Put a ring on row {row}.", row=position.turn.other.home_row))

    def first_hint(self, position: Position, move: Move) -> Feedback:
        return Feedback("hint", _("Move a ring to where it sees more of the far row."))

    def grade_legal_move(self, puzzle: Puzzle, stage: Stage, graded: GradedMove) -> Grade:
        drawing = move_drawing(after(puzzle.position, graded.move), graded.move, graded.partner)
        return solved(_("Your vote is in."), drawing)

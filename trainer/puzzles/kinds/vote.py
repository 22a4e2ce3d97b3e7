"""`vote`: propose any legal move for the class's game. It counts once its sum is right."""

from trainer.engine.position import Move, Position, Status, after
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.grading.move_step import GradedMove, move_drawing
from trainer.puzzles.kind import Grade, Result, Stage
from trainer.puzzles.kinds.tactic import Tactic
from trainer.puzzles.puzzle import Puzzle
from trainer.text.translation import Phrase, _


class Vote(Tactic):
    how = _("Tap a ring, then a square, then type the sum. The move with the most votes is played.")
    name = "vote"
    title = _("Vote for a move")
    base_difficulty = -2.0
    is_rated = False

    @classmethod
    def at(cls, position: Position) -> Puzzle:
        return Puzzle(cls.name, position, tuple(map(str, position.legal_moves())))

    def goal(self, position: Position, stage: Stage) -> tuple[Phrase, Phrase]:
        if position.status is Status.CHECK:
            return self.title, _("You are in check. Block a path, or take the square.")
        return self.title, _("Put a ring on row {row}.", row=position.turn.other.home_row)

    def idea(self, position: Position, move: Move) -> Feedback:
        return Feedback("hint", _("Move a ring to where it sees more of the far row."))

    def grade_legal_move(self, puzzle: Puzzle, stage: Stage, stated: GradedMove) -> Grade:
        drawing = move_drawing(after(puzzle.position, stated.move), stated.move, stated.partner)
        return Grade("correct", Result.CORRECT, Feedback("right", _("Your vote is in."), drawing), finished=True)

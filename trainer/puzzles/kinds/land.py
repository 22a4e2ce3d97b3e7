"""`land`: put a ring on the opponent's home row."""

from trainer.engine.pairs import lands
from trainer.engine.position import Move, Position, after
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.move_step import GradedMove, move_drawing
from trainer.puzzles.grading.near_miss import near_miss
from trainer.puzzles.kind import Grade, Stage, solved
from trainer.puzzles.kinds.tactic import Goal, Tactic
from trainer.puzzles.puzzle import Puzzle
from trainer.text.translation import _


class Land(Tactic):
    name = "land"
    title = _("Land and win")
    how = _("Tap a ring, then a square of the far row that its partner sees too. Then type the sum.")
    base_difficulty = -1.3

    def goal(self, position: Position, stage: Stage) -> Goal:
        return Goal(
            question=_("{side} to move: land and win", side=position.turn.label),
            advice=_("Put a ring on row {row}.", row=position.turn.other.home_row),
        )

    def first_hint(self, position: Position, move: Move) -> Feedback:
        row = move.target[0]
        free = [square for square in position.board.names if square[0] == row and not position.ring_on(square)]
        message = _("Which empty square of row {row} do two of your rings see?", row=row)
        return Feedback("hint", message, Drawing.of(position, marks=dict.fromkeys(free, "dot")))

    def grade_legal_move(self, puzzle: Puzzle, stage: Stage, graded: GradedMove) -> Grade:
        if not lands(puzzle.position, graded.move):
            spoilt = _("That is not a landing, and after this reply there is none.")
            return near_miss(puzzle.position, graded.move, n=0, spoilt=spoilt)
        drawing = move_drawing(after(puzzle.position, graded.move), graded.move, graded.partner)
        return solved(_("You landed. That wins the game!"), drawing)

"""`land`: put a ring on the opponent's home row."""

from trainer.engine.pairs import lands
from trainer.engine.position import Move, Position, after
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.move_step import GradedMove, move_drawing
from trainer.puzzles.grading.near_miss import near_miss
from trainer.puzzles.kind import Grade, Result, Stage
from trainer.puzzles.kinds.tactic import Tactic
from trainer.puzzles.puzzle import Puzzle
from trainer.text.translation import Phrase, _


class Land(Tactic):
    how = _("Tap a ring, then a square of the far row that its partner sees too. Then type the sum.")
    name = "land"
    title = _("Land and win")
    base_difficulty = -1.3

    def goal(self, position: Position, stage: Stage) -> tuple[Phrase, Phrase]:
        return (
            _("{side} to move: land and win", side=position.turn.label),
            _(
                "Put a ring on row {row}.",
                row=position.turn.other.home_row,
            ),
        )

    def idea(self, position: Position, move: Move) -> Feedback:
        free = [
            square for square in position.board.names if square[0] == move.target[0] and not position.ring_on(square)
        ]
        message = _("Which empty square of row {row} do two of your rings see?", row=move.target[0])
        return Feedback("hint", message, Drawing.of(position, marks=dict.fromkeys(free, "dot")))

    def grade_legal_move(self, puzzle: Puzzle, stage: Stage, stated: GradedMove) -> Grade:
        position, move = puzzle.position, stated.move
        if not lands(position, move):
            return near_miss(position, move, 0, _("That is not a landing, and after this reply there is none."))
        drawing = move_drawing(after(position, move), move, stated.partner)
        return Grade(
            "correct", Result.CORRECT, Feedback("right", _("You landed. That wins the game!"), drawing), finished=True
        )

"""`defend`: get out of check."""

from trainer.engine.pairs import threats
from trainer.engine.position import Move, Position, after
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.grading.explain import threat_drawing
from trainer.puzzles.grading.move_step import GradedMove, move_drawing
from trainer.puzzles.kind import Grade, Stage, solved
from trainer.puzzles.kinds.tactic import Goal, Tactic
from trainer.puzzles.puzzle import Puzzle
from trainer.text.translation import _


class Defend(Tactic):
    name = "defend"
    title = _("Defend")
    how = _("The other side could land next move. Put a ring in its path, or on that square.")
    base_difficulty = -0.1

    def goal(self, position: Position, stage: Stage) -> Goal:
        return Goal(
            question=_("{side} is in check: defend", side=position.turn.label),
            advice=_("Stop the landing on row {row}: block, or take the square.", row=position.turn.home_row),
        )

    def first_hint(self, position: Position, move: Move) -> Feedback:
        threat = threats(position, position.turn.other)[0]
        message = _("{pair} threatens to land on {square}.", pair="+".join(threat.pair), square=threat.target)
        return Feedback("hint", message, threat_drawing(position, position.turn.other))

    def grade_legal_move(self, puzzle: Puzzle, stage: Stage, graded: GradedMove) -> Grade:
        # In check, every legal move is a defence.
        drawing = move_drawing(after(puzzle.position, graded.move), graded.move, graded.partner)
        return solved(_("The threat is stopped. Well defended!"), drawing)

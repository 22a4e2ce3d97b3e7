"""`mate-1`, `mate-2`, `mate-3`: force the win against the most stubborn defence."""

from trainer.engine.pairs import gives_check, lands
from trainer.engine.position import PASS, Move, Position, Status, after
from trainer.engine.search import Search
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import threat_drawing
from trainer.puzzles.grading.move_step import GradedMove, move_drawing
from trainer.puzzles.grading.narrate import narrate
from trainer.puzzles.grading.near_miss import near_miss
from trainer.puzzles.kind import Grade, Result, Stage
from trainer.puzzles.kinds.tactic import Tactic, easiest
from trainer.puzzles.puzzle import Puzzle
from trainer.text.translation import Phrase, _, n_


class Mate(Tactic):
    """After the first move, its stage holds the `position` and the moves `left`."""

    how = _("Threaten to land in a way that cannot be stopped. Tap a ring, then a square, then type the sum.")

    def __init__(self, n: int) -> None:
        self.n = n
        self.name = f"mate-{n}"
        self.title = n_("Mate in {n}", "Mate in {n}", n)
        self.shallow = n == 1
        self.base_difficulty = -0.6 + 1.2 * n

    def goal(self, position: Position, stage: Stage) -> tuple[Phrase, Phrase]:
        left, row = stage.get("left", self.n), position.turn.other.home_row
        advice = _("Make an unstoppable threat on row {row}.", row=row)
        if left > 1:
            advice = _("Head for row {row}. Win whatever the reply.", row=row)
        if position.status is Status.CHECK:
            advice = _("You are in check. {advice}", advice=advice)
        return n_("{side} to move: mate in {n}", "{side} to move: mate in {n}", left, side=position.turn.label), advice

    def idea(self, position: Position, move: Move) -> Feedback:
        if lands(position, move):
            return Feedback("hint", _("You can land now."))
        if position.status is Status.CHECK:
            drawing = threat_drawing(position, position.turn.other)
            return Feedback("hint", _("You must answer this threat, and make the answer work for you."), drawing)
        if not gives_check(position, move):
            return Feedback("hint", _("The first move is a quiet one: it gives no check yet."))
        goals = threat_drawing(after(position, move), position.turn).marks
        message = _("Give check: threaten to land on {squares}.", squares=", ".join(sorted(goals)))
        return Feedback("hint", message, Drawing.of(position, marks=goals))

    def best_move(self, puzzle: Puzzle, stage: Stage) -> Move:
        if not stage:
            return super().best_move(puzzle, stage)
        position = self.position_at(puzzle, stage)
        search = Search(position.board)
        return easiest(position, search.winning_moves(position, 1) or search.winning_moves(position, stage["left"]))

    def grade_legal_move(self, puzzle: Puzzle, stage: Stage, stated: GradedMove) -> Grade:
        position, move, left = self.position_at(puzzle, stage), stated.move, stage.get("left", self.n)
        # The first move's solutions are stored complete, because finding them can take seconds.
        if not (Search(position.board).wins(position, move, left) if stage else str(move) in puzzle.solutions):
            spoilt = n_(
                "That is not a mate in {n}: there is a defence.", "That is not a mate in {n}: there is a defence.", left
            )
            return near_miss(position, move, left, spoilt)
        then = after(position, move)
        if then.winner:
            drawing = move_drawing(then, move, stated.partner)
            message = _("You landed. That wins the game!")
            if not lands(position, move):
                message, drawing = (
                    _("Mate! Nothing can stop the landing."),
                    drawing.plus(threat_drawing(then, position.turn)),
                )
            return Grade("correct", Result.CORRECT, Feedback("right", message, drawing), finished=True)
        replies, stage = _answered(then, left - 1)
        drawing = Drawing(stage["position"], paths=((*move, "move"),)).plus(replies[-1].drawing or Drawing.of(then))
        lines = tuple(("", reply.message) for reply in replies)
        return Grade(
            "correct", Result.CORRECT, Feedback("right", _("Good move! Keep going."), drawing, lines=lines), stage
        )

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        position, move = self.position_at(puzzle, stage), self.best_move(puzzle, stage)
        steps = [narrate(position, move)]
        if not (then := after(position, move)).winner:
            replies, stage = _answered(then, stage.get("left", self.n) - 1)
            steps += replies + self.worked(puzzle, stage)
        return steps


def _answered(position: Position, left: int) -> tuple[list[Feedback], Stage]:
    """The most stubborn reply, told, and the stage that follows it."""
    reply = Search(position.board).stubborn_defence(position, left)
    told, position = [narrate(position, reply)], after(position, reply)
    if position.status is Status.PASS:
        # The learner has nothing to choose, so their pass is played for them.
        more, stage = _answered(after(position, PASS), left - 1)
        return [*told, narrate(position, PASS), *more], stage
    return told, {"position": str(position), "left": left}

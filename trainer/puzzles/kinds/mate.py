"""`mate-1`, `mate-2`, `mate-3`: force the win against the most stubborn defence."""

from typing import NamedTuple

from trainer.engine.pairs import gives_check, lands
from trainer.engine.position import PASS, Move, Position, Status, after
from trainer.engine.search import Search
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import threat_drawing
from trainer.puzzles.grading.move_step import GradedMove, arrow_drawing, move_drawing
from trainer.puzzles.grading.narrate import narrate
from trainer.puzzles.grading.near_miss import near_miss
from trainer.puzzles.kind import Grade, Result, Stage, solved
from trainer.puzzles.kinds.tactic import Goal, Tactic, easiest
from trainer.puzzles.puzzle import Puzzle
from trainer.text.translation import _, n_


class Mate(Tactic):
    """A mate in `n`. After the first move, its stage holds the `position` and the moves `left`."""

    how = _("Threaten to land in a way that cannot be stopped. Tap a ring, then a square, then type the sum.")

    def __init__(self, n: int) -> None:
        self.n = n
        self.name = f"mate-{n}"
        self.title = n_("Mate in {n}", "Mate in {n}", n)
        self.quick_to_find = n == 1
        self.base_difficulty = -0.6 + 1.2 * n

    def goal(self, position: Position, stage: Stage) -> Goal:
        moves_left = self._moves_left(stage)
        row = position.turn.other.home_row
        advice = _("Make an unstoppable threat on row {row}.", row=row)
        if moves_left > 1:
            advice = _("Head for row {row}. Win whatever the reply.", row=row)
        if position.status is Status.CHECK:
            advice = _("You are in check. {advice}", advice=advice)
        side = position.turn.label
        question = n_("{side} to move: mate in {n}", "{side} to move: mate in {n}", moves_left, side=side)
        return Goal(question, advice)

    def first_hint(self, position: Position, move: Move) -> Feedback:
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
        wins = search.winning_moves(position, 1) or search.winning_moves(position, stage["left"])
        return easiest(position, wins)

    def grade_legal_move(self, puzzle: Puzzle, stage: Stage, graded: GradedMove) -> Grade:
        position = self.position_at(puzzle, stage)
        move = graded.move
        moves_left = self._moves_left(stage)
        if not self._wins(puzzle, stage, move):
            spoilt = n_(
                "That is not a mate in {n}: there is a defence.",
                "That is not a mate in {n}: there is a defence.",
                moves_left,
            )
            return near_miss(position, move, moves_left, spoilt)
        position_after = after(position, move)
        if position_after.winner:
            return _grade_last_move(position, graded)
        defence = _defend(position_after, moves_left - 1)
        drawing = arrow_drawing(defence.position, move).plus(defence.replies[-1].drawing)
        lines = tuple(("", reply.message) for reply in defence.replies)
        feedback = Feedback("right", _("Good move! Keep going."), drawing, lines=lines)
        return Grade("correct", Result.CORRECT, feedback, stage=defence.stage)

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        position = self.position_at(puzzle, stage)
        move = self.best_move(puzzle, stage)
        first_step = narrate(position, move)
        position_after = after(position, move)
        if position_after.winner:
            return [first_step]
        defence = _defend(position_after, self._moves_left(stage) - 1)
        return [first_step, *defence.replies, *self.worked(puzzle, defence.stage)]

    def _moves_left(self, stage: Stage) -> int:
        return int(stage.get("left", self.n))

    def _wins(self, puzzle: Puzzle, stage: Stage, move: Move) -> bool:
        """Whether a move wins within the moves that are left."""
        if not stage:
            # The first move's solutions are stored complete, because finding them can take seconds.
            return str(move) in puzzle.solutions
        position = self.position_at(puzzle, stage)
        return Search(position.board).wins(position, move, stage["left"])


class _Defence(NamedTuple):
    """What is played between two of the learner's moves, and where that leaves her."""

    replies: list[Feedback]
    position: Position
    moves_left: int

    @property
    def stage(self) -> Stage:
        return {"position": str(self.position), "left": self.moves_left}


def _defend(position: Position, moves_left: int) -> _Defence:
    """Play the most stubborn defence, until the learner has a move to choose."""
    replies = []
    while True:
        reply = Search(position.board).stubborn_defence(position, moves_left)
        replies.append(narrate(position, reply))
        position = after(position, reply)
        if position.status is not Status.PASS:
            return _Defence(replies=replies, position=position, moves_left=moves_left)
        # The learner has nothing to choose, so her pass is played for her.
        replies.append(narrate(position, PASS))
        position = after(position, PASS)
        moves_left -= 1


def _grade_last_move(position: Position, graded: GradedMove) -> Grade:
    """The grade of a move that lands or mates."""
    position_after = after(position, graded.move)
    drawing = move_drawing(position_after, graded.move, graded.partner)
    if lands(position, graded.move):
        return solved(_("You landed. That wins the game!"), drawing)
    threats = threat_drawing(position_after, position.turn)
    return solved(_("Mate! Nothing can stop the landing."), drawing.plus(threats))

"""`common-squares`: the geometry alone."""

from dataclasses import replace
from random import Random

from trainer.engine.pairs import SquareVerdict, common_squares, on_a_line
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import reason
from trainer.puzzles.grading.pick_step import Explanation, grade_picks, on_shared_line, read_picks
from trainer.puzzles.kind import Answer, Grade, Kind, Prompt, Stage, unreadable
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import SHARED_LINE, scenes
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.sums.slips import Slip
from trainer.text.errors import InputError
from trainer.text.translation import _, n_

_MOST_SQUARES = {1: 6, 2: 7, 3: 10, 4: 100, 5: 100}


class CommonSquares(Kind):
    how = _("A ring sees along its row, its column and its diagonals. A common square is seen by both rings.")
    name = "common-squares"
    title = _("Common squares")
    lesson = "common-squares"

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        # A shared line alone holds up to eight.
        most = _MOST_SQUARES[level] + 4 * (focus.theme == SHARED_LINE)
        found = scenes(rng, packs.board, level, theme=focus.theme)
        position, pair = next(scene for scene in found if len(common_squares(*scene)) <= most)
        return self.solve(Puzzle(self.name, position, (), pair, level=level), packs)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        return replace(question, solutions=tuple(common_squares(question.position, question.rings)), target=None)

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        advice = _("Pick every square that both rings see. One try!")
        if len(puzzle.position.rings()) > 2:
            advice = _("Pick all, even taken or blocked ones. One try!")
        question = _("Find the common squares of {pair}", pair="+".join(puzzle.rings))
        return Prompt(question, advice, Drawing.of(puzzle.position, rings=puzzle.rings), "squares")

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        def why(square: str) -> Explanation:
            if square not in puzzle.solutions:
                return Explanation(
                    reason(puzzle.position, puzzle.rings, square, SquareVerdict.NOT_COMMON), Slip.NOT_COMMON
                )
            if on_shared_line(puzzle, square):
                return Explanation(_("{square} is on the line that the two rings share.", square=square))
            return Explanation(_("Lines from both rings cross at {square}.", square=square))

        try:
            grade = grade_picks(puzzle, read_picks(answer.pick), why)
        except InputError as slip:
            return unreadable(slip.phrase)
        drawing = self._lines(puzzle).plus(grade.feedback.drawing or self._lines(puzzle))
        # The feedback names every square, so there is nothing left to try again.
        return replace(grade, feedback=replace(grade.feedback, drawing=drawing), finished=True)

    def _lines(self, puzzle: Puzzle, rings: int = 2) -> Drawing:
        return Drawing.of(puzzle.position, rings=puzzle.rings, lines=puzzle.rings[:rings])

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        first, second = puzzle.rings
        count = n_("There is {n} square to find.", "There are {n} squares to find.", len(puzzle.solutions))
        return [
            Feedback("hint", _("These are the lines of {ring}.", ring=first), self._lines(puzzle, 1)),
            Feedback(
                "hint", _("And these are the lines of {ring}. Where do they meet?", ring=second), self._lines(puzzle)
            ),
            Feedback("hint", count, self._lines(puzzle)),
        ]

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        marked = Drawing.of(puzzle.position, marks=dict.fromkeys(puzzle.solutions, "found"))
        message = _("The common squares are {squares}.", squares=", ".join(puzzle.solutions))
        return [*self.hints(puzzle, stage)[:2], Feedback("note", message, self._lines(puzzle).plus(marked))]

    def difficulty(self, puzzle: Puzzle) -> float:
        shares_a_line = on_a_line(puzzle.position, *puzzle.rings)
        return -2.4 + 0.2 * len(puzzle.solutions) + 0.3 * shares_a_line + 0.04 * len(puzzle.position.rings())

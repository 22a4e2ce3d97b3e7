"""`common-squares`: the geometry alone."""

from dataclasses import replace
from functools import partial
from random import Random

from trainer.engine.pairs import SquareVerdict, common_squares, on_a_line
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import pair_lines, reason
from trainer.puzzles.grading.pick_step import Explanation, grade_picks, on_shared_line, read_picks
from trainer.puzzles.kind import Answer, Grade, Kind, Prompt, Stage, unreadable
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import SHARED_LINE, scenes
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.sums.slips import Slip
from trainer.text.errors import InputError
from trainer.text.translation import _, n_

_MOST_SQUARES = {1: 6, 2: 7, 3: 10, 4: 100, 5: 100}
# A shared line alone holds up to eight.
_MORE_ON_A_SHARED_LINE = 4


class CommonSquares(Kind):
    name = "common-squares"
    title = _("Common squares")
    how = _("A ring sees along its row, its column and its diagonals. A common square is seen by both rings.")
    lesson = "common-squares"

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        most = _MOST_SQUARES[level]
        if focus.theme == SHARED_LINE:
            most += _MORE_ON_A_SHARED_LINE
        candidates = scenes(rng, packs.board, level, theme=focus.theme)
        position, pair = next(scene for scene in candidates if len(common_squares(*scene)) <= most)
        return self.solve(Puzzle(self.name, position, solutions=(), pair=pair, level=level), packs)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        squares = common_squares(question.position, question.rings)
        return replace(question, solutions=tuple(squares), target=None)

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        advice = _("Pick every square that both rings see. One try!")
        if len(puzzle.position.rings()) > 2:
            advice = _("Pick all, even taken or blocked ones. One try!")
        return Prompt(
            question=_("Find the common squares of {pair}", pair="+".join(puzzle.rings)),
            advice=advice,
            drawing=Drawing.of(puzzle.position, rings=puzzle.rings),
            form="squares",
        )

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        try:
            picked = read_picks(answer.pick)
        except InputError as error:
            return unreadable(error.phrase)
        grade = grade_picks(puzzle, picked, partial(_explain, puzzle))
        drawing = pair_lines(puzzle.position, puzzle.rings).plus(grade.feedback.drawing)
        # The feedback names every square, so there is nothing left to try again.
        return replace(grade.with_feedback(drawing=drawing), finished=True)

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        first, second = puzzle.rings
        both_lines = pair_lines(puzzle.position, puzzle.rings)
        first_lines = replace(both_lines, lines=(first,))
        how_many = n_("There is {n} square to find.", "There are {n} squares to find.", len(puzzle.solutions))
        return [
            Feedback("hint", _("These are the lines of {ring}.", ring=first), first_lines),
            Feedback("hint", _("And these are the lines of {ring}. Where do they meet?", ring=second), both_lines),
            Feedback("hint", how_many, both_lines),
        ]

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        first_lines, both_lines, _how_many = self.hints(puzzle, stage)
        message = _("The common squares are {squares}.", squares=", ".join(puzzle.solutions))
        drawing = replace(pair_lines(puzzle.position, puzzle.rings), marks=dict.fromkeys(puzzle.solutions, "found"))
        return [first_lines, both_lines, Feedback("note", message, drawing)]

    def difficulty(self, puzzle: Puzzle) -> float:
        difficulty = -2.4 + 0.2 * len(puzzle.solutions)
        if on_a_line(puzzle.position, *puzzle.rings):
            difficulty += 0.3
        return difficulty + 0.04 * len(puzzle.position.rings())


def _explain(puzzle: Puzzle, square: str) -> Explanation:
    if square not in puzzle.solutions:
        message = reason(puzzle.position, puzzle.rings, square, SquareVerdict.NOT_COMMON)
        return Explanation(message, Slip.NOT_COMMON)
    if on_shared_line(puzzle, square):
        return Explanation(_("{square} is on the line that the two rings share.", square=square))
    return Explanation(_("Lines from both rings cross at {square}.", square=square))

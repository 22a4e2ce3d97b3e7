"""`point`: find a square by its name. Lessons also use it to ask for a last digit."""

from dataclasses import replace
from random import Random

from trainer.engine.board import digit, read_square
from trainer.engine.position import Position, Side
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.kind import Answer, Grade, Kind, Prompt, Result, Stage, unreadable
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import scenes
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import _


class Point(Kind):
    name = "point"
    title = _("Find the square")
    how = _("A square's name is its row's letter, then the digit that it shows.")
    lesson = "squares"

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        if level == 1:
            position = Position.of([], [], Side.BLUE, packs.board)
        else:
            position = next(scenes(rng, packs.board, level)).position
        square = rng.choice(packs.board.names)
        return self.solve(Puzzle(self.name, position, solutions=(), target=square, level=level), packs)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        return replace(question, solutions=(question.square,), pair=None)

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        return Prompt(
            question=_("Find {square}", square=puzzle.square),
            advice=_("The letter is the row. The digit is the one that the square shows."),
            drawing=Drawing.of(puzzle.position),
            form="square",
        )

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        if not answer.pick.strip():
            return unreadable(_("Pick a square on the board, or type it."))
        try:
            picked = read_square(answer.pick)
        except InputError as error:
            return unreadable(error.phrase)
        if picked == puzzle.square:
            (explanation,) = self.worked(puzzle, stage)
            return Grade("correct", Result.CORRECT, replace(explanation, tone="right"), finished=True)
        if picked[0] == puzzle.square[0]:
            message = _("That is {square}. The row is right; look for another digit.", square=picked)
        else:
            message = _("That is {square}. Look in row {row}.", square=picked, row=puzzle.square[0])
        drawing = Drawing.of(puzzle.position, marks={picked: "wrong"})
        return Grade("wrong-squares", Result.WRONG, Feedback("wrong", message, drawing))

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        row = puzzle.square[0]
        drawing = Drawing.of(puzzle.position, marks={f"{row}{shown}": "dot" for shown in range(10)})
        return [Feedback("hint", _("This is row {row}. Each digit is in it just once.", row=row), drawing)]

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        square = puzzle.square
        message = _("Row {row}, digit {digit}: that is {square}.", row=square[0], digit=digit(square), square=square)
        return [Feedback("note", message, Drawing.of(puzzle.position, marks={square: "found"}))]

    def difficulty(self, puzzle: Puzzle) -> float:
        return -4.2 + 0.1 * puzzle.level

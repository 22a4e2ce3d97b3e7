"""`bare-sum`: three digits and no board, for the facts that a board never poses."""

from dataclasses import replace
from random import Random

from trainer.engine.position import Position, Side
from trainer.engine.table import TableEntry, all_facts
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.sum_step import advice_for, entry_hints, grade_ruling, hardness
from trainer.puzzles.kind import Answer, Grade, Kind, Prompt, Result, Stage
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.sums.judge import judge
from trainer.text.translation import _


class BareSum(Kind):
    name = "bare-sum"
    title = _("Make the sum")
    how = _("Take a number that ends in each ring's digit. The result must end in the square's digit.")
    lesson = "last-digits"
    drills_facts = True

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        fact = rng.choice(focus.facts or all_facts())
        return self.solve(Puzzle(self.name, Position.of([], [], Side.BLUE, packs.board), (), fact=fact.key), packs)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        (fact,) = self.facts(question)
        return replace(question, solutions=(str(fact.simplest),), needs_power=fact.needs_power)

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        (fact,) = self.facts(puzzle)
        return Prompt(self.title, advice_for(*fact), Drawing.of(puzzle.position), "sum", digits=fact)

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        (fact,) = self.facts(puzzle)
        grade = grade_ruling(judge(*fact, answer.sum), fact, None)
        return replace(grade, finished=grade.result is Result.CORRECT)

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        return entry_hints(self.facts(puzzle)[0], puzzle.position.board.signs, Drawing.of(puzzle.position))

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        stated = self.facts(puzzle)[0].sum_with(puzzle.position.board.signs)
        return [Feedback("note", _("One sum is {sum}.", sum=stated.shown()), Drawing.of(puzzle.position))]

    def facts(self, puzzle: Puzzle) -> list[TableEntry]:
        return [TableEntry.from_key(puzzle.fact or "")]

    def difficulty(self, puzzle: Puzzle) -> float:
        return -2.8 + hardness(self.facts(puzzle)[0])

"""`bare-sum`: three digits and no board, for the entries of the table that a board never poses."""

from dataclasses import replace
from random import Random

from trainer.engine.position import Position, Side
from trainer.engine.table import TableEntry, all_entries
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
    drills_entries = True

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        entry = rng.choice(focus.entries or all_entries())
        empty_board = Position.of([], [], Side.BLUE, packs.board)
        return self.solve(Puzzle(self.name, empty_board, solutions=(), entry_key=entry.key), packs)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        entry = _entry_of(question)
        return replace(question, solutions=(str(entry.simplest),), needs_power=entry.needs_power)

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        entry = _entry_of(puzzle)
        return Prompt(
            question=self.title,
            advice=advice_for(entry.low, entry.high, entry.target),
            drawing=Drawing.of(puzzle.position),
            form="sum",
            digits=entry,
        )

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        entry = _entry_of(puzzle)
        ruling = judge(entry.low, entry.high, entry.target, answer.sum)
        grade = grade_ruling(ruling, entry, drawing=None)
        return replace(grade, finished=grade.result is Result.CORRECT)

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        return entry_hints(_entry_of(puzzle), puzzle.position.board.signs, Drawing.of(puzzle.position))

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        simplest = _entry_of(puzzle).sum_with(puzzle.position.board.signs)
        return [Feedback("note", _("One sum is {sum}.", sum=simplest.shown()), Drawing.of(puzzle.position))]

    def entries(self, puzzle: Puzzle) -> list[TableEntry]:
        return [_entry_of(puzzle)]

    def difficulty(self, puzzle: Puzzle) -> float:
        return -2.8 + hardness(_entry_of(puzzle))


def _entry_of(puzzle: Puzzle) -> TableEntry:
    return TableEntry.from_key(puzzle.entry_key or "")

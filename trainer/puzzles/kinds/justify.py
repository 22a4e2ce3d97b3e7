"""`justify`: state a sum for a given pair and square."""

from dataclasses import replace
from functools import cache
from random import Random

from trainer.engine.pairs import SquareVerdict, common_squares, fact_of, sum_for, verdict
from trainer.engine.position import Move, after
from trainer.engine.table import TableEntry, all_facts
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.grading.explain import paths, reason
from trainer.puzzles.grading.move_step import move_drawing
from trainer.puzzles.grading.sum_step import ask_sum, grade_sum, hardness, sum_hints
from trainer.puzzles.kind import Answer, Grade, Kind, Prompt, Result, Stage
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import pick_fact, scenes
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import _

# The range of hardness at each level: plain + − × first, then tens and division, then powers.
_SUMS = {1: (0.0, 0.5), 2: (0.0, 1.0), 3: (0.5, 1.7), 4: (0.5, 1.8), 5: (0.9, 9.0)}


@cache
def _facts_for(level: int, powers: bool, signs: str) -> tuple[TableEntry, ...]:
    low, high = _SUMS[level]
    known = [fact for fact in all_facts() if fact.simplest_with(signs) and (powers or not fact.needs_power)]
    return tuple([fact for fact in known if low <= hardness(fact, signs) <= high] or known)


class Justify(Kind):
    how = _("Take a number that ends in each ring's digit. The result must end in the square's digit.")
    name = "justify"
    title = _("Justify a move")
    lesson = "last-digits"
    drills_facts = True

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        facts = focus.facts or _facts_for(level, focus.powers, packs.board.signs)
        # At level 5 the position comes from a game, unless the facts are too few to wait for.
        fact = pick_fact(rng, packs.board, facts) if focus.facts or level < 5 else None
        wanted = {fact} if fact else set(facts)
        position, pair, square = next(
            (position, pair, square)
            for position, pair in scenes(rng, packs.board, level, fact)
            for square in common_squares(position, pair)
            if fact_of(pair, square) in wanted and verdict(position, pair, square) is SquareVerdict.LEGAL
        )
        return self.solve(Puzzle(self.name, position, (), pair, square, level), packs)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        question.check_playable()
        position, pair, square = question.position, question.rings, question.square
        if (found := verdict(position, pair, square)) is not SquareVerdict.LEGAL:
            raise InputError(reason(position, pair, square, found))
        return replace(
            question,
            solutions=(str(sum_for(pair, square, position.board.signs)),),
            needs_power=fact_of(pair, square).needs_power,
        )

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        return ask_sum(puzzle.position, puzzle.rings, puzzle.square)

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        grade = grade_sum(puzzle.position, puzzle.rings, puzzle.square, answer.sum)
        if grade.result is not Result.CORRECT:
            return grade
        move = Move(puzzle.rings[0], puzzle.square)
        if verdict(puzzle.position, puzzle.rings, move.target, move.ring) is not SquareVerdict.LEGAL:
            move = Move(puzzle.rings[1], puzzle.square)
        (partner,) = set(puzzle.rings) - {move.ring}
        drawing = move_drawing(after(puzzle.position, move), move, partner)
        return replace(grade, feedback=replace(grade.feedback, drawing=drawing), finished=True)

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        return sum_hints(puzzle.position, puzzle.rings, puzzle.square)

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        drawing = paths(puzzle.position, puzzle.rings, puzzle.square, "found")
        stated = sum_for(puzzle.rings, puzzle.square, puzzle.position.board.signs)
        return [self.hints(puzzle, stage)[0], Feedback("note", _("One sum is {sum}.", sum=stated.shown()), drawing)]

    def square_of_sum(self, puzzle: Puzzle, stage: Stage) -> str | None:
        return puzzle.square

    def facts(self, puzzle: Puzzle) -> list[TableEntry]:
        return [fact_of(puzzle.rings, puzzle.square)]

    def difficulty(self, puzzle: Puzzle) -> float:
        return -2.8 + hardness(self.facts(puzzle)[0], puzzle.position.board.signs) + 0.1 * puzzle.level

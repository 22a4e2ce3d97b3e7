"""`justify`: state a sum for a given pair and square."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from random import Random

from trainer.engine.pairs import SquareVerdict, common_squares, entry_of, sum_for, verdict
from trainer.engine.position import Move, after
from trainer.engine.table import Sum, TableEntry, all_entries
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import paths, reason
from trainer.puzzles.grading.move_step import move_drawing
from trainer.puzzles.grading.sum_step import ask_sum, grade_sum, hardness, sum_hints
from trainer.puzzles.kind import Answer, Grade, Kind, Prompt, Result, Stage
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import Scene, pick_entry, scenes
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import _

# The range of hardness at each level: plain + − × first, then tens and division, then powers.
_HARDNESS_RANGES = {1: (0.0, 0.5), 2: (0.0, 1.0), 3: (0.5, 1.7), 4: (0.5, 1.8), 5: (0.9, 9.0)}


class Justify(Kind):
    name = "justify"
    title = _("Justify a move")
    how = _("Take a number that ends in each ring's digit. The result must end in the square's digit.")
    lesson = "last-digits"
    drills_entries = True
    takes_topics = True

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        entries = focus.entries or _entries_for(level, focus.powers, packs.board.signs)
        entry = None
        # At level 5 the position comes from a game, unless the entries are too few to wait for.
        if focus.entries or level < 5:
            entry = pick_entry(rng, packs.board, entries)
            entries = (entry,)
        questions = self._questions(scenes(rng, packs.board, level, entry), set(entries), level)
        return self.solve(next(questions), packs)

    def _questions(self, candidates: Iterable[Scene], entries: set[TableEntry], level: int) -> Iterator[Puzzle]:
        """A question for each legal square, in each scene, that needs one of the entries."""
        for position, pair in candidates:
            for square in common_squares(position, pair):
                if entry_of(pair, square) in entries and verdict(position, pair, square) is SquareVerdict.LEGAL:
                    yield Puzzle(self.name, position, solutions=(), pair=pair, target=square, level=level)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        question.check_playable()
        pair = question.rings
        square = question.square
        ruling = verdict(question.position, pair, square)
        if ruling is not SquareVerdict.LEGAL:
            raise InputError(reason(question.position, pair, square, ruling))
        return replace(
            question, solutions=(str(_sample_sum(question)),), needs_power=entry_of(pair, square).needs_power
        )

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        return ask_sum(puzzle, puzzle.square)

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        grade = grade_sum(puzzle.position, puzzle.rings, puzzle.square, answer.sum)
        if grade.result is not Result.CORRECT:
            return grade
        return replace(grade.with_feedback(drawing=move_played(puzzle)), finished=True)

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        return sum_hints(puzzle.position, puzzle.rings, puzzle.square, next(iter(puzzle.facts), None))

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        drawing = paths(puzzle.position, puzzle.rings, puzzle.square, "found")
        message = _("One sum is {sum}.", sum=_sample_sum(puzzle).shown())
        return [self.hints(puzzle, stage)[0], Feedback("note", message, drawing)]

    def square_of_sum(self, puzzle: Puzzle, stage: Stage) -> str | None:
        return puzzle.square

    def entries(self, puzzle: Puzzle) -> list[TableEntry]:
        return [entry_of(puzzle.rings, puzzle.square)]

    def difficulty(self, puzzle: Puzzle) -> float:
        entry = entry_of(puzzle.rings, puzzle.square)
        return -2.8 + hardness(entry, puzzle.position.board.signs) + 0.1 * puzzle.level


@cache
def _entries_for(level: int, powers: bool, signs: str) -> tuple[TableEntry, ...]:
    """The entries of the table that suit a level. If the signs allow none that do, all that they allow."""
    allowed = [entry for entry in all_entries() if entry.simplest_with(signs)]
    if not powers:
        allowed = [entry for entry in allowed if not entry.needs_power]
    easiest, hardest = _HARDNESS_RANGES[level]
    suitable = [entry for entry in allowed if easiest <= hardness(entry, signs) <= hardest]
    return tuple(suitable or allowed)


def _sample_sum(puzzle: Puzzle) -> Sum:
    if puzzle.facts:
        return puzzle.facts[0].equation
    return sum_for(puzzle.rings, puzzle.square, puzzle.position.board.signs)


def move_played(puzzle: Puzzle) -> Drawing:
    """Draw the move that was justified, played by a ring of the pair that is free to play it."""
    mover, partner = puzzle.rings
    if verdict(puzzle.position, puzzle.rings, puzzle.square, mover) is not SquareVerdict.LEGAL:
        partner, mover = puzzle.rings
    move = Move(mover, puzzle.square)
    return move_drawing(after(puzzle.position, move), move, partner)

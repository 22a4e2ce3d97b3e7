"""Seeded puzzles, and answers to them that come from the plain rules."""

from functools import cache
from random import Random

from tests.engine.samples import BOARDS
from tests.plain_rules import Plain, sums
from tests.solving import result_of
from trainer.engine.pairs import read_pair
from trainer.engine.position import Position
from trainer.learning.progress import Action, PuzzleProgress, apply_attempt
from trainer.puzzles.kind import Answer
from trainer.puzzles.kinds import KINDS, kind_of
from trainer.puzzles.kinds.hopping import Hopping
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import ANYTHING, LEVELS, Puzzle

PACKS, OTHER_SHELF = PuzzlePacks(BOARDS[0]), PuzzlePacks(BOARDS[1])


@cache
def generated(kind, count, packs=PACKS, focus=ANYTHING, levels=LEVELS):
    rng = Random(kind)
    return [KINDS[kind].generate(rng, packs, levels[n % len(levels)], focus) for n in range(count)]


def posed(kind, text, pair=None, target=None, level=1):
    position = Position.parse(text)
    return KINDS[kind].solve(Puzzle(kind, position, (), pair and read_pair(position, pair), target, level), PACKS)


def graded(puzzle, pick="", typed="", stage=None):
    return kind_of(puzzle).grade(puzzle, stage or {}, Answer(pick, typed))


@cache
def _sums(first, second):
    # A power comes last, so it is left only where nothing else works.
    found = sorted(sums(first, second), key=lambda parts: (parts[1] != "^", -parts[0] - parts[2]))
    return {result % 10: f"{a}{sign}{b}={result % 1000 if sign == '^' else result}" for a, sign, b, result in found}


def sum_for(pair, square):
    return _sums(int(pair[0][1]), int(pair[1][1]))[int(square[1])]


def move_sum(plain, move):
    found = [sum_for((move[:2], partner), move[3:]) for partner in plain.partners(move)]
    return min(found, key=lambda typed: "^" in typed)


def right_answer(work):
    puzzle, kind = work.puzzle, kind_of(work.puzzle)
    prompt = kind.ask(puzzle, work.stage)
    if prompt.form == "result":
        return Answer(sum=str(result_of(str(prompt.fact))))
    if prompt.digits:
        return Answer(sum=_sums(*prompt.digits[:2])[prompt.digits[2]])
    if isinstance(kind, Hopping):
        standing = kind.standing(puzzle, work.stage)
        move = kind.shortest_line(puzzle, standing)[0]
        return Answer(str(move), sum_for(standing.pair_for(move), move.target))
    if kind.tactic:
        move = str(kind.best_move(puzzle, work.stage))
        return Answer(move, move_sum(Plain.of(kind.position_at(puzzle, work.stage)), move))
    return Answer(" ".join(puzzle.solutions) or "none")


def solved(puzzle):
    """The work after each of the right answers that finish a puzzle, the untouched work first."""
    works = [PuzzleProgress(puzzle)]
    while not works[-1].outcome:
        assert len(works) < 20
        works.append(apply_attempt(works[-1], Action.ANSWER, right_answer(works[-1]))[0])
    return works


def words(feedback):
    return " ".join(str(phrase) for phrase in (feedback.message, *(line for _mark, line in feedback.lines)))

"""The wall of sums: what a class answered to one puzzle, with no names and nothing as it was typed."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from trainer.engine.board import read_squares
from trainer.engine.position import Move
from trainer.engine.table import Operation, Sum, work_out
from trainer.learning.lessons import SLIPS
from trainer.puzzles.feedback import Drawing, Mark, PathStyle
from trainer.puzzles.kind import Prompt, Result
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.puzzle import Puzzle
from trainer.sums.reading import read_sum
from trainer.text.errors import InputError
from trainer.text.translation import Phrase

_BELOW = 100
_LONGEST_POWER = 99_999
_MOST_SLIPS = 3


class ClassAnswer(NamedTuple):
    """One attempt. A class's answers come in the order in which they were given."""

    id: int
    learner_id: int
    pick: str
    sum: str
    result: str
    slip: str | None


def wall_form(typed: str) -> Sum | None:
    """A right sum in the one form that all its spellings share. None if its numbers are too long for the wall."""
    try:
        stated = read_sum(typed)
    except InputError:
        return None
    left, operation, right = stated.left, stated.operation, stated.right
    if max(left, right) >= _BELOW:
        return None
    if operation in (Operation.ADD, Operation.MULTIPLY):
        left, right = max(left, right), min(left, right)
    value = work_out(left, operation, right) or 0
    is_long = value > _LONGEST_POWER
    return Sum(left, operation, right, value % 10 if is_long else value, tail=is_long)


def sums_by_pupil(answers: Iterable[ClassAnswer]) -> dict[int, list[Sum]]:
    """Each pupil's different right sums."""
    found: dict[int, list[Sum]] = {}
    for answer in answers:
        form = wall_form(answer.sum) if answer.result == Result.CORRECT and answer.sum else None
        if form and form not in found.setdefault(answer.learner_id, []):
            found[answer.learner_id].append(form)
    return found


class Brick(NamedTuple):
    sum: Sum
    pupils: int
    rarest: bool


@dataclass(frozen=True)
class Wall:
    # Commonest first.
    bricks: list[Brick]
    hidden: int
    # Each with how many pupils made it.
    slips: list[tuple[str, int]]
    choices: list[tuple[Phrase, int, bool]]
    # The puzzle, with the class's picks on it. None if it asks for none.
    drawing: Drawing | None


def build_wall(
    puzzle: Puzzle, answers: list[ClassAnswer], hidden: Collection[str], others: Sequence[ClassAnswer] = ()
) -> Wall:
    """`others` are answers to variants of the puzzle. Only their slips are shown."""
    counts = Counter(one for sums in sums_by_pupil(answers).values() for one in sums)
    shown = sorted((one for one in counts if str(one) not in hidden), key=lambda one: (-counts[one], str(one)))
    fewest, most = (counts[shown[-1]], counts[shown[0]]) if shown else (0, 0)
    slips = Counter(
        slip for _pupil, slip in {(one.learner_id, one.slip) for one in (*answers, *others)} if slip in SLIPS
    )
    prompt, picks = kind_of(puzzle).ask(puzzle, {}), first_picks(answers)
    return Wall(
        [Brick(one, counts[one], counts[one] == fewest < most) for one in shown],
        len(counts) - len(shown),
        [
            (str(slip), pupils)
            for slip, pupils in sorted(slips.items(), key=lambda one: (-one[1], one[0]))[:_MOST_SLIPS]
        ],
        [
            (words, len({one.learner_id for one in picks if one.pick == value}), value in puzzle.solutions)
            for value, words in prompt.choices
            if prompt.form == "choice"
        ],
        _with_picks(puzzle, prompt, picks),
    )


def first_picks(answers: Iterable[ClassAnswer]) -> list[ClassAnswer]:
    """Those for a puzzle's first step: each pupil's, up to their first right one."""
    past_it, picks = set(), []
    for answer in answers:
        if answer.learner_id not in past_it and answer.result != Result.FREE:
            picks.append(answer)
        if answer.result == Result.CORRECT:
            past_it.add(answer.learner_id)
    return picks


def _with_picks(puzzle: Puzzle, prompt: Prompt, picks: list[ClassAnswer]) -> Drawing | None:
    pupils_by_square: dict[str, set[int]] = {}
    arrows: dict[tuple[str, str], PathStyle] = {}
    for answer in picks if prompt.form in ("move", "square", "squares") else ():
        with suppress(InputError):
            squares = read_squares(answer.pick)
            if prompt.form == "move":
                ring, target = Move.parse(answer.pick)
                is_right = answer.result == Result.CORRECT or f"{ring}-{target}" in puzzle.solutions
                arrows[ring, target] = "better" if is_right else arrows.get((ring, target), "blocked")
                squares = [target]
            for square in squares:
                pupils_by_square.setdefault(square, set()).add(answer.learner_id)
    if not pupils_by_square:
        return None
    marks: dict[str, Mark] = {}
    if prompt.form != "move":
        marks = dict.fromkeys(pupils_by_square, "wrong")
        marks |= {square: "found" if square in marks else "missed" for square in puzzle.solutions}
    drawing = prompt.drawing.plus(
        Drawing.of(puzzle.position, marks=marks, paths=tuple((*move, style) for move, style in arrows.items()))
    )
    return replace(drawing, counts={square: len(pupils) for square, pupils in pupils_by_square.items()})

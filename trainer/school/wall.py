"""The wall of sums: what a class answered to one puzzle, with no names and nothing as it was typed."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.patterns import followed_as
from trainer.engine.board import read_squares
from trainer.engine.position import Move
from trainer.engine.table import Operation, Sum, work_out
from trainer.learning.lessons import SLIPS
from trainer.learning.slip_advice import SLIP_ADVICE
from trainer.puzzles.feedback import Drawing, Mark, PathStyle
from trainer.puzzles.kind import Prompt, Result
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.puzzle import Puzzle
from trainer.sums.reading import read_sum
from trainer.sums.slips import Slip
from trainer.text.errors import InputError
from trainer.text.translation import Phrase

_BELOW = 100
_LONGEST_POWER = 99_999
_MOST_SLIPS = 3
_MOST_BRICKS_IN_COMFORT = 12


class ClassAnswer(NamedTuple):
    """One attempt. A class's answers come in the order in which they were given."""

    id: int
    learner_id: int
    pick: str
    sum: str
    result: str
    slip: str | None
    # The sum that it was about, and the result that was typed.
    asked: str | None = None
    result_typed: str | None = None
    # Whether it came after the puzzle was solved.
    is_further: bool = False


def wall_form(typed: str) -> Sum | None:
    """A right sum in the one form that all its spellings share. None if its numbers are too long for the wall."""
    try:
        typed_sum = read_sum(typed)
    except InputError:
        return None
    left = typed_sum.left
    operation = typed_sum.operation
    right = typed_sum.right
    if max(left, right) >= _BELOW:
        return None
    if operation in (Operation.ADD, Operation.MULTIPLY):
        left, right = sorted((left, right), reverse=True)
    value = work_out(left, operation, right) or 0
    if value > _LONGEST_POWER:
        return Sum(left, operation, right, value % 10, tail=True)
    return Sum(left, operation, right, value, tail=False)


def sums_by_pupil(answers: Iterable[ClassAnswer]) -> dict[int, list[Sum]]:
    """Each pupil's different right sums."""
    by_pupil: dict[int, list[Sum]] = {}
    for answer in answers:
        if answer.result != Result.CORRECT or not answer.sum:
            continue
        form = wall_form(answer.sum)
        if form is None:
            continue
        own_sums = by_pupil.setdefault(answer.learner_id, [])
        if form not in own_sums:
            own_sums.append(form)
    return by_pupil


def sums_that_score(answers: Iterable[ClassAnswer]) -> dict[int, list[Sum]]:
    """Each pupil's first right sum, and her further ones. The other hops that a puzzle needs are no extras."""
    has_first = set()
    scoring = []
    for answer in answers:
        if answer.result == Result.CORRECT and answer.sum and (answer.is_further or answer.learner_id not in has_first):
            has_first.add(answer.learner_id)
            scoring.append(answer)
    return sums_by_pupil(scoring)


class CommonMistake(NamedTuple):
    """The wrong result that most pupils gave for one sum."""

    fact: Fact
    result: int
    pupils: int


def _commonest_mistake(answers: list[ClassAnswer]) -> CommonMistake | None:
    makers: dict[tuple[Fact, int], set[int]] = {}
    for answer in answers:
        if answer.result != Result.WRONG or not answer.asked or len(answer.result_typed or "none") > 3:
            continue
        fact = Fact.parse(answer.asked)
        result = int(answer.result_typed or 0)
        if result != fact.result and followed_as(fact) and not fact.is_power:
            makers.setdefault((fact, result), set()).add(answer.learner_id)
    mistakes = [CommonMistake(fact, result, len(pupils)) for (fact, result), pupils in makers.items()]
    return max(mistakes, key=lambda mistake: mistake.pupils, default=None)


class Brick(NamedTuple):
    """One sum on the wall, and how many pupils found it."""

    sum: Sum
    pupils: int
    rarest: bool


class WallSlip(NamedTuple):
    """A slip, how many pupils made it, and what to tell them."""

    name: Phrase
    pupils: int
    advice: Phrase


class WallChoice(NamedTuple):
    """One of a puzzle's ready answers, and how many pupils chose it."""

    words: Phrase
    pupils: int
    is_right: bool


@dataclass(frozen=True)
class Wall:
    """All that the class is shown of its own answers."""

    # Commonest first.
    bricks: list[Brick]
    # How many sums the teacher has taken off it.
    hidden: int
    slips: list[WallSlip]
    choices: list[WallChoice]
    # The puzzle, with the class's picks on it. None if it asks for none.
    drawing: Drawing | None
    mistake: CommonMistake | None

    @property
    def is_crowded(self) -> bool:
        """Whether there are so many bricks that they must be drawn smaller."""
        return len(self.bricks) > _MOST_BRICKS_IN_COMFORT


def build_wall(
    puzzle: Puzzle, answers: list[ClassAnswer], hidden: Collection[str], others: Sequence[ClassAnswer] = ()
) -> Wall:
    """Gather a class's answers into a wall. `others` are answers to variants of the puzzle: only their slips show."""
    finders = Counter[Sum]()
    for own_sums in sums_by_pupil(answers).values():
        finders.update(own_sums)
    shown = {form: pupils for form, pupils in finders.items() if str(form) not in hidden}
    prompt = kind_of(puzzle).ask(puzzle, {})
    picks = _first_picks(answers)
    return Wall(
        bricks=_bricks(shown),
        hidden=len(finders) - len(shown),
        slips=_commonest_slips([*answers, *others]),
        choices=_choices(puzzle, prompt, picks),
        drawing=_drawing_of_picks(puzzle, prompt, picks),
        mistake=_commonest_mistake(answers),
    )


def _bricks(finders: dict[Sum, int]) -> list[Brick]:
    """Commonest first. Where all the sums are equally common, none is the rarest."""
    fewest = min(finders.values(), default=0)
    most = max(finders.values(), default=0)
    bricks = []
    for form in sorted(finders, key=lambda form: (-finders[form], str(form))):
        is_rarest = finders[form] == fewest and fewest < most
        bricks.append(Brick(sum=form, pupils=finders[form], rarest=is_rarest))
    return bricks


def _commonest_slips(answers: list[ClassAnswer]) -> list[WallSlip]:
    makers: dict[Slip, set[int]] = {}
    for answer in answers:
        if answer.slip and answer.slip in SLIPS:
            makers.setdefault(Slip(answer.slip), set()).add(answer.learner_id)
    commonest_first = sorted(makers, key=lambda slip: (-len(makers[slip]), slip))
    return [
        WallSlip(name=SLIPS[slip][0], pupils=len(makers[slip]), advice=SLIP_ADVICE[slip])
        for slip in commonest_first[:_MOST_SLIPS]
    ]


def _choices(puzzle: Puzzle, prompt: Prompt, picks: list[ClassAnswer]) -> list[WallChoice]:
    """The right choice, and the wrong ones that somebody made."""
    if prompt.form != "choice":
        return []
    choices = []
    for value, words in prompt.choices:
        choosers = {answer.learner_id for answer in picks if answer.pick == value}
        is_right = value in puzzle.solutions
        if choosers or is_right:
            choices.append(WallChoice(words=words, pupils=len(choosers), is_right=is_right))
    return choices


def _first_picks(answers: Iterable[ClassAnswer]) -> list[ClassAnswer]:
    """The answers to a puzzle's first step: each pupil's, up to their first right one."""
    past_first_step = set()
    picks = []
    for answer in answers:
        if answer.learner_id not in past_first_step and answer.result != Result.FREE:
            picks.append(answer)
        if answer.result == Result.CORRECT:
            past_first_step.add(answer.learner_id)
    return picks


def _drawing_of_picks(puzzle: Puzzle, prompt: Prompt, picks: list[ClassAnswer]) -> Drawing | None:
    """The puzzle, with how many pupils picked each square. None if nobody picked any."""
    if prompt.form not in ("move", "square", "squares"):
        return None
    pickers: dict[str, set[int]] = {}
    arrows: dict[Move, PathStyle] = {}
    for answer in picks:
        try:
            squares = read_squares(answer.pick)
            if prompt.form == "move":
                move = Move.parse(answer.pick)
                squares = [move.target]
                arrows.setdefault(move, "blocked")
                if answer.result == Result.CORRECT or f"{move.ring}-{move.target}" in puzzle.solutions:
                    arrows[move] = "better"
        except InputError:
            continue
        for square in squares:
            pickers.setdefault(square, set()).add(answer.learner_id)
    if not pickers:
        return None
    marks: dict[str, Mark] = {}
    if prompt.form != "move":
        marks = _marks(picked=pickers, right=puzzle.solutions)
    paths = tuple((move.ring, move.target, style) for move, style in arrows.items())
    drawing = prompt.drawing.plus(Drawing.of(puzzle.position, marks=marks, paths=paths))
    return replace(drawing, counts={square: len(pupils) for square, pupils in pickers.items()})


def _marks(picked: Collection[str], right: Iterable[str]) -> dict[str, Mark]:
    marks: dict[str, Mark] = dict.fromkeys(picked, "wrong")
    for square in right:
        if square in picked:
            marks[square] = "found"
        else:
            marks[square] = "missed"
    return marks

"""`recall`: the sum is given, no square is marked, and its result takes a ring to a hidden star."""

from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from trainer.arithmetic.answers import bare_result, whole_equation
from trainer.arithmetic.facts import Fact
from trainer.arithmetic.strategies import best_strategy
from trainer.arithmetic.topics import covering, followed_in, topics_within
from trainer.engine.board import Board, digit
from trainer.engine.pairs import Pair, SquareVerdict, common_squares, entry_of, verdict
from trainer.engine.position import Position, Side
from trainer.engine.table import ALL_SIGNS, Sum, TableEntry
from trainer.puzzles.close_up import CLOSE_UP, window_around
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.sum_step import named_slip
from trainer.puzzles.kind import Answer, FactEvidence, Grade, Kind, Prompt, Result, Stage, unreadable
from trainer.puzzles.kinds.justify import move_played
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import placings
from trainer.puzzles.puzzle import LEVELS, Focus, Puzzle
from trainer.sums.judge import SumVerdict
from trainer.sums.slips import Slip
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

# The pick of a newcomer who has not been taught a sum yet.
NOT_YET = "not-yet"
_SCENES_AN_ENTRY = 6
# So many different digits are in the rings' reach, or the scene would tell the result.
_DIGITS_IN_REACH = 4


class Recall(Kind):
    name = "recall"
    title = _("Star Hops")
    how = _("Type the result. A ring hops to its last digit, and finds the star that is hidden there.")
    lesson = "last-digits"
    is_rated = False
    takes_topics = True

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        keys = focus.fact_keys or _keys_for(level, packs.board.signs)
        return replace(recall_puzzle(next(covering(keys, rng)), packs.board, rng), level=level)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        if not question.facts:
            raise InputError(_("This kind of puzzle is made from a topic, and not from a position."))
        return replace(question, solutions=(str(question.facts[0].equation),))

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        fact = puzzle.facts[0]
        rings = puzzle.pair or ()
        return Prompt(
            question=question_on(fact),
            advice=_("Type it, and find the hidden star."),
            drawing=Drawing.of(puzzle.position, rings=rings, numbers=puzzle.numbers_on(rings)),
            form="result",
            fact=fact,
        )

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        fact = puzzle.facts[0]
        if answer.pick == NOT_YET:
            return Grade(NOT_YET, Result.WRONG, Feedback("note", _("That is fine. It comes later.")), finished=True)
        grade = grade_result(fact, answer.sum)
        if grade.result is not Result.CORRECT:
            return grade
        return replace(grade.with_feedback(drawing=_star_found(puzzle)), finished=True)

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        return [Feedback("hint", best_strategy(puzzle.facts[0]).idea)]

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        fact = puzzle.facts[0]
        strategy = best_strategy(fact)
        start = self.ask(puzzle, stage).drawing
        steps = [Feedback("hint", strategy.idea, start)]
        steps += [Feedback("hint", step.equation.shown(), start) for step in strategy.steps]
        return [*steps, Feedback("note", fact.equation.shown(), _star_found(puzzle))]

    def shown(self, puzzle: Puzzle, stage: Stage) -> Feedback:
        return Feedback("note", puzzle.facts[0].equation.shown(), _star_found(puzzle))

    def fact_asked(self, puzzle: Puzzle, stage: Stage) -> Fact | None:
        return puzzle.facts[0]

    def difficulty(self, puzzle: Puzzle) -> float:
        return -3.0 + puzzle.facts[0].difficulty


def question_on(fact: Fact) -> Phrase:
    """Ask for a fact's result."""
    if fact.is_power:
        return _("What does {sum} end in?", sum=fact.question)
    return _("What is {sum}?", sum=fact.question)


def grade_result(fact: Fact, typed: str) -> Grade:
    """Grade the result of a sum that was given. The whole equation will do too."""
    equation = whole_equation(typed) or bare_result(fact, typed)
    if equation is None or Fact(equation.left, equation.operation, equation.right).key != fact.key:
        return unreadable(_("Type just the result of {sum}.", sum=fact.question))
    stated = FactEvidence(fact, is_right=equation.is_true, result=equation.result, is_recall=True)
    if equation.is_true:
        feedback = Feedback("right", _("A star!"), read_as=equation.shown())
        return Grade(SumVerdict.CORRECT, Result.CORRECT, feedback, stated=stated)
    message = _("{sum} is not {result}. Work it out once more.", sum=fact.question, result=equation.result)
    slip = named_slip(stated)
    if _is_last_digit_only(fact, equation):
        message = _("Type the whole result, and not just its last digit.")
        slip = Slip.LAST_DIGIT_ONLY
    return Grade(SumVerdict.FALSE, Result.WRONG, Feedback("wrong", message), stated=stated, slip=slip, arithmetic=True)


def _is_last_digit_only(fact: Fact, equation: Sum) -> bool:
    return fact.result > 9 and equation.result == fact.result % 10


def _star_found(puzzle: Puzzle) -> Drawing:
    if puzzle.target is None:
        return Drawing.of(puzzle.position)
    return replace(move_played(puzzle), marks={puzzle.target: "star"}, numbers=puzzle.numbers_on(puzzle.rings))


def _keys_for(level: int, signs: str) -> tuple[str, ...]:
    """With no topic chosen, the levels share out the topics that the signs allow."""
    allowed = topics_within(signs) or topics_within(ALL_SIGNS)
    share = len(allowed) / len(LEVELS)
    first = int((level - 1) * share)
    return followed_in(allowed[first : max(first + 1, int(level * share))])


def recall_puzzle(fact: Fact, board: Board, rng: Random) -> Puzzle:
    """Set a sum in a scene where it is a real hop. One that the board cannot pose is asked without rings."""
    board = board.limited_to(ALL_SIGNS)
    scenes = _scenes(board, fact.entry)
    puzzle = Puzzle(Recall.name, Position.of([], [], Side.BLUE, board), (str(fact.equation),), facts=(fact,))
    if not scenes:
        return puzzle
    scene = rng.choice(scenes)
    return replace(puzzle, position=scene.position, pair=scene.pair, target=scene.target)


class _Scene(NamedTuple):
    position: Position
    pair: Pair
    target: str


@lru_cache(maxsize=1024)
def _scenes(board: Board, entry: TableEntry) -> list[_Scene]:
    """A few scenes for an entry of the table. The best have the hop inside a close-up that hides nothing else."""
    ranked = []
    for pair in placings(board, Side.BLUE, entry):
        position = Position.of(list(pair), [], Side.BLUE, board)
        in_view = _squares_around(board, pair)
        common = common_squares(position, pair)
        digits_in_reach = len({digit(square) for square in common if square in in_view})
        for square in common:
            if entry_of(pair, square) == entry and verdict(position, pair, square) is SquareVerdict.LEGAL:
                rank = (not in_view.issuperset((*pair, square)), -min(digits_in_reach, _DIGITS_IN_REACH))
                ranked.append((rank, _Scene(position, pair, square)))
    ranked.sort(key=lambda ranked_scene: ranked_scene[0])
    in_close_up = [scene for (is_out_of_view, _digits), scene in ranked if not is_out_of_view]
    return (in_close_up or [scene for _rank, scene in ranked])[:_SCENES_AN_ENTRY]


def _squares_around(board: Board, pair: Pair) -> set[str]:
    window = window_around(board, pair, CLOSE_UP)
    return {square for square in board.names if window.holds(board, square)}

"""`find-moves`: pick every legal square of a pair, then justify each."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, product
from random import Random

from trainer.engine.board import Board
from trainer.engine.pairs import (
    Pair,
    SquareVerdict,
    common_squares,
    entry_of,
    only_by_another_sign,
    square_verdicts,
    sum_for,
    verdict,
)
from trainer.engine.position import Position
from trainer.engine.table import OPERATION_NAMES, TableEntry
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import (
    OVERLOOKED,
    explain_verdict,
    needs_another_sign,
    pair_hints,
    pair_lines,
    paths,
    reason,
)
from trainer.puzzles.grading.pick_step import Explanation, grade_picks, read_picks
from trainer.puzzles.grading.sum_step import ask_sum, grade_sum, hardness, sum_hints
from trainer.puzzles.kind import Answer, Grade, Kind, NoPuzzle, Prompt, Result, Stage, unreadable
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import Scene, entry_in_focus, pick_entry, scenes
from trainer.puzzles.powers import square_needs_power
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _, n_

# Each legal square costs a sum, so a puzzle with many grows tiresome.
_MOST_SQUARES = {1: 3, 2: 3, 3: 4, 4: 5, 5: 6}
_MORE_WITH_AN_ENTRY = 5
_SHARE_WITH_NONE = 0.18
_TRIES_FOR_NONE = 15
_MOST_WRONG_SHOWN = 2
# Pairs of digits that make few others.
_NARROW_PAIRS = ((0, 1), (0, 9), (1, 1), (1, 5), (1, 6), (5, 9))
_NARROW_ENTRIES = [TableEntry(low, high, target) for (low, high), target in product(_NARROW_PAIRS, (3, 8))]


class FindMoves(Kind):
    """A kind in two parts. Its stage is empty while squares are picked, and then counts the squares `justified`."""

    name = "find-moves"
    title = _("Find all the moves")
    how = _("Pick each empty square that both rings see and have a sum for. Then give the sums.")
    lesson = "common-squares"
    drills_entries = True
    takes_topics = True

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        scene = None
        while scene is None:
            entry = entry_in_focus(rng, packs.board, focus)
            if entry is None and rng.random() < _SHARE_WITH_NONE:
                scene = _scene_without_moves(rng, packs.board, level, focus)
            else:
                scene = _scene_with_moves(rng, packs.board, level, focus, entry)
        return self.solve(Puzzle(self.name, scene.position, solutions=(), pair=scene.pair, level=level), packs)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        question.check_playable()
        position = question.position
        pair = question.rings
        squares = _legal_squares(position, pair)
        # A square that leaves a check unanswered looks legal to a child who cannot see the threat.
        verdicts = square_verdicts(position, pair)
        tempting = [square for square in verdicts if verdicts[square] is SquareVerdict.UNDEFENDED]
        needs_power = any(square_needs_power(position, pair, square) for square in squares + tempting)
        return replace(question, solutions=tuple(squares), target=None, needs_power=needs_power)

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        if stage:
            return _ask_next_sum(puzzle, stage["justified"])
        return Prompt(
            question=_("Find all legal moves from {pair}", pair="+".join(puzzle.rings)),
            advice=_("Pick every square. There may be none."),
            drawing=Drawing.of(puzzle.position, rings=puzzle.rings, numbers=puzzle.numbers_on(puzzle.rings)),
            form="squares",
            choices=(("none", _("There are none")),),
        )

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        if stage:
            return _grade_next_sum(puzzle, stage["justified"], answer.sum)
        return _grade_squares(puzzle, answer.pick)

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        if stage:
            square = puzzle.solutions[stage["justified"]]
            return sum_hints(puzzle.position, puzzle.rings, square, puzzle.fact_for(entry_of(puzzle.rings, square)))
        return pair_hints(puzzle.rings, pair_lines(puzzle.position, puzzle.rings), _what_to_try(puzzle))

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        verdicts = square_verdicts(puzzle.position, puzzle.rings)
        squares = [square for square in verdicts if verdicts[square] is SquareVerdict.LEGAL]
        if not stage:
            squares += [square for square in verdicts if verdicts[square] is not SquareVerdict.LEGAL]
        steps = [explain_verdict(puzzle.position, puzzle.rings, square, verdicts[square]) for square in squares]
        if puzzle.solutions:
            summary = _("So the legal squares are {squares}.", squares=", ".join(puzzle.solutions))
        else:
            summary = _("This pair has no legal move.")
        return [*steps, Feedback("note", summary, _draw_all_moves(puzzle))]

    def square_of_sum(self, puzzle: Puzzle, stage: Stage) -> str | None:
        if not stage:
            return None
        justified: int = stage["justified"]
        return puzzle.solutions[justified]

    def entries(self, puzzle: Puzzle) -> list[TableEntry]:
        return [entry_of(puzzle.rings, square) for square in puzzle.solutions]

    def difficulty(self, puzzle: Puzzle) -> float:
        hardest = max(map(hardness, self.entries(puzzle)), default=0.8)
        return -1.0 + 0.25 * len(puzzle.solutions) + 0.6 * hardest + 0.04 * len(puzzle.position.rings())


def _legal_squares(position: Position, pair: Pair) -> list[str]:
    # Looking the sum up is much cheaper than the verdict, and rules out many squares.
    with_a_sum = [square for square in common_squares(position, pair) if entry_of(pair, square).simplest]
    return [square for square in with_a_sum if verdict(position, pair, square) is SquareVerdict.LEGAL]


def _scene_without_moves(rng: Random, board: Board, level: int, focus: Focus) -> Scene | None:
    """A scene whose pair has no legal move, or None if a few tries find none."""
    entry = None
    if level < 4:
        # On an open board, only a pair that makes few digits is ever left without a move.
        entry = pick_entry(rng, board, _NARROW_ENTRIES)
    # A narrow pair may never fit the theme, and then a scene with moves will do.
    with suppress(NoPuzzle):
        for scene in islice(scenes(rng, board, level, entry, theme=focus.theme), _TRIES_FOR_NONE):
            if not _legal_squares(scene.position, scene.pair):
                return scene
    return None


def _scene_with_moves(rng: Random, board: Board, level: int, focus: Focus, entry: TableEntry | None) -> Scene:
    """A scene whose pair has a few legal moves, one of which needs `entry` if there is one."""
    most = _MOST_SQUARES[level]
    if entry:
        most += _MORE_WITH_AN_ENTRY
    allows_powers = focus.powers and (level > 2 or entry is not None)

    def suits(scene: Scene) -> bool:
        needed = [entry_of(scene.pair, square) for square in _legal_squares(scene.position, scene.pair)]
        if not 0 < len(needed) <= most:
            return False
        if entry and entry not in needed:
            return False
        return allows_powers or not any(other.needs_power for other in needed if other != entry)

    return next(filter(suits, scenes(rng, board, level, entry, theme=focus.theme)))


def _ask_next_sum(puzzle: Puzzle, justified: int) -> Prompt:
    prompt = ask_sum(puzzle, puzzle.solutions[justified])
    question = _("{question} ({n} of {total})", question=prompt.question, n=justified + 1, total=len(puzzle.solutions))
    done = Drawing.of(puzzle.position, marks=dict.fromkeys(puzzle.solutions[:justified], "found"))
    return replace(prompt, question=question, drawing=done.plus(prompt.drawing))


def _grade_next_sum(puzzle: Puzzle, justified: int, typed: str) -> Grade:
    grade = grade_sum(puzzle.position, puzzle.rings, puzzle.solutions[justified], typed)
    if grade.result is not Result.CORRECT:
        return grade
    if justified + 1 == len(puzzle.solutions):
        return replace(grade.with_feedback(drawing=_draw_all_moves(puzzle)), finished=True)
    return replace(grade.with_feedback(drawing=None), stage={"justified": justified + 1})


def _grade_squares(puzzle: Puzzle, typed: str) -> Grade:
    position = puzzle.position
    try:
        picked = read_picks(typed)
    except InputError as error:
        return unreadable(error.phrase)
    wrong = sorted(picked - set(puzzle.solutions))
    if wrong and all(only_by_another_sign(position, puzzle.rings, square) for square in wrong):
        drawing = Drawing.of(position, rings=puzzle.rings, marks=dict.fromkeys(wrong, "wrong"))
        return needs_another_sign(position, drawing)
    grade = grade_picks(puzzle, picked, partial(_explain, puzzle))
    if grade.result is not Result.CORRECT:
        return replace(grade, feedback=_without_giving_away(puzzle, picked))
    if not puzzle.solutions:
        return replace(grade, finished=True)
    marks = dict.fromkeys(sorted(picked), "found")
    marks[puzzle.solutions[0]] = "target"
    drawing = Drawing.of(position, rings=puzzle.rings, marks=marks)
    return replace(grade.with_feedback(drawing=drawing), stage={"justified": 0})


def _explain(puzzle: Puzzle, square: str) -> Explanation:
    ruling = verdict(puzzle.position, puzzle.rings, square)
    return Explanation(reason(puzzle.position, puzzle.rings, square, ruling), OVERLOOKED.get(ruling))


def _without_giving_away(puzzle: Puzzle, picked: set[str]) -> Feedback:
    """The feedback on a wrong set of squares. There is another try, so it says nothing of those not picked."""
    if not picked:
        return Feedback("wrong", _("This pair does have a move. Look again."))
    wrong = sorted(picked - set(puzzle.solutions))
    right = sorted(picked & set(puzzle.solutions))
    if len(wrong) > _MOST_WRONG_SHOWN:
        # Or picking every square would sort them all.
        wrong = wrong[:1]
        right = []
    marks = dict.fromkeys(right, "found") | dict.fromkeys(wrong, "wrong")
    marked = Drawing.of(puzzle.position, rings=puzzle.rings, marks=marks)
    if not wrong:
        missed = len(puzzle.solutions) - len(right)
        message = n_("Those are right. There is {n} more.", "Those are right. There are {n} more.", missed)
        return Feedback("wrong", message, marked)
    first_wrong, *other_wrong = wrong
    drawing = paths(puzzle.position, puzzle.rings, first_wrong).plus(marked)
    lines = tuple(("wrong", _explain(puzzle, square).message) for square in other_wrong)
    return Feedback("wrong", _explain(puzzle, first_wrong).message, drawing, lines=lines)


def _what_to_try(puzzle: Puzzle) -> Phrase:
    """The operations that the legal squares need, or where there are none, what to check."""
    if not puzzle.solutions:
        return _("Check each meeting point: is it empty, are both paths free, is there a sum?")
    signs = puzzle.position.board.signs
    needed = {sum_for(puzzle.rings, square, signs).operation for square in puzzle.solutions}
    listed, *other_names = [name for operation, name in OPERATION_NAMES.items() if operation in needed]
    for name in other_names:
        listed = Phrase("{a}, {b}", {"a": listed, "b": name})
    return _("Try {operation}.", operation=listed)


def _draw_all_moves(puzzle: Puzzle) -> Drawing:
    drawing = Drawing.of(puzzle.position, rings=puzzle.rings)
    for square in puzzle.solutions:
        drawing = drawing.plus(paths(puzzle.position, puzzle.rings, square, "found"))
    return drawing

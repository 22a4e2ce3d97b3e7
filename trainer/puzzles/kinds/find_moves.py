"""`find-moves`: pick every legal square of a pair, then justify each."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from random import Random

from trainer.engine.board import digit
from trainer.engine.pairs import (
    Pair,
    SquareVerdict,
    common_squares,
    fact_of,
    only_by_another_sign,
    square_verdicts,
    sum_for,
    verdict,
)
from trainer.engine.position import Position
from trainer.engine.table import OPERATION_NAMES, TableEntry
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import OVERLOOKED, needs_another_sign, paths, reason, verdict_drawing, with_sum
from trainer.puzzles.grading.pick_step import Explanation, grade_picks, read_picks
from trainer.puzzles.grading.sum_step import ask_sum, grade_sum, hardness, sum_hints
from trainer.puzzles.kind import Answer, Grade, Kind, Prompt, Result, Stage, unreadable
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import pick_fact, scenes
from trainer.puzzles.powers import square_needs_power
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _, n_

# Each legal square costs a sum, so a puzzle with many grows tiresome.
_MOST_SQUARES = {1: 3, 2: 3, 3: 4, 4: 5, 5: 6}
_SHARE_WITH_NONE = 0.18
_TRIES_FOR_NONE = 15
_MOST_WRONG_SHOWN = 2
_NARROW = [TableEntry(*pair, target) for pair in ((0, 1), (0, 9), (1, 1), (1, 5), (1, 6), (5, 9)) for target in (3, 8)]


def _legal_squares(position: Position, pair: Pair) -> list[str]:
    reached = (square for square in common_squares(position, pair) if fact_of(pair, square).simplest)
    return [square for square in reached if verdict(position, pair, square) is SquareVerdict.LEGAL]


class FindMoves(Kind):
    """Its stage is empty while squares are picked, and then counts the squares `justified`."""

    how = _("Pick each empty square that both rings see and have a sum for. Then give the sums.")
    name = "find-moves"
    title = _("Find all the moves")
    lesson = "common-squares"
    drills_facts = True

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        fact = pick_fact(rng, packs.board, focus.facts) if focus.facts else None
        none = not fact and rng.random() < _SHARE_WITH_NONE
        powers = focus.powers and (level > 2 or bool(fact))
        most = _MOST_SQUARES[level] + 5 * bool(fact)

        def suits(position: Position, pair: Pair) -> bool:
            facts = [fact_of(pair, square) for square in _legal_squares(position, pair)]
            if none:
                return not facts
            fits_powers = powers or not any(other.needs_power and other != fact for other in facts)
            return 0 < len(facts) <= most and fits_powers and (fact is None or fact in facts)

        # On an open board, only a pair that makes few digits is ever left without a move.
        setting = pick_fact(rng, packs.board, _NARROW) if none and level < 4 else fact
        for position, pair in islice(
            scenes(rng, packs.board, level, setting, theme=focus.theme), _TRIES_FOR_NONE if none else None
        ):
            if suits(position, pair):
                return self.solve(Puzzle(self.name, position, (), pair, level=level), packs)
        return self.generate(rng, packs, level, focus)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        question.check_playable()
        position, pair = question.position, question.rings
        squares = _legal_squares(position, pair)
        # A square that leaves a check unanswered looks legal to a child who cannot see the threat.
        tempting = [s for s, found in square_verdicts(position, pair).items() if found is SquareVerdict.UNDEFENDED]
        needs_power = any(square_needs_power(position, pair, square) for square in squares + tempting)
        return replace(question, solutions=tuple(squares), target=None, needs_power=needs_power)

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        if stage:
            done = stage["justified"]
            prompt = ask_sum(puzzle.position, puzzle.rings, puzzle.solutions[done])
            question = _(
                "{question} ({n} of {total})", question=prompt.question, n=done + 1, total=len(puzzle.solutions)
            )
            found = Drawing.of(puzzle.position, marks=dict.fromkeys(puzzle.solutions[:done], "found"))
            return replace(prompt, question=question, drawing=found.plus(prompt.drawing))
        return Prompt(
            _("Find all legal moves from {pair}", pair="+".join(puzzle.rings)),
            _("Pick every square. There may be none."),
            Drawing.of(puzzle.position, rings=puzzle.rings),
            "squares",
            choices=(("none", _("There are none")),),
        )

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        if not stage:
            return self._grade_squares(puzzle, answer.pick)
        done = stage["justified"]
        grade = grade_sum(puzzle.position, puzzle.rings, puzzle.solutions[done], answer.sum)
        if grade.result is not Result.CORRECT:
            return grade
        if done + 1 == len(puzzle.solutions):
            return replace(grade, feedback=replace(grade.feedback, drawing=self._all_moves(puzzle)), finished=True)
        return replace(grade, feedback=replace(grade.feedback, drawing=None), stage={"justified": done + 1})

    def _grade_squares(self, puzzle: Puzzle, typed: str) -> Grade:
        position, pair = puzzle.position, puzzle.rings

        def why(square: str) -> Explanation:
            found = verdict(position, pair, square)
            return Explanation(reason(position, pair, square, found), OVERLOOKED.get(found))

        try:
            picked = read_picks(typed)
        except InputError as slip:
            return unreadable(slip.phrase)
        extra = picked - set(puzzle.solutions)
        if extra and all(only_by_another_sign(position, pair, square) for square in extra):
            marks = dict.fromkeys(sorted(extra), "wrong")
            return needs_another_sign(position, Drawing.of(position, rings=pair, marks=marks))
        grade = grade_picks(puzzle, picked, why)
        if grade.result is not Result.CORRECT:
            return replace(grade, feedback=self._without_giving_away(puzzle, picked, why))
        if not puzzle.solutions:
            return replace(grade, finished=True)
        drawing = (grade.feedback.drawing or Drawing.of(position)).plus(
            Drawing.of(position, marks={puzzle.solutions[0]: "target"})
        )
        return replace(grade, feedback=replace(grade.feedback, drawing=drawing), stage={"justified": 0})

    def _without_giving_away(self, puzzle: Puzzle, picked: set[str], why: Callable[[str], Explanation]) -> Feedback:
        """There is another try, so nothing is said of a square that the learner has not picked."""
        wrong, right = sorted(picked - set(puzzle.solutions)), sorted(picked & set(puzzle.solutions))
        missed = len(puzzle.solutions) - len(right)
        if not picked:
            return Feedback("wrong", _("This pair does have a move. Look again."))
        if not wrong:
            message = n_("Those are right. There is {n} more.", "Those are right. There are {n} more.", missed)
        else:
            message = why(wrong[0])[0]
        if len(wrong) > _MOST_WRONG_SHOWN:
            # Or picking every square would sort them all.
            wrong, right = wrong[:1], []
        marks = dict.fromkeys(right, "found") | dict.fromkeys(wrong, "wrong")
        drawing = paths(puzzle.position, puzzle.rings, wrong[0]) if wrong else Drawing.of(puzzle.position)
        lines = tuple(("wrong", why(square)[0]) for square in wrong[1:])
        return Feedback(
            "wrong", message, drawing.plus(Drawing.of(puzzle.position, rings=puzzle.rings, marks=marks)), lines=lines
        )

    def _all_moves(self, puzzle: Puzzle) -> Drawing:
        drawing = Drawing.of(puzzle.position, rings=puzzle.rings)
        for square in puzzle.solutions:
            drawing = drawing.plus(paths(puzzle.position, puzzle.rings, square, "found"))
        return drawing

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        position, pair = puzzle.position, puzzle.rings
        if stage:
            return sum_hints(position, pair, puzzle.solutions[stage["justified"]])
        lines = Drawing.of(position, rings=pair, lines=pair)
        used = sorted(
            {sum_for(pair, square, position.board.signs).operation for square in puzzle.solutions},
            key=list(OPERATION_NAMES).index,
        )
        operations = _("Check each meeting point: is it empty, are both paths free, is there a sum?")
        if used:
            listed = OPERATION_NAMES[used[0]]
            for operation in used[1:]:
                listed = Phrase("{a}, {b}", {"a": listed, "b": OPERATION_NAMES[operation]})
            operations = _("Try {operation}.", operation=listed)
        row = digit(pair[0]), digit(pair[1])
        return [
            Feedback("hint", _("Here are the lines of both rings. Look where they meet."), lines),
            Feedback("hint", operations, lines),
            Feedback("hint", _("These are all the digits that the pair can make."), lines, row=row),
        ]

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        position, pair = puzzle.position, puzzle.rings
        verdicts = square_verdicts(position, pair)
        steps = [
            Feedback(
                "note",
                with_sum(position, pair, square)
                if found is SquareVerdict.LEGAL
                else reason(position, pair, square, found),
                verdict_drawing(position, pair, square),
            )
            for square, found in sorted(verdicts.items(), key=lambda one: one[1] is not SquareVerdict.LEGAL)
            if not stage or found is SquareVerdict.LEGAL
        ]
        summary = _("So the legal squares are {squares}.", squares=", ".join(puzzle.solutions))
        if not puzzle.solutions:
            summary = _("This pair has no legal move.")
        return [*steps, Feedback("note", summary, self._all_moves(puzzle))]

    def square_of_sum(self, puzzle: Puzzle, stage: Stage) -> str | None:
        return puzzle.solutions[stage["justified"]] if stage else None

    def facts(self, puzzle: Puzzle) -> list[TableEntry]:
        return [fact_of(puzzle.rings, square) for square in puzzle.solutions]

    def difficulty(self, puzzle: Puzzle) -> float:
        hardest = max(map(hardness, self.facts(puzzle)), default=0.8)
        return -1.0 + 0.25 * len(puzzle.solutions) + 0.6 * hardest + 0.04 * len(puzzle.position.rings())

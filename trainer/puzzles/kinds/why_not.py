"""`why-not`: why can't this pair go there? Sometimes it can."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from trainer.engine.board import Board
from trainer.engine.geometry import STAR, cells
from trainer.engine.movegen import HOME_ROOM
from trainer.engine.pairs import Pair, SquareVerdict, common_squares, entry_of, obstacles, only_by_another_sign, verdict
from trainer.engine.position import Position, Status
from trainer.engine.table import TableEntry
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import (
    OVERLOOKED,
    explain_verdict,
    needs_another_sign,
    pair_hints,
    pair_lines,
    reason,
)
from trainer.puzzles.grading.sum_step import hardness
from trainer.puzzles.kind import Answer, EntryEvidence, Grade, Kind, Prompt, Result, Stage, unreadable
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import entry_in_focus, scenes
from trainer.puzzles.powers import square_needs_power
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

CHOICES = {
    SquareVerdict.NOT_COMMON: _("It is not a common square"),
    SquareVerdict.OCCUPIED: _("The square is taken"),
    SquareVerdict.BLOCKED: _("A ring blocks a path"),
    SquareVerdict.NO_SUM: _("No sum ends in its digit"),
    SquareVerdict.HOME_ROW: _("The home row is too full"),
    SquareVerdict.UNDEFENDED: _("It does not answer the check"),
    SquareVerdict.LEGAL: _("It can! The move is legal"),
}
# What to say to someone who chose an answer that is not true.
_NOT_SO = {
    SquareVerdict.NOT_COMMON: _("Follow the lines: both rings are on a line with it."),
    SquareVerdict.OCCUPIED: _("Look again: no ring stands on that square."),
    SquareVerdict.BLOCKED: _("No third ring is in the way. The two of a pair never block each other."),
    SquareVerdict.NO_SUM: _("There is a sum for this digit. Remember that a ring also stands for bigger numbers."),
    SquareVerdict.HOME_ROW: _("That rule is only for going back to a crowded home row."),
    SquareVerdict.UNDEFENDED: _("No check is left unanswered here."),
    SquareVerdict.LEGAL: _("Something does stop it. Check the lines, the square, the paths and the sum."),
}
# The level from which each answer comes up.
_FROM_LEVEL = {
    SquareVerdict.NOT_COMMON: 1,
    SquareVerdict.NO_SUM: 1,
    SquareVerdict.LEGAL: 1,
    SquareVerdict.OCCUPIED: 2,
    SquareVerdict.BLOCKED: 2,
    SquareVerdict.HOME_ROW: 4,
    SquareVerdict.UNDEFENDED: 4,
}
# How much each answer adds to the difficulty.
_HARDNESS = {
    SquareVerdict.OCCUPIED: -1.2,
    SquareVerdict.NOT_COMMON: 0,
    SquareVerdict.BLOCKED: 0,
    SquareVerdict.LEGAL: 0.3,
    SquareVerdict.NO_SUM: 1,
    SquareVerdict.HOME_ROW: 1,
    SquareVerdict.UNDEFENDED: 2,
}


@dataclass(frozen=True)
class _Plan:
    """The puzzle that is being looked for."""

    answer: SquareVerdict
    entry: TableEntry | None
    # Whether the square is on the mover's own home row.
    going_home: bool
    allows_powers: bool

    @property
    def status(self) -> Status:
        if self.answer is SquareVerdict.UNDEFENDED:
            return Status.CHECK
        return Status.PLAY

    @property
    def rings_at_home(self) -> int:
        if self.answer is SquareVerdict.HOME_ROW:
            return HOME_ROOM + 1
        if self.going_home:
            return HOME_ROOM
        return 0

    def squares_to_try(self, position: Position, pair: Pair) -> list[str]:
        if self.answer is SquareVerdict.NOT_COMMON:
            return _seen_by_just_one(position, pair)
        return common_squares(position, pair)

    def is_met_by(self, position: Position, pair: Pair, square: str) -> bool:
        # The cheap tests come first; `_true_answers` has the last word.
        is_taken = position.ring_on(square) is not None
        if square in pair or is_taken != (self.answer is SquareVerdict.OCCUPIED):
            return False
        if self.going_home and square[0] != position.turn.home_row:
            return False
        entry = entry_of(pair, square)
        has_no_sum = entry.simplest is None
        if has_no_sum != (self.answer is SquareVerdict.NO_SUM):
            return False
        if self.entry and entry != self.entry:
            return False
        # One true reason only, so that the question has one answer.
        if _true_answers(position, pair, square) != [self.answer]:
            return False
        return self.allows_powers or not square_needs_power(position, pair, square)


class WhyNot(Kind):
    name = "why-not"
    title = _("Why not?")
    how = _("A move needs an empty square that both rings see, two free paths, and a sum.")
    lesson = "blockers"
    drills_entries = True

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        plan = _make_plan(rng, packs.board, level, focus)
        return self.solve(next(self._questions(rng, packs.board, level, plan)), packs)

    def _questions(self, rng: Random, board: Board, level: int, plan: _Plan) -> Iterator[Puzzle]:
        for position, pair in scenes(rng, board, level, plan.entry, status=plan.status, at_home=plan.rings_at_home):
            squares = plan.squares_to_try(position, pair)
            for square in rng.sample(squares, len(squares)):
                if plan.is_met_by(position, pair, square):
                    yield Puzzle(self.name, position, solutions=(), pair=pair, target=square, level=level)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        question.check_playable()
        pair = question.rings
        square = question.square
        if square in pair:
            raise InputError(reason(question.position, pair, square, SquareVerdict.NOT_COMMON))
        answer = verdict(question.position, pair, square)
        needs_power = square_needs_power(question.position, pair, square)
        return replace(question, solutions=(answer.value,), needs_power=needs_power)

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        return Prompt(
            question=_("Why can't {pair} go to {square}?", pair="+".join(puzzle.rings), square=puzzle.square),
            advice=_("Careful: sometimes it can."),
            drawing=Drawing.of(puzzle.position, rings=puzzle.rings, marks={puzzle.square: "target"}),
            form="choice",
            choices=_choices_for(puzzle),
        )

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        if answer.pick not in CHOICES:
            return unreadable(_("Choose one of the answers."))
        chosen = SquareVerdict(answer.pick)
        true_answers = _true_answers(puzzle.position, puzzle.rings, puzzle.square)
        entry = entry_of(puzzle.rings, puzzle.square)
        evidence = None
        if chosen in true_answers:
            if chosen is SquareVerdict.LEGAL:
                evidence = EntryEvidence(entry, known=True)
            feedback = replace(explain_verdict(puzzle.position, puzzle.rings, puzzle.square, chosen), tone="right")
            return Grade("correct", Result.CORRECT, feedback, finished=True, evidence=evidence)
        if chosen is SquareVerdict.LEGAL and only_by_another_sign(puzzle.position, puzzle.rings, puzzle.square):
            return needs_another_sign(puzzle.position)
        if chosen is SquareVerdict.NO_SUM:
            evidence = EntryEvidence(entry, known=False)
        feedback = Feedback("wrong", _NOT_SO[chosen])
        return Grade("wrong-reason", Result.WRONG, feedback, evidence=evidence, slip=OVERLOOKED.get(true_answers[0]))

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        drawing = replace(pair_lines(puzzle.position, puzzle.rings), marks={puzzle.square: "target"})
        return pair_hints(puzzle.rings, drawing, _("Is the square empty? Are both paths free? Is there a sum?"))

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        explanation = explain_verdict(puzzle.position, puzzle.rings, puzzle.square, _answer_to(puzzle))
        return [self.hints(puzzle, stage)[0], explanation]

    def entries(self, puzzle: Puzzle) -> list[TableEntry]:
        if _answer_to(puzzle) is SquareVerdict.LEGAL:
            return [entry_of(puzzle.rings, puzzle.square)]
        return []

    def difficulty(self, puzzle: Puzzle) -> float:
        arithmetic = 0.6 * sum(map(hardness, self.entries(puzzle)))
        return -2.0 + _HARDNESS[_answer_to(puzzle)] + arithmetic + 0.04 * len(puzzle.position.rings())


def _make_plan(rng: Random, board: Board, level: int, focus: Focus) -> _Plan:
    entry = entry_in_focus(rng, board, focus)
    answer = _choose_answer(rng, level, entry)
    going_home = answer is SquareVerdict.HOME_ROW
    if focus.theme == SquareVerdict.HOME_ROW:
        # With the home row as the theme, half of the rings may return and half may not.
        going_home = True
        answer = rng.choice((SquareVerdict.HOME_ROW, SquareVerdict.LEGAL))
    allows_powers = entry is not None or (focus.powers and level > 2)
    return _Plan(answer=answer, entry=entry, going_home=going_home, allows_powers=allows_powers)


def _choose_answer(rng: Random, level: int, entry: TableEntry | None) -> SquareVerdict:
    """Choose what the answer is to be. A puzzle about an entry of the table is mostly about a legal move."""
    answers = _answers_at(level)
    if entry is None:
        return rng.choice(answers)
    answers.remove(SquareVerdict.NO_SUM)
    answer = rng.choice(answers)
    if answer in (SquareVerdict.BLOCKED, SquareVerdict.NOT_COMMON) and entry.low != entry.high:
        return answer
    return SquareVerdict.LEGAL


def _answers_at(level: int) -> list[SquareVerdict]:
    return [answer for answer, first_level in _FROM_LEVEL.items() if first_level <= level]


def _choices_for(puzzle: Puzzle) -> tuple[tuple[str, Phrase], ...]:
    """The answers to offer. They follow the level and what is in plain sight, so they give nothing away."""
    position = puzzle.position
    least_level = _FROM_LEVEL[SquareVerdict.BLOCKED]
    if puzzle.square[0] == position.turn.home_row or position.status is not Status.PLAY:
        least_level = _FROM_LEVEL[SquareVerdict.HOME_ROW]
    offered = _answers_at(max(puzzle.level, least_level))
    return tuple((answer.value, words) for answer, words in CHOICES.items() if answer in offered)


def _answer_to(puzzle: Puzzle) -> SquareVerdict:
    return SquareVerdict(puzzle.solutions[0])


def _true_answers(position: Position, pair: Pair, square: str) -> list[SquareVerdict]:
    return obstacles(position, pair, square) or [SquareVerdict.LEGAL]


def _seen_by_just_one(position: Position, pair: Pair) -> list[str]:
    """The squares that one ring of the pair sees and the other does not."""
    board = position.board
    seen_by_one = STAR[board.cell[pair[0]]] ^ STAR[board.cell[pair[1]]]
    return [board.names[cell] for cell in sorted(cells(seen_by_one))]

"""What the tactic kinds share: drawing from a pack, moving on the board, and playing out the reply."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from trainer.engine.board import Board
from trainer.engine.pairs import SquareVerdict, entry_of, justification, landings, partners
from trainer.engine.position import Move, Position, after, half_turn
from trainer.engine.table import TableEntry
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import pair_lines, paths
from trainer.puzzles.grading.move_step import GradedMove, grade_move, grade_unusable_sum, read_move, refusal
from trainer.puzzles.grading.narrate import narrate
from trainer.puzzles.grading.sum_step import hardness, operation_hint
from trainer.puzzles.kind import (
    NOTHING_FITS,
    Answer,
    Grade,
    Kind,
    NoPuzzle,
    NotMined,
    Prompt,
    Result,
    Stage,
    unreadable,
)
from trainer.puzzles.making.packs import PackEntry, PuzzlePacks
from trainer.puzzles.making.spotting import find_in_game
from trainer.puzzles.making.time_limit import tries
from trainer.puzzles.puzzle import LEVELS, Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

_GAMES_TO_TRY = 300
_THEME_HARDNESS = {"quiet-move": 0.7, "discovered-threat": 0.3, "counter-check": -0.3}


class Goal(NamedTuple):
    """What a tactic asks for, and a line of advice."""

    question: Phrase
    advice: Phrase


class Tactic(Kind):
    """A kind of puzzle whose answer is a move of the real game, with its sum."""

    tactic = True
    moves_rings = True
    lesson = "check-and-mate"
    hints_before_the_sum = 3
    # Whether a puzzle is quick enough to find while a page waits.
    quick_to_find = True
    base_difficulty: float

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        pack = packs.pack(self.name)
        if pack:
            return self._from_pack(rng, packs, list(pack.values()), level, focus)
        if not self.quick_to_find:
            raise NotMined(self._how_to_mine(packs.board))
        for _game in tries(_GAMES_TO_TRY):
            entry = find_in_game(rng, packs.board, level, [self.name]).get(self.name)
            if entry and _suits(entry, packs.board, focus):
                return self.from_entry(entry, packs)
        raise NoPuzzle(NOTHING_FITS)

    def _from_pack(self, rng: Random, packs: PuzzlePacks, entries: list[PackEntry], level: int, focus: Focus) -> Puzzle:
        # What the focus asks for may be missing at one level; the nearest level then stands in.
        for distance in range(len(LEVELS)):
            untried = [entry for entry in entries if abs(entry.level - level) == distance]
            while untried:
                entry = untried.pop(rng.randrange(len(untried)))
                if _suits(entry, packs.board, focus):
                    return self.from_entry(entry, packs)
        raise NoPuzzle(NOTHING_FITS)

    def _how_to_mine(self, board: Board) -> Phrase:
        if board.is_limited:
            return _("“{kind}” puzzles with only some signs must be mined first. Allow every sign.", kind=self.title)
        return _(
            "This board has no “{kind}” puzzles yet. A teacher can press “Find mates” under Boards.", kind=self.title
        )

    def from_entry(self, entry: PackEntry, packs: PuzzlePacks) -> Puzzle:
        """The puzzle that an entry of a pack holds."""
        return Puzzle(
            kind=self.name,
            position=Position.parse(entry.position, packs.board),
            solutions=entry.solutions,
            level=entry.level,
            themes=entry.themes,
            needs_power=entry.needs_power,
        )

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        entry = packs.pack(self.name).get(str(question.position))
        if entry is None:
            entry = PackEntry.proved(self.name, question.position)
        return self.from_entry(entry, packs)

    def position_at(self, puzzle: Puzzle, stage: Stage) -> Position:
        """The position in which the learner is to move at this stage."""
        if not stage:
            return puzzle.position
        return Position.parse(stage["position"], puzzle.position.board)

    @abstractmethod
    def goal(self, position: Position, stage: Stage) -> Goal:
        """What is asked for at this stage."""

    @abstractmethod
    def first_hint(self, position: Position, move: Move) -> Feedback:
        """A hint at the idea of the best move, which does not name it."""

    @abstractmethod
    def grade_legal_move(self, puzzle: Puzzle, stage: Stage, graded: GradedMove) -> Grade:
        """Grade a legal move whose sum is right, by whether it meets the goal."""

    def best_move(self, puzzle: Puzzle, stage: Stage) -> Move:
        """The solution at this stage that has the easiest sum. Hints lead to it."""
        return _easiest_solution(puzzle.position, puzzle.solutions)

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        position = self.position_at(puzzle, stage)
        goal = self.goal(position, stage)
        return Prompt(question=goal.question, advice=goal.advice, drawing=Drawing.of(position), form="move")

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        position = self.position_at(puzzle, stage)
        try:
            move = read_move(position, answer.pick)
        except InputError as error:
            return unreadable(error.phrase)
        unusable = grade_unusable_sum(move, answer.sum)
        if unusable:
            return unusable
        graded = grade_move(position, move, answer.sum)
        if graded is None:
            return _grade_illegal_move(position, move, answer.sum)
        sum_grade = graded.grade
        if sum_grade.result is not Result.CORRECT:
            return sum_grade
        grade = replace(self.grade_legal_move(puzzle, stage, graded), evidence=sum_grade.evidence)
        if grade.result is Result.WRONG:
            message = _("Your sum is right, but the move is not. {why}", why=grade.feedback.message)
            # Beside a cross, the sum would look like the mistake.
            return grade.with_feedback(message=message, read_as=None)
        return grade.with_feedback(read_as=sum_grade.feedback.read_as)

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        position = self.position_at(puzzle, stage)
        move = self.best_move(puzzle, stage)
        pair = (move.ring, partners(position, move)[0])
        table_entry = entry_of(pair, move.target)
        which_pair = _("Look at the pair {pair}.", pair="+".join(pair))
        which_move = _("Move {ring} to {square}.", ring=move.ring, square=move.target)
        return [
            self.first_hint(position, move),
            Feedback("hint", which_pair, pair_lines(position, pair)),
            Feedback("hint", which_move, paths(position, pair, move.target)),
            replace(operation_hint(position, pair, move.target), row=(table_entry.low, table_entry.high)),
        ]

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        position = self.position_at(puzzle, stage)
        move = self.best_move(puzzle, stage)
        return [self.first_hint(position, move), narrate(position, move)]

    def entries(self, puzzle: Puzzle) -> list[TableEntry]:
        return [_table_entry_for(puzzle.position, self.best_move(puzzle, {}))]

    def difficulty(self, puzzle: Puzzle) -> float:
        crowd = 0.07 * len(puzzle.position.rings())
        themes = sum(_THEME_HARDNESS.get(theme, 0) for theme in puzzle.themes)
        arithmetic = 0.4 * hardness(self.entries(puzzle)[0])
        return self.base_difficulty + crowd + themes + arithmetic


def _grade_illegal_move(position: Position, move: Move, typed_sum: str) -> Grade:
    """Say why a move is not legal. Where it leaves a check unanswered, the landing is played out."""
    grade = refusal(position, move, typed_sum)
    if grade.verdict == SquareVerdict.NO_SUM:
        # The lines and the paths were right: only the reckoning failed.
        return replace(grade, arithmetic=True)
    if grade.verdict == SquareVerdict.UNDEFENDED:
        position_after = after(position, move)
        landing = narrate(position_after, landings(position_after)[0])
        return grade.with_feedback(drawing=landing.drawing, lines=(("", landing.message),), aside=True)
    return grade


def _suits(entry: PackEntry, board: Board, focus: Focus) -> bool:
    if entry.needs_power and not focus.powers:
        return False
    if focus.theme and focus.theme not in entry.themes:
        return False
    if entry.position in focus.avoid:
        return False
    return not focus.entries or _table_entry_needed(entry, board) in focus.entries


@lru_cache(maxsize=8192)
def _table_entry_needed(pack_entry: PackEntry, board: Board) -> TableEntry:
    """The entry of the table that a tactic's easiest solution needs.

    It is remembered, since a set about a few entries looks through a whole pack for each of its puzzles.
    """
    position = Position.parse(pack_entry.position, board)
    return _table_entry_for(position, _easiest_solution(position, pack_entry.solutions))


def _table_entry_for(position: Position, move: Move) -> TableEntry:
    """The entry of the table that a legal move needs with its easiest partner."""
    partner, _sum = justification(position, move)
    return entry_of((move.ring, partner), move.target)


def _easiest_solution(position: Position, solutions: Sequence[str]) -> Move:
    return easiest(position, [Move.parse(text) for text in solutions])


def easiest(position: Position, moves: list[Move]) -> Move:
    """The one of some legal moves whose sum is easiest to find."""
    return min(moves, key=lambda move: hardness(_table_entry_for(position, move)))


def turned(puzzle: Puzzle) -> Puzzle:
    """A tactic's half-turn twin, on a symmetric board."""
    board = puzzle.position.board

    def opposite(square: str) -> str:
        return board.names[99 - board.cell[square]]

    solutions = []
    for text in puzzle.solutions:
        move = Move.parse(text)
        solutions.append(str(Move(opposite(move.ring), opposite(move.target))))
    return replace(puzzle, position=half_turn(puzzle.position), solutions=tuple(sorted(solutions)))

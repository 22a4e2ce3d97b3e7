"""What the tactic kinds share: drawing from a pack, moving on the board, and playing out the reply."""

from abc import abstractmethod
from dataclasses import replace
from functools import lru_cache
from random import Random

from trainer.engine.board import Board
from trainer.engine.pairs import SquareVerdict, fact_of, justification, landings, partners
from trainer.engine.position import Move, Position, after, half_turn
from trainer.engine.table import TableEntry
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import paths
from trainer.puzzles.grading.move_step import GradedMove, grade_move, read_move, refusal
from trainer.puzzles.grading.narrate import narrate
from trainer.puzzles.grading.sum_step import hardness, operation_hint, rule_on
from trainer.puzzles.kind import Answer, Grade, Kind, NoPuzzle, NotMined, Prompt, Result, Stage, unreadable
from trainer.puzzles.making.mining import find_in_game
from trainer.puzzles.making.packs import Entry, PuzzlePacks
from trainer.puzzles.making.time_limit import tries
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

_GAMES_TO_TRY = 300
_THEME_HARDNESS = {"quiet-move": 0.7, "discovered-threat": 0.3, "counter-check": -0.3}


class Tactic(Kind):
    tactic = True
    moves_rings = True
    lesson = "check-and-mate"
    hints_before_the_sum = 3
    # Whether a puzzle is quick enough to find while a page waits.
    shallow = True
    base_difficulty: float

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        if pack := packs.pack(self.name):
            return self._from_pack(rng, packs, list(pack.values()), level, focus)
        if not self.shallow and packs.board.is_limited:
            message = _("“{kind}” puzzles with only some signs must be mined first. Allow every sign.", kind=self.title)
            raise NotMined(message)
        if not self.shallow:
            raise NotMined(
                _(
                    "This board has no “{kind}” puzzles yet. They are made with trainer mine --board FILE; "
                    "a teacher finds the steps under Boards.",
                    kind=self.title,
                )
            )
        for _game in tries(_GAMES_TO_TRY):
            entry = find_in_game(rng, packs.board, level, [self.name]).get(self.name)
            if entry and self._suits(entry, packs, focus):
                return self.from_entry(entry, packs)
        raise NoPuzzle(_("No puzzle fits these choices. Try another level, or fewer conditions."))

    def _from_pack(self, rng: Random, packs: PuzzlePacks, entries: list[Entry], level: int, focus: Focus) -> Puzzle:
        # A rare theme or fact may be missing at one level; the nearest level then stands in.
        for distance in range(5):
            near = [entry for entry in entries if abs(entry.level - level) == distance]
            while near:
                entry = near.pop(rng.randrange(len(near)))
                if self._suits(entry, packs, focus):
                    return self.from_entry(entry, packs)
        raise NoPuzzle(_("No puzzle fits these choices. Try another level, or fewer conditions."))

    def _suits(self, entry: Entry, packs: PuzzlePacks, focus: Focus) -> bool:
        if (entry.needs_power and not focus.powers) or (focus.theme and focus.theme not in entry.themes):
            return False
        if entry.position in focus.avoid:
            return False
        return not focus.facts or _fact_of_entry(entry, packs.board) in focus.facts

    def from_entry(self, entry: Entry, packs: PuzzlePacks) -> Puzzle:
        position = Position.parse(entry.position, packs.board)
        return Puzzle(self.name, position, entry.solutions, None, None, entry.level, entry.themes, entry.needs_power)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        position = question.position
        return self.from_entry(packs.pack(self.name).get(str(position)) or Entry.proved(self.name, position), packs)

    def position_at(self, puzzle: Puzzle, stage: Stage) -> Position:
        return Position.parse(stage["position"], puzzle.position.board) if stage else puzzle.position

    @abstractmethod
    def goal(self, position: Position, stage: Stage) -> tuple[Phrase, Phrase]:
        """The question and a line of advice."""

    @abstractmethod
    def idea(self, position: Position, move: Move) -> Feedback:
        """The first hint."""

    @abstractmethod
    def grade_legal_move(self, puzzle: Puzzle, stage: Stage, stated: GradedMove) -> Grade:
        """The grade of a legal move with a right sum."""

    def best_move(self, puzzle: Puzzle, stage: Stage) -> Move:
        return easiest(puzzle.position, [Move.parse(text) for text in puzzle.solutions])

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        position = self.position_at(puzzle, stage)
        return Prompt(*self.goal(position, stage), Drawing.of(position), "move")

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        position = self.position_at(puzzle, stage)
        try:
            move = read_move(position, answer.pick)
        except InputError as slip:
            return unreadable(slip.phrase)
        # A slip in the sum comes first and tells nothing of the move, or moves could be tried out for free.
        ruling = rule_on((move.ring, move.ring), move.target, answer.sum)
        if ruling.sum is None:
            return Grade(ruling.verdict, Result.FREE, Feedback("note", ruling.message, read_as=ruling.read_as))
        stated = grade_move(position, move, answer.sum)
        if stated is None:
            return self.illegal(position, move, answer.sum)
        if stated.grade.result is not Result.CORRECT:
            return stated.grade
        grade = self.grade_legal_move(puzzle, stage, stated)
        feedback = replace(grade.feedback, read_as=stated.grade.feedback.read_as)
        if grade.result is Result.WRONG:
            # Beside a cross, the sum would look like the mistake.
            message = _("Your sum is right, but the move is not. {why}", why=feedback.message)
            feedback = replace(feedback, message=message, read_as=None)
        return replace(grade, feedback=feedback, evidence=stated.grade.evidence)

    def illegal(self, position: Position, move: Move, typed_sum: str) -> Grade:
        """Why the move is not legal; where it leaves a check unanswered, the landing is played out."""
        grade = refusal(position, move, typed_sum)
        if grade.verdict == SquareVerdict.NO_SUM:
            # The lines and the paths were right: only the reckoning failed.
            return replace(grade, arithmetic=True)
        if grade.verdict != SquareVerdict.UNDEFENDED:
            return grade
        then = after(position, move)
        punishment = narrate(then, landings(then)[0])
        feedback = replace(grade.feedback, drawing=punishment.drawing, lines=(("", punishment.message),), aside=True)
        return replace(grade, feedback=feedback)

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        position, move = self.position_at(puzzle, stage), self.best_move(puzzle, stage)
        pair = move.ring, partners(position, move)[0]
        lines = Drawing.of(position, rings=pair, lines=pair)
        return [
            self.idea(position, move),
            Feedback("hint", _("Look at the pair {pair}.", pair="+".join(pair)), lines),
            Feedback(
                "hint",
                _("Move {ring} to {square}.", ring=move.ring, square=move.target),
                paths(position, pair, move.target),
            ),
            replace(
                operation_hint(position, pair, move.target),
                row=fact_of(pair, move.target)[:2],
            ),
        ]

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        position, move = self.position_at(puzzle, stage), self.best_move(puzzle, stage)
        return [self.idea(position, move), narrate(position, move)]

    def facts(self, puzzle: Puzzle) -> list[TableEntry]:
        return [_fact(puzzle.position, self.best_move(puzzle, {}))]

    def difficulty(self, puzzle: Puzzle) -> float:
        themes = sum(_THEME_HARDNESS.get(theme, 0) for theme in puzzle.themes)
        crowd = 0.07 * len(puzzle.position.rings())
        return self.base_difficulty + crowd + themes + 0.4 * hardness(self.facts(puzzle)[0])


@lru_cache(maxsize=8192)
def _fact_of_entry(entry: Entry, board: Board) -> TableEntry:
    """Remembered, since a set about a few facts looks through a whole pack for each of its puzzles."""
    position = Position.parse(entry.position, board)
    return _fact(position, easiest(position, [Move.parse(text) for text in entry.solutions]))


def _fact(position: Position, move: Move) -> TableEntry:
    return fact_of((move.ring, justification(position, move)[0]), move.target)


def easiest(position: Position, moves: list[Move]) -> Move:
    return min(moves, key=lambda move: hardness(_fact(position, move)))


def turned(puzzle: Puzzle) -> Puzzle:
    """A tactic's half-turn twin, on a symmetric board."""
    board = puzzle.position.board
    moves = (Move(*(board.names[99 - board.cell[square]] for square in Move.parse(text))) for text in puzzle.solutions)
    return replace(puzzle, position=half_turn(puzzle.position), solutions=tuple(sorted(map(str, moves))))

"""`why-not`: why can't this pair go there? Sometimes it can."""

from dataclasses import replace
from random import Random

from trainer.engine.board import digit
from trainer.engine.geometry import STAR, cells
from trainer.engine.movegen import HOME_ROOM
from trainer.engine.pairs import Pair, SquareVerdict, common_squares, fact_of, obstacles, only_by_another_sign, verdict
from trainer.engine.position import Position, Status
from trainer.engine.table import TableEntry
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import OVERLOOKED, needs_another_sign, reason, verdict_drawing, with_sum
from trainer.puzzles.grading.sum_step import hardness
from trainer.puzzles.kind import Answer, EntryEvidence, Grade, Kind, Prompt, Result, Stage, unreadable
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.making.scenes import pick_fact, scenes
from trainer.puzzles.powers import square_needs_power
from trainer.puzzles.puzzle import Focus, Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _

V = SquareVerdict
CHOICES = {
    V.NOT_COMMON: _("It is not a common square"),
    V.OCCUPIED: _("The square is taken"),
    V.BLOCKED: _("A ring blocks a path"),
    V.NO_SUM: _("No sum ends in its digit"),
    V.HOME_ROW: _("The home row is too full"),
    V.UNDEFENDED: _("It does not answer the check"),
    V.LEGAL: _("It can! The move is legal"),
}
_NOT_SO = {
    V.NOT_COMMON: _("Follow the lines: both rings are on a line with it."),
    V.OCCUPIED: _("Look again: no ring stands on that square."),
    V.BLOCKED: _("No third ring is in the way. The two of a pair never block each other."),
    V.NO_SUM: _("There is a sum for this digit. Remember that a ring also stands for bigger numbers."),
    V.HOME_ROW: _("That rule is only for going back to a crowded home row."),
    V.UNDEFENDED: _("No check is left unanswered here."),
    V.LEGAL: _("Something does stop it. Check the lines, the square, the paths and the sum."),
}
# The level from which each answer comes up, and how much it adds to the difficulty.
_FROM_LEVEL = {V.NOT_COMMON: 1, V.NO_SUM: 1, V.LEGAL: 1, V.OCCUPIED: 2, V.BLOCKED: 2, V.HOME_ROW: 4, V.UNDEFENDED: 4}
_HARDNESS = {V.OCCUPIED: -1.2, V.NOT_COMMON: 0, V.BLOCKED: 0, V.LEGAL: 0.3, V.NO_SUM: 1, V.HOME_ROW: 1, V.UNDEFENDED: 2}


def _near_misses(position: Position, pair: Pair) -> list[str]:
    """Squares that just one of the pair sees."""
    board = position.board
    seen_by_one = STAR[board.cell[pair[0]]] ^ STAR[board.cell[pair[1]]]
    return [board.names[cell] for cell in sorted(cells(seen_by_one))]


class WhyNot(Kind):
    how = _("A move needs an empty square that both rings see, two free paths, and a sum.")
    name = "why-not"
    title = _("Why not?")
    lesson = "blockers"
    drills_facts = True

    def generate(self, rng: Random, packs: PuzzlePacks, level: int, focus: Focus) -> Puzzle:
        fact = pick_fact(rng, packs.board, focus.facts) if focus.facts else None
        wanted = rng.choice([v for v, start in _FROM_LEVEL.items() if start <= level and not (fact and v is V.NO_SUM)])
        if fact and (wanted not in (V.BLOCKED, V.NOT_COMMON) or fact.low == fact.high):
            wanted = V.LEGAL
        # With the home row as the theme, half of the rings may return and half may not.
        going_home = wanted is V.HOME_ROW
        if focus.theme == V.HOME_ROW:
            going_home, wanted = True, rng.choice((V.HOME_ROW, V.LEGAL))
        at_home = (HOME_ROOM + (wanted is V.HOME_ROW)) * going_home
        powers = bool(fact) or (focus.powers and level > 2)
        status = Status.CHECK if wanted is V.UNDEFENDED else Status.PLAY
        # One true reason only, so that the question has one answer.
        reasons = [] if wanted is V.LEGAL else [wanted]

        def suits(position: Position, pair: Pair, square: str) -> bool:
            # The cheap tests come first; `obstacles` has the last word.
            if (position.ring_on(square) is not None) != (wanted is V.OCCUPIED) or square in pair:
                return False
            if going_home and square[0] != position.turn.home_row:
                return False
            found = fact_of(pair, square)
            if (found.simplest is None) != (wanted is V.NO_SUM) or fact not in (None, found):
                return False
            return obstacles(position, pair, square) == reasons and (
                powers or not square_needs_power(position, pair, square)
            )

        def squares(position: Position, pair: Pair) -> list[str]:
            found = (_near_misses if wanted is V.NOT_COMMON else common_squares)(position, pair)
            return rng.sample(found, len(found))

        position, pair, square = next(
            (position, pair, square)
            for position, pair in scenes(rng, packs.board, level, fact, status, at_home)
            for square in squares(position, pair)
            if suits(position, pair, square)
        )
        return self.solve(Puzzle(self.name, position, (), pair, square, level), packs)

    def solve(self, question: Puzzle, packs: PuzzlePacks) -> Puzzle:
        question.check_playable()
        pair, square = question.rings, question.square
        if square in pair:
            raise InputError(reason(question.position, pair, square, V.NOT_COMMON))
        found = verdict(question.position, pair, square)
        return replace(
            question, solutions=(found.value,), needs_power=square_needs_power(question.position, pair, square)
        )

    def ask(self, puzzle: Puzzle, stage: Stage) -> Prompt:
        # The choices follow the level and what is in plain sight, never the answer, so they tell nothing.
        position = puzzle.position
        late_rule = puzzle.square[0] == position.turn.home_row or position.status is not Status.PLAY
        level = max(puzzle.level, _FROM_LEVEL[V.HOME_ROW if late_rule else V.BLOCKED])
        return Prompt(
            _("Why can't {pair} go to {square}?", pair="+".join(puzzle.rings), square=puzzle.square),
            _("Careful: sometimes it can."),
            Drawing.of(puzzle.position, rings=puzzle.rings, marks={puzzle.square: "target"}),
            "choice",
            choices=tuple((found.value, text) for found, text in CHOICES.items() if _FROM_LEVEL[found] <= level),
        )

    def _true_reasons(self, puzzle: Puzzle) -> list[SquareVerdict]:
        return obstacles(puzzle.position, puzzle.rings, puzzle.square) or [V.LEGAL]

    def _explained(self, puzzle: Puzzle, found: SquareVerdict) -> tuple[Phrase, Drawing]:
        position, pair, square = puzzle.position, puzzle.rings, puzzle.square
        message = with_sum(position, pair, square) if found is V.LEGAL else reason(position, pair, square, found)
        return message, verdict_drawing(position, pair, square)

    def grade(self, puzzle: Puzzle, stage: Stage, answer: Answer) -> Grade:
        if answer.pick not in CHOICES:
            return unreadable(_("Choose one of the answers."))
        chosen, true = V(answer.pick), self._true_reasons(puzzle)
        fact = fact_of(puzzle.rings, puzzle.square)
        if chosen in true:
            known = EntryEvidence(fact, known=True) if chosen is V.LEGAL else None
            feedback = Feedback("right", *self._explained(puzzle, chosen))
            return Grade("correct", Result.CORRECT, feedback, finished=True, evidence=known)
        if chosen is V.LEGAL and only_by_another_sign(puzzle.position, puzzle.rings, puzzle.square):
            return needs_another_sign(puzzle.position)
        denied = EntryEvidence(fact, known=False) if chosen is V.NO_SUM else None
        feedback = Feedback("wrong", _NOT_SO[chosen])
        return Grade("wrong-reason", Result.WRONG, feedback, evidence=denied, slip=OVERLOOKED.get(true[0]))

    def hints(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        pair = puzzle.rings
        lines = Drawing.of(puzzle.position, rings=pair, lines=pair, marks={puzzle.square: "target"})
        checklist = _("Is the square empty? Are both paths free? Is there a sum?")
        row = digit(pair[0]), digit(pair[1])
        return [
            Feedback("hint", _("Here are the lines of both rings. Look where they meet."), lines),
            Feedback("hint", checklist, lines),
            Feedback("hint", _("These are all the digits that the pair can make."), lines, row=row),
        ]

    def worked(self, puzzle: Puzzle, stage: Stage) -> list[Feedback]:
        return [self.hints(puzzle, stage)[0], Feedback("note", *self._explained(puzzle, V(puzzle.solutions[0])))]

    def facts(self, puzzle: Puzzle) -> list[TableEntry]:
        return [fact_of(puzzle.rings, puzzle.square)] if puzzle.solutions[0] == V.LEGAL else []

    def difficulty(self, puzzle: Puzzle) -> float:
        arithmetic = 0.6 * sum(map(hardness, self.facts(puzzle)))
        return -2.0 + _HARDNESS[V(puzzle.solutions[0])] + arithmetic + 0.04 * len(puzzle.position.rings())

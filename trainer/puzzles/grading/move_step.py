"""Checking a stated move and its sum against the rules, for tactics, games and records alike."""

from dataclasses import dataclass

from trainer.engine.board import digit
from trainer.engine.pairs import SquareVerdict, on_a_line, only_by_another_sign, partner_verdicts, partners
from trainer.engine.position import PASS, Move, Position
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import OVERLOOKED, needs_another_sign, reason, verdict_drawing
from trainer.puzzles.grading.sum_step import grade_sum
from trainer.puzzles.kind import Grade, Result
from trainer.sums.judge import SumVerdict
from trainer.sums.reading import read_sum
from trainer.text.errors import InputError
from trainer.text.translation import _


@dataclass(frozen=True)
class GradedMove:
    """A legal move, the partner that its sum fits best, and the grade of that sum."""

    move: Move
    partner: str
    grade: Grade


def read_move(position: Position, typed: str) -> Move:
    """A typed move of one of the mover's own rings. Anything else is a slip of the fingers."""
    move = Move.parse(typed)
    if move == PASS:
        raise InputError(_("You can pass only when you have no move."))
    if position.ring_on(move.ring) is not position.turn:
        raise InputError(_("{side} has no ring on {square}.", side=position.turn.label, square=move.ring))
    if move.ring == move.target:
        raise InputError(_("Choose a ring and then a square, or type them, like f2-b9."))
    return move


def grade_move(position: Position, move: Move, typed_sum: str) -> GradedMove | None:
    """The move with its sum judged against every ring that could partner it, or None if the move is not legal."""
    return best_fit(position, move, partners(position, move), typed_sum)


def best_fit(position: Position, move: Move, candidates: list[str], typed_sum: str) -> GradedMove | None:
    order, used = list(SumVerdict), _digits_used(typed_sum)
    tries = [
        GradedMove(move, partner, grade_sum(position, (move.ring, partner), move.target, typed_sum))
        for partner in candidates
    ]

    def fit(one: GradedMove) -> tuple[int, bool]:
        # A false sum is false with every partner, but it counts against the fact that the player tried.
        return order.index(SumVerdict(one.grade.verdict)), sorted((digit(move.ring), digit(one.partner))) == used

    return max(tries, key=fit, default=None)


def refusal(position: Position, move: Move, typed_sum: str) -> Grade:
    """Why a move is not legal, told for the partner that the player most likely had in mind."""
    verdicts = partner_verdicts(position, move)
    lined_up = [ring for ring, found in verdicts.items() if found is not SquareVerdict.NOT_COMMON]
    if not lined_up:
        message = _("No other ring of yours is on a line with {square}, so there is no partner.", square=move.target)
        if not on_a_line(position, move.ring, move.target):
            message = reason(position, (move.ring, move.ring), move.target, SquareVerdict.NOT_COMMON)
        drawing = Drawing.of(position, rings=(move.ring,), lines=(move.target,), marks={move.target: "wrong"})
        slip = OVERLOOKED[SquareVerdict.NOT_COMMON]
        return Grade(SquareVerdict.NOT_COMMON, Result.WRONG, Feedback("wrong", message, drawing), slip=slip)
    if any(only_by_another_sign(position, (move.ring, ring), move.target, move.ring) for ring in lined_up):
        return needs_another_sign(position)
    used = _digits_used(typed_sum)
    order = list(SquareVerdict)

    def likelihood(ring: str) -> tuple[bool, bool, int]:
        meant = sorted((digit(ring), digit(move.ring))) == used
        return verdicts[ring] is SquareVerdict.UNDEFENDED, meant, order.index(verdicts[ring])

    partner = max(lined_up, key=likelihood)
    pair, found = (move.ring, partner), verdicts[partner]
    feedback = Feedback(
        "wrong",
        reason(position, pair, move.target, found, move.ring),
        verdict_drawing(position, pair, move.target, move.ring),
    )
    return Grade(found, Result.WRONG, feedback, slip=OVERLOOKED.get(found))


def _digits_used(typed_sum: str) -> list[int]:
    try:
        stated = read_sum(typed_sum)
    except InputError:
        return []
    return sorted((stated.left % 10, stated.right % 10))


def move_drawing(then: Position, move: Move, partner: str) -> Drawing:
    """The position after a move, with both paths that made it legal."""
    if move == PASS:
        return Drawing.of(then)
    return Drawing.of(then, paths=((partner, move.target, "free"), (move.ring, move.target, "move")))

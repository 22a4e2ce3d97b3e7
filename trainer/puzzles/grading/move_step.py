"""Checking a player's move and its sum against the rules, for tactics, games and records alike."""

from dataclasses import dataclass

from trainer.engine.board import digit
from trainer.engine.pairs import SquareVerdict, on_a_line, only_by_another_sign, partner_verdicts, partners
from trainer.engine.position import PASS, Move, Position
from trainer.puzzles.feedback import Drawing, Feedback, PathStyle
from trainer.puzzles.grading.explain import OVERLOOKED, needs_another_sign, reason, verdict_drawing
from trainer.puzzles.grading.sum_step import grade_sum, rule_on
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
    """Read a typed move of one of the mover's own rings. Anything else raises `InputError`."""
    move = Move.parse(typed)
    if move == PASS:
        raise InputError(_("You can pass only when you have no move."))
    if position.ring_on(move.ring) is not position.turn:
        raise InputError(_("{side} has no ring on {square}.", side=position.turn.label, square=move.ring))
    if move.ring == move.target:
        raise InputError(_("Choose a ring and then a square, or type them, like f2-b9."))
    return move


def grade_unusable_sum(move: Move, typed_sum: str) -> Grade | None:
    """The free grade of a text that cannot be judged as a sum, or None if it can be.

    It is given before the move is looked at and tells nothing of it, or moves could be tried out for free.
    """
    ruling = rule_on((move.ring, move.ring), move.target, typed_sum)
    if ruling.sum is not None:
        return None
    return Grade(ruling.verdict, Result.FREE, Feedback("note", ruling.message, read_as=ruling.read_as))


def grade_move(position: Position, move: Move, typed_sum: str) -> GradedMove | None:
    """Judge a move's sum against every ring that could partner it. Returns None if the move is not legal."""
    return best_fit(position, move, partners(position, move), typed_sum)


def best_fit(position: Position, move: Move, candidates: list[str], typed_sum: str) -> GradedMove | None:
    """Judge a move's sum with the partner, among `candidates`, that it fits best. Returns None if there are none."""
    digits_used = _digits_used(typed_sum)
    graded_moves = []
    for partner in candidates:
        grade = grade_sum(position, (move.ring, partner), move.target, typed_sum)
        graded_moves.append(GradedMove(move=move, partner=partner, grade=grade))

    def fit(graded: GradedMove) -> tuple[int, bool]:
        closeness = list(SumVerdict).index(SumVerdict(graded.grade.verdict))
        # A false sum is false with every partner, but it counts against the entry that the player tried.
        was_meant = _digits_under(move.ring, graded.partner) == digits_used
        return closeness, was_meant

    return max(graded_moves, key=fit, default=None)


def refusal(position: Position, move: Move, typed_sum: str) -> Grade:
    """Say why a move is not legal, for the partner that the player most likely had in mind."""
    verdicts = partner_verdicts(position, move)
    lined_up = [ring for ring, verdict in verdicts.items() if verdict is not SquareVerdict.NOT_COMMON]
    if not lined_up:
        return _no_partner(position, move)
    if any(only_by_another_sign(position, (move.ring, ring), move.target, move.ring) for ring in lined_up):
        return needs_another_sign(position)
    digits_used = _digits_used(typed_sum)

    def likelihood(ring: str) -> tuple[bool, bool, int]:
        only_the_check_forbids = verdicts[ring] is SquareVerdict.UNDEFENDED
        was_meant = _digits_under(move.ring, ring) == digits_used
        closeness = list(SquareVerdict).index(verdicts[ring])
        return only_the_check_forbids, was_meant, closeness

    partner = max(lined_up, key=likelihood)
    pair = (move.ring, partner)
    verdict = verdicts[partner]
    message = reason(position, pair, move.target, verdict, move.ring)
    drawing = verdict_drawing(position, pair, move.target, move.ring)
    return Grade(verdict, Result.WRONG, Feedback("wrong", message, drawing), slip=OVERLOOKED.get(verdict))


def _no_partner(position: Position, move: Move) -> Grade:
    """The grade of a move to a square that the ring shares with no other of its side."""
    verdict = SquareVerdict.NOT_COMMON
    if on_a_line(position, move.ring, move.target):
        message = _("No other ring of yours is on a line with {square}, so there is no partner.", square=move.target)
    else:
        message = reason(position, (move.ring, move.ring), move.target, verdict)
    drawing = Drawing.of(position, rings=(move.ring,), lines=(move.target,), marks={move.target: "wrong"})
    return Grade(verdict, Result.WRONG, Feedback("wrong", message, drawing), slip=OVERLOOKED[verdict])


def _digits_under(ring: str, partner: str) -> list[int]:
    return sorted((digit(ring), digit(partner)))


def _digits_used(typed_sum: str) -> list[int]:
    """The last digits of a sum's two numbers, smaller first, or none if it cannot be read."""
    try:
        sum_read = read_sum(typed_sum)
    except InputError:
        return []
    return sorted((sum_read.left % 10, sum_read.right % 10))


def move_drawing(position_after: Position, move: Move, partner: str) -> Drawing:
    """Draw the position after a move, with both paths that made it legal. A pass has none."""
    if move == PASS:
        return Drawing.of(position_after)
    partners_path = (partner, move.target, "free")
    movers_path = (move.ring, move.target, "move")
    return Drawing.of(position_after, paths=(partners_path, movers_path))


def arrow_drawing(position: Position, move: Move, style: PathStyle = "move") -> Drawing:
    """Draw a position with one arrow, for a move."""
    return Drawing.of(position, paths=((move.ring, move.target, style),))

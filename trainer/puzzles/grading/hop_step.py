"""Grading one hop. These words are for beginners too, so they name no squares."""

from trainer.engine.board import digit
from trainer.engine.hops import hop_obstacles, hop_partners
from trainer.engine.pairs import SquareVerdict, fact_of
from trainer.engine.position import Move, Position
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import OVERLOOKED, needs_another_sign, paths
from trainer.puzzles.grading.move_step import GradedMove, best_fit
from trainer.puzzles.kind import Grade, Result
from trainer.text.translation import _

_WHY_NOT = {
    SquareVerdict.NOT_COMMON: _("Two of your rings must see that square. Follow their lines."),
    SquareVerdict.OCCUPIED: _("A ring is already there. Pick an empty square."),
    SquareVerdict.BLOCKED: _("A ring is in the way. Both paths must be free."),
}


def grade_hop(position: Position, move: Move, typed_sum: str) -> GradedMove | Grade:
    """The hop with its sum judged, or else why there is no such hop."""
    return best_fit(position, move, hop_partners(position, move), typed_sum) or _refusal(position, move)


def _refusal(position: Position, move: Move) -> Grade:
    others = [ring for ring in position.rings(position.turn) if ring != move.ring]
    verdicts = {ring: hop_obstacles(position, (move.ring, ring), move.target)[0] for ring in others}
    # The partner that came nearest.
    partner = max(others, key=lambda ring: list(SquareVerdict).index(verdicts[ring]))
    pair, found = (move.ring, partner), verdicts[partner]
    drawing = paths(position, pair, move.target, "wrong")
    if found is SquareVerdict.NOT_COMMON:
        drawing = drawing.plus(Drawing.of(position, lines=pair))
    if found is not SquareVerdict.NO_SUM:
        return Grade(found, Result.WRONG, Feedback("wrong", _WHY_NOT[found], drawing), slip=OVERLOOKED.get(found))
    if fact_of(pair, move.target).simplest:
        return needs_another_sign(position, drawing)
    message = _("No sum of {a} and {b} ends in {digit}.", a=digit(pair[0]), b=digit(pair[1]), digit=digit(move.target))
    return Grade(found, Result.WRONG, Feedback("wrong", message, drawing), slip=OVERLOOKED[found])

"""Grading one hop. These words are for beginners too, so they name no squares."""

from trainer.engine.board import digit
from trainer.engine.hops import hop_obstacles, hop_partners
from trainer.engine.pairs import SquareVerdict, entry_of
from trainer.engine.position import Move, Position
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import OVERLOOKED, needs_another_sign, paths
from trainer.puzzles.grading.move_step import best_fit
from trainer.puzzles.kind import Grade, Result
from trainer.text.translation import _

_WHY_NOT = {
    SquareVerdict.NOT_COMMON: _("Two of your rings must see that square. Follow their lines."),
    SquareVerdict.OCCUPIED: _("A ring is already there. Pick an empty square."),
    SquareVerdict.BLOCKED: _("A ring is in the way. Both paths must be free."),
}


def grade_hop(position: Position, move: Move, typed_sum: str) -> Grade:
    """Grade the sum of a hop, or else say why there is no such hop."""
    graded = best_fit(position, move, hop_partners(position, move), typed_sum)
    if graded is None:
        return _refusal(position, move)
    return graded.grade


def _refusal(position: Position, move: Move) -> Grade:
    """Say why there is no such hop, for the partner that came nearest to allowing it."""
    others = [ring for ring in position.rings(position.turn) if ring != move.ring]
    obstacles = {ring: hop_obstacles(position, (move.ring, ring), move.target)[0] for ring in others}
    partner = max(others, key=lambda ring: list(SquareVerdict).index(obstacles[ring]))
    pair = (move.ring, partner)
    obstacle = obstacles[partner]
    drawing = paths(position, pair, move.target, "wrong")
    if obstacle is SquareVerdict.NOT_COMMON:
        drawing = drawing.plus(Drawing.of(position, lines=pair))
    if obstacle is not SquareVerdict.NO_SUM:
        message = _WHY_NOT[obstacle]
    elif entry_of(pair, move.target).simplest:
        return needs_another_sign(position, drawing)
    else:
        message = _(
            "No sum of {a} and {b} ends in {digit}.", a=digit(move.ring), b=digit(partner), digit=digit(move.target)
        )
    return Grade(obstacle, Result.WRONG, Feedback("wrong", message, drawing), slip=OVERLOOKED.get(obstacle))

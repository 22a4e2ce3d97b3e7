"""Telling and drawing a move that the trainer itself plays."""

from trainer.engine.pairs import justification, lands
from trainer.engine.position import PASS, Move, Position, Status, after
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import threat_drawing
from trainer.puzzles.grading.move_step import move_drawing
from trainer.text.translation import Phrase, _


def narrate(position: Position, move: Move, partner: str | None = None, shown_sum: Phrase | None = None) -> Feedback:
    """Describe a legal move and what it brings about. Unless both are given, the partner and sum are the simplest."""
    position_after = after(position, move)
    side = position.turn.label
    if move == PASS:
        return Feedback("note", _("{side} has no move and passes.", side=side), Drawing.of(position_after))
    if partner is None or shown_sum is None:
        partner, simplest = justification(position, move)
        shown_sum = simplest.shown()
    message = _(
        "{side} plays {move} with partner {partner}: {sum}.", side=side, move=str(move), partner=partner, sum=shown_sum
    )
    drawing = move_drawing(position_after, move, partner)
    if lands(position, move):
        message = _("{told} That is a landing.", told=message)
    elif position_after.status is Status.MATE:
        message = _("{told} Mate!", told=message)
        drawing = drawing.plus(threat_drawing(position_after, position.turn))
    elif position_after.status is Status.CHECK:
        message = _("{told} Check!", told=message)
    return Feedback("note", message, drawing)

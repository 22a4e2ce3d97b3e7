"""Telling and drawing a move that the trainer itself plays."""

from trainer.engine.pairs import justification, lands
from trainer.engine.position import PASS, Move, Position, Status, after
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.grading.explain import threat_drawing
from trainer.puzzles.grading.move_step import move_drawing
from trainer.text.translation import Phrase, _


def narrate(position: Position, move: Move, partner: str | None = None, stated: Phrase | None = None) -> Feedback:
    """A legal move with its partner and sum (the simplest, unless given), and what it brings about."""
    then, side = after(position, move), position.turn.label
    if move == PASS:
        return Feedback("note", _("{side} has no move and passes.", side=side), move_drawing(then, move, ""))
    if partner is None or stated is None:
        partner, simplest = justification(position, move)
        stated = simplest.shown()
    told = _(
        "{side} plays {move} with partner {partner}: {sum}.", side=side, move=str(move), partner=partner, sum=stated
    )
    drawing = move_drawing(then, move, partner)
    if lands(position, move):
        told = _("{told} That is a landing.", told=told)
    elif then.status is Status.MATE:
        told, drawing = _("{told} Mate!", told=told), drawing.plus(threat_drawing(then, position.turn))
    elif then.status is Status.CHECK:
        told = _("{told} Check!", told=told)
    return Feedback("note", told, drawing)

"""What to say of a legal move that misses a tactic's goal: no more than the solver has proved."""

from contextlib import suppress

from trainer.engine.pairs import landings
from trainer.engine.position import Move, Position, after
from trainer.engine.search import Search, Unproved, choices
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.grading.move_step import arrow_drawing
from trainer.puzzles.grading.narrate import narrate
from trainer.puzzles.kind import Grade, Result
from trainer.text.translation import Phrase, _

# About a quarter of a second of search. Counted in nodes, so that a busy server gives the same verdict as an idle one.
NODES = 1500
_DEEPEST = 4


def near_miss(position: Position, move: Move, n: int, spoilt: Phrase) -> Grade:
    """Grade a move that is known not to win in `n` (or, with n = 0, not to land).

    `spoilt` says what is out of reach after the defence that is played out.
    """
    position_after = after(position, move)
    defence = _defence(position_after, n)
    if defence is None:
        feedback = Feedback("note", _("That wins too; find the faster way."), arrow_drawing(position, move, "better"))
        return Grade("slower", Result.FREE, feedback)
    reply = narrate(position_after, defence)
    drawing = arrow_drawing(after(position_after, defence), move).plus(reply.drawing)
    message = spoilt
    if landings(position_after):
        message = _("That lets {side} land.", side=position_after.turn.label)
    feedback = Feedback("wrong", message, drawing, lines=(("", reply.message),), aside=True)
    return Grade("spoilt", Result.WRONG, feedback)


def _defence(position: Position, n: int) -> Move | None:
    """The reply that holds out for as long as a short search can see, or None if every reply is proved to lose."""
    if position.winner:
        return None
    search = Search(position.board, nodes=NODES)
    defence = None
    with suppress(Unproved):
        for moves_left in range(max(n - 1, 1), _DEEPEST):
            defence = search.an_escape(position, moves_left)
            if defence is None:
                return None
    if defence is not None:
        return defence
    # The goal itself is never in doubt, so a defence exists and is looked for to the end.
    return Search(position.board).an_escape(position, max(n - 1, 0)) or choices(position)[0]

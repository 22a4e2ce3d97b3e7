"""What to say of a legal move that misses a tactic's goal: no more than the solver has proved."""

from contextlib import suppress

from trainer.engine.pairs import landings
from trainer.engine.position import Move, Position, after
from trainer.engine.search import Search, Unproved, choices
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.narrate import narrate
from trainer.puzzles.kind import Grade, Result
from trainer.text.translation import Phrase, _

# About a quarter of a second of search. Counted in nodes, so that a busy server gives the same verdict as an idle one.
NODES = 1500
_DEEPEST = 4


def near_miss(position: Position, move: Move, n: int, spoilt: Phrase) -> Grade:
    """The grade of a move that is known not to win in `n` (or, with n = 0, not to land).

    `spoilt` says what is out of reach after the defence that is played out.
    """
    then = after(position, move)
    if then.winner:
        return _slower(position, move)
    search, defence = Search(position.board, nodes=NODES), None
    with suppress(Unproved):
        for left in range(max(n - 1, 1), _DEEPEST):
            holds = search.an_escape(then, left)
            if holds is None:
                return _slower(position, move)
            defence = holds
    if defence is None:
        # The goal itself is never in doubt, so a defence exists and is looked for to the end.
        defence = Search(position.board).an_escape(then, max(n - 1, 0)) or choices(then)[0]
    reply = narrate(then, defence)
    drawing = Drawing.of(after(then, defence), paths=((*move, "move"),)).plus(reply.drawing or Drawing.of(then))
    message = _("That lets {side} land.", side=then.turn.label) if landings(then) else spoilt
    return Grade("spoilt", Result.WRONG, Feedback("wrong", message, drawing, lines=(("", reply.message),), aside=True))


def _slower(position: Position, move: Move) -> Grade:
    drawing = Drawing.of(position, paths=((*move, "better"),))
    return Grade("slower", Result.FREE, Feedback("note", _("That wins too; find the faster way."), drawing))

"""The coach at a guided game: judging a try, announcements, warnings and hints."""

from dataclasses import dataclass, replace
from enum import StrEnum

from trainer.engine.pairs import gives_check, lands, partners, sum_for
from trainer.engine.position import Move, Position, Status, after
from trainer.engine.search import Search
from trainer.games.game import Turn
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.grading.explain import paths, threat_drawing
from trainer.puzzles.grading.move_step import grade_move, read_move, refusal
from trainer.puzzles.grading.narrate import narrate
from trainer.puzzles.grading.sum_step import operation_hint
from trainer.puzzles.kind import Answer, Grade, Result, unreadable
from trainer.sums.judge import SumVerdict
from trainer.text.errors import InputError
from trainer.text.translation import _


class Guidance(StrEnum):
    """How much help a player has asked for."""

    SQUARES = "squares"
    HINTS = "hints"
    NONE = "none"


GUIDANCE_NAMES = {
    Guidance.SQUARES: _("Show me where I can go"),
    Guidance.HINTS: _("Hints when I ask"),
    Guidance.NONE: _("No help"),
}
HINT_STEPS = 5
# The steps that are about the move, and not its sum.
MOVE_HINTS = 3


@dataclass(frozen=True)
class Try:
    """What came of a move that a player sent: its grade, and the turn if it stands."""

    grade: Grade
    turn: Turn | None = None


def try_move(position: Position, answer: Answer) -> Try:
    """Judge a typed move and its sum. A move that is not legal is explained, and is not counted as a mistake."""
    try:
        move = read_move(position, answer.pick)
    except InputError as slip:
        return Try(unreadable(slip.phrase))
    graded = grade_move(position, move, answer.sum)
    if graded is None:
        grade = refusal(position, move, answer.sum)
        note = replace(grade.feedback, tone="note")
        return Try(replace(grade, result=Result.FREE, feedback=note))
    grade = graded.grade
    if grade.verdict == SumVerdict.WRONG_DIGITS:
        rings = ", ".join(sorted(partners(position, move)))
        line = _("Only these rings can partner this move: {rings}.", rings=rings)
        feedback = replace(grade.feedback, lines=(("", line),))
        return Try(replace(grade, feedback=feedback))
    if grade.result is not Result.CORRECT:
        return Try(grade)
    return Try(grade, Turn.stated(move, graded.partner, answer.sum))


def why_not_legal(position: Position, move: Move) -> Feedback:
    """Explain what stands in the way of a move that has been picked but not yet sent."""
    return replace(refusal(position, move, "").feedback, tone="note")


def on_announcement(position: Position, move: Move, announced: bool) -> Feedback | None:
    """What to say, if anything, about a player's call of check. The move stands either way."""
    if lands(position, move):
        return None
    # The reply may be on the board by the time this is read, so it names the move.
    which_move = {"side": position.turn.label, "move": str(move)}
    is_check = gives_check(position, move)
    if is_check and announced:
        return Feedback("right", _("Well spotted: {side}'s {move} was check.", **which_move))
    if is_check:
        return Feedback("note", _("{side}'s {move} gave check. Next time you must announce it.", **which_move))
    if announced:
        return Feedback("note", _("{side}'s {move} was not check: it threatens no landing.", **which_move))
    return None


def warning(position: Position, move: Move) -> Feedback | None:
    """A warning if the move loses at once and another does not."""
    next_position = after(position, move)
    if next_position.winner:
        return None
    search = Search(position.board)
    punishment = search.a_win(next_position, 1)
    if punishment is None or search.an_escape(position, 1) is None:
        return None
    reply = narrate(next_position, punishment)
    drawing = Drawing.of(after(next_position, punishment), paths=((*move, "move"),))
    if reply.drawing:
        drawing = drawing.plus(reply.drawing)
    message = _("Careful! {move} loses at once. Look what could follow:", move=str(move))
    return Feedback("hint", message, drawing=drawing, lines=(("", reply.message),), aside=True)


def hints(position: Position, move: Move) -> list[Feedback]:
    """Steps towards a move: the idea, the pair, the square, the operation, the sum."""
    partner = partners(position, move)[0]
    pair = (move.ring, partner)
    pairs_lines = Drawing.of(position, rings=pair, lines=pair)
    both_paths = paths(position, pair, move.target)
    right_sum = sum_for(pair, move.target, position.board.signs)
    return [
        _idea(position, move),
        Feedback("hint", _("Look at the pair {pair}.", pair="+".join(pair)), pairs_lines),
        Feedback("hint", _("Move {ring} to {square}.", ring=move.ring, square=move.target), both_paths),
        operation_hint(position, pair, move.target),
        Feedback("hint", _("One sum is {sum}.", sum=right_sum.shown()), both_paths),
    ]


def _idea(position: Position, move: Move) -> Feedback:
    if lands(position, move):
        return Feedback("hint", _("You can land now."))
    if position.status is Status.CHECK:
        drawing = threat_drawing(position, position.turn.other)
        return Feedback("hint", _("You are in check. Block a path, or take the square."), drawing)
    if after(position, move).status is Status.MATE:
        return Feedback("hint", _("You can give mate."))
    if gives_check(position, move):
        return Feedback("hint", _("Give check: aim two rings at an empty square of the far row."))
    advice = _("Nobody is in check, so get ready. Your ring on {ring} has a good move.", ring=move.ring)
    return Feedback("hint", advice, Drawing.of(position, rings=(move.ring,), lines=(move.ring,)))

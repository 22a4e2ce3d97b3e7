"""Grading a set of picked squares: those found, those missed and those wrongly chosen, each with its reason."""

from collections.abc import Callable

from trainer.engine.board import read_squares
from trainer.engine.geometry import BIT, LINE
from trainer.puzzles.feedback import Drawing, Feedback, Mark
from trainer.puzzles.kind import Grade, Result
from trainer.puzzles.puzzle import Puzzle
from trainer.sums.slips import Slip
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.text.typed import plain

_NONE = ("none", "no", "nothing", "no moves", "нет", "нет ходов", "ходов нет", "никуда", "ни одного")


def read_picks(typed: str) -> set[str]:
    """The squares picked. An empty field is a slip, not the answer "none"."""
    if plain(typed).strip(" .!").lower() in _NONE:
        return set()
    if squares := read_squares(typed):
        return set(squares)
    raise InputError(_("Pick squares on the board, or type them."))


def grade_picks(puzzle: Puzzle, picked: set[str], why: Callable[[str], tuple[Phrase, Slip | None]]) -> Grade:
    """`why` explains a square, and names the slip of choosing it wrongly."""
    wanted = set(puzzle.solutions)
    groups: dict[Mark, set[str]] = {"wrong": picked - wanted, "missed": wanted - picked, "found": picked & wanted}
    marks = {square: mark for mark, squares in groups.items() for square in sorted(squares)}
    lines = tuple((mark, why(square)[0]) for square, mark in marks.items())
    drawing = Drawing.of(puzzle.position, rings=puzzle.pair, marks=marks)
    if picked == wanted:
        message = _("You found them all.") if wanted else _("Right: this pair has no legal move.")
        return Grade("correct", Result.CORRECT, Feedback("right", message, drawing, lines=lines))
    slips = [why(square)[1] for square in sorted(groups["wrong"])] + [_missing(puzzle, s) for s in groups["missed"]]
    message = _("You found {found} of {total}.", found=len(groups["found"]), total=len(wanted))
    if not groups["missed"]:
        message = _("You picked too many.") if wanted else _("This pair has no legal move.")
    slip = min(filter(None, slips), key=list(Slip).index, default=None)
    return Grade("wrong-squares", Result.WRONG, Feedback("wrong", message, drawing, lines=lines), slip=slip)


def on_shared_line(puzzle: Puzzle, square: str) -> bool:
    first, second = (puzzle.position.board.cell[ring] for ring in puzzle.rings)
    return bool(LINE[first][second] & BIT[puzzle.position.board.cell[square]])


def _missing(puzzle: Puzzle, square: str) -> Slip:
    return Slip.MISSED_SHARED_LINE if on_shared_line(puzzle, square) else Slip.MISSED_CROSSING

"""Grading a set of picked squares: those found, those missed and those wrongly chosen, each with its reason."""

from collections.abc import Callable
from typing import NamedTuple

from trainer.engine.board import read_squares
from trainer.engine.geometry import BIT, LINE
from trainer.puzzles.feedback import Drawing, Feedback, Mark
from trainer.puzzles.kind import Grade, Result
from trainer.puzzles.puzzle import Puzzle
from trainer.sums.slips import Slip
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.text.typed import plain

_WORDS_FOR_NONE = ("none", "no", "nothing", "no moves", "нет", "нет ходов", "ходов нет", "никуда", "ни одного")


class Explanation(NamedTuple):
    """Why a square is or is not a solution, and the slip of picking it if it is not."""

    message: Phrase
    slip: Slip | None = None


def read_picks(typed: str) -> set[str]:
    """Read the squares that were picked. An empty field raises `InputError`: it is not the answer "none"."""
    if plain(typed).strip(" .!").lower() in _WORDS_FOR_NONE:
        return set()
    if squares := read_squares(typed):
        return set(squares)
    raise InputError(_("Pick squares on the board, or type them."))


def grade_picks(puzzle: Puzzle, picked: set[str], explain: Callable[[str], Explanation]) -> Grade:
    """Grade a set of squares. The feedback marks and explains every square that was picked or missed."""
    wanted = set(puzzle.solutions)
    wrong = sorted(picked - wanted)
    missed = sorted(wanted - picked)
    right = sorted(picked & wanted)
    marks: dict[str, Mark] = {}
    marks.update(dict.fromkeys(wrong, "wrong"))
    marks.update(dict.fromkeys(missed, "missed"))
    marks.update(dict.fromkeys(right, "found"))
    lines = tuple((mark, explain(square).message) for square, mark in marks.items())
    drawing = Drawing.of(puzzle.position, rings=puzzle.pair, marks=marks)
    message = _summary(picked, wanted)
    if picked == wanted:
        return Grade("correct", Result.CORRECT, Feedback("right", message, drawing, lines=lines))
    slips = {explain(square).slip for square in wrong}
    slips.update(_slip_of_missing(puzzle, square) for square in missed)
    feedback = Feedback("wrong", message, drawing, lines=lines)
    return Grade("wrong-squares", Result.WRONG, feedback, slip=_first_listed(slips))


def on_shared_line(puzzle: Puzzle, square: str) -> bool:
    """Whether a square is on a line that runs through both rings of the puzzle's pair."""
    cell = puzzle.position.board.cell
    first, second = puzzle.rings
    return bool(LINE[cell[first]][cell[second]] & BIT[cell[square]])


def _summary(picked: set[str], wanted: set[str]) -> Phrase:
    if not wanted:
        if picked:
            return _("This pair has no legal move.")
        return _("Right: this pair has no legal move.")
    if picked == wanted:
        return _("You found them all.")
    if picked.issuperset(wanted):
        return _("You picked too many.")
    return _("You found {found} of {total}.", found=len(picked & wanted), total=len(wanted))


def _slip_of_missing(puzzle: Puzzle, square: str) -> Slip:
    if on_shared_line(puzzle, square):
        return Slip.MISSED_SHARED_LINE
    return Slip.MISSED_CROSSING


def _first_listed(slips: set[Slip | None]) -> Slip | None:
    """The one that comes first in `Slip`, since an attempt is stored with only one."""
    for slip in Slip:
        if slip in slips:
            return slip
    return None

"""A stored verdict or answer in a word or two, for lists and exports."""

from trainer.engine.pairs import SquareVerdict
from trainer.learning.coaching import BACK_TO_BOARD
from trainer.puzzles.kind import Answer
from trainer.puzzles.kinds.hopping import UNDO
from trainer.puzzles.kinds.recall import NOT_YET
from trainer.puzzles.kinds.why_not import CHOICES
from trainer.text.translation import Phrase, _

_NAMES = {
    "correct": _("right"),
    "unreadable": _("could not be read"),
    "not-allowed": _("not a sum of this game"),
    "false": _("wrong arithmetic"),
    "wrong-digits": _("not the rings' digits"),
    "wrong-target": _("ends in another digit"),
    "wrong-squares": _("wrong squares"),
    "wrong-reason": _("wrong reason"),
    "wrong-none": _("there was a sum"),
    "not-common": _("not a common square"),
    "occupied": _("square taken"),
    "blocked": _("path blocked"),
    "no-sum": _("no such sum"),
    "home-row": _("home row too full"),
    "undefended": _("check not answered"),
    "spoilt": _("there was a defence"),
    "other-sign": _("needs another sign"),
    "undone": _("Undo"),
    "slower": _("a slower win"),
    "reopened": _("reopened by the teacher"),
    "step-right": _("right, with the coach"),
    "step-wrong": _("wrong, with the coach"),
    "step-left": _("back to the board"),
    "not-yet": _("not met yet"),
    "hint": _("hint"),
    "shown": _("asked for the answer"),
}


def verdict_name(verdict: str) -> Phrase | str:
    """A stored verdict in words. One that has no name is given as it is stored."""
    return _NAMES.get(verdict, verdict)


def pick_in_words(pick: str) -> Phrase | str:
    """A pick that was made with a button, in that button's words. Squares and moves stay as typed."""
    if pick == UNDO:
        return _("Undo")
    if pick in (BACK_TO_BOARD, NOT_YET):
        return ""
    if pick == "none":
        return _("There are none")
    if pick in CHOICES:
        return CHOICES[SquareVerdict(pick)]
    return pick


def answer_in_words(answer: Answer) -> str:
    """A whole answer as one line of text, in the reader's language."""
    pick = str(pick_in_words(answer.pick))
    return str(Answer(pick, answer.sum))

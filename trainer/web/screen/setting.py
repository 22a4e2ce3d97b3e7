"""What a place where puzzles are met, such as a set or the path, adds to a puzzle's screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trainer.access.visitor import Visitor
from trainer.engine.board import Board
from trainer.learning.puzzle_view import PuzzleView
from trainer.text.translation import Phrase, _
from trainer.web.screen.runs import Run


class Link(NamedTuple):
    label: Phrase
    url: str
    # Whether htmx fetches it, so that the page is not loaded again.
    in_place: bool = False


class Question(NamedTuple):
    heading: Phrase | str
    advice: Phrase | str = ""


@dataclass(frozen=True, kw_only=True)
class Setting:
    title: Phrase | str
    # Where the answer is sent.
    url: str
    # Where this page can be loaded again, if not at `url`.
    page_url: str = ""
    leave_url: str = ""
    # What the menu says of the place, if not its title.
    place: Phrase | str = ""
    run: Run | None = None
    remarks: Sequence[Phrase] = ()
    # Where to go once the puzzle is finished. The first is the main button.
    onward: Sequence[Link] = ()
    # The character who talks, if not Bublik.
    guide: str | None = None
    # The slug of the world whose board and scenery it has.
    world: str = ""
    # Words in place of the puzzle's own question, and of its last hint.
    question: Question | None = None
    last_hint: Phrase | None = None
    # Whether squares are named even in a puzzle for beginners.
    names_squares: bool = False
    # Whether finding the square is the question, so that the page must not name it.
    hides_target: bool = False
    is_closed: bool = False
    # In a live lesson, the stars and the analysis board wait until later.
    is_live: bool = False
    # The puzzle before, if its verdict comes with this one.
    before: PuzzleView | None = None
    # Whether a newcomer may say that she has not met this sum.
    offers_not_yet: bool = False
    # Where each ring can go, if that is shown.
    targets: Mapping[str, object] | None = None


def board_remarks(visitor: Visitor, shown: Board) -> list[Phrase]:
    """Return a remark if a page is not on the learner's own board."""
    if shown.digits == visitor.packs.board.digits:
        return []
    return [_("On the built-in board")]


def translated(words: str | None) -> Phrase | None:
    """Return words from a data file as a phrase, if there are any."""
    if not words:
        return None
    return _(words)

"""What several of a game's pages show: the board, the list of moves, and the buttons that step through them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from trainer.engine.board import Board
from trainer.engine.position import Side
from trainer.games.game import Game
from trainer.games.guided import StoredGame
from trainer.games.record import notation, numbered
from trainer.puzzles.feedback import Drawing
from trainer.text.translation import Phrase, _, language


class Link(NamedTuple):
    label: Phrase
    url: str


@dataclass(frozen=True)
class Diagram:
    """A drawing, the board that it is on, and which way up that is."""

    drawing: Drawing
    board: Board
    flipped: bool


def diagram_of(stored: StoredGame, drawing: Drawing) -> Diagram:
    """A drawing on a game's own board, the way up that its player has it."""
    return Diagram(drawing=drawing, board=stored.game.start.board, flipped=stored.flipped)


def you_are(side: Side) -> Phrase:
    """The words that tell a player their colour."""
    if side is Side.BLUE:
        return _("You are blue")
    return _("You are red")


@dataclass(frozen=True)
class ListedPly:
    """One side's half of a line in the list of moves. With a `url`, it links to the position after it."""

    text: str
    ply: int | None = None
    url: str | None = None
    is_shown: bool = False
    is_mistake: bool = False


# A line for each move: blue's ply, and then red's.
MoveList = list[tuple[ListedPly, ListedPly]]


def move_list(
    game: Game, step_url: str | None = None, plies_shown: int = 0, mistakes: Collection[int] = ()
) -> MoveList:
    """A game's moves in its notation. `step_url`, which lacks only a number of plies, makes each a link."""
    if not game.turns:
        return []
    times_sign = "×"
    if language.get() == "ru":
        times_sign = "·"

    def listed(ply: int | None, if_missing: str) -> ListedPly:
        if ply is None:
            return ListedPly(if_missing)
        text = notation(game, ply).replace("*", times_sign)
        if step_url is None:
            return ListedPly(text)
        return ListedPly(
            text=text,
            ply=ply,
            url=f"{step_url}{ply + 1}",
            is_shown=ply + 1 == plies_shown,
            is_mistake=ply in mistakes,
        )

    return [(listed(move.blue, "…"), listed(move.red, "")) for move in numbered(game)]


@dataclass(frozen=True)
class StepUrls:
    """Where the four buttons that step through a game lead."""

    start: str
    back: str
    forward: str
    end: str


def step_urls(game: Game, step_url: str, plies_shown: int) -> StepUrls:
    """The steps around the one that is shown. `step_url` lacks only a number of plies."""
    last = len(game.turns)
    previous = max(plies_shown - 1, 0)
    following = min(plies_shown + 1, last)
    return StepUrls(
        start=f"{step_url}0",
        back=f"{step_url}{previous}",
        forward=f"{step_url}{following}",
        end=f"{step_url}{last}",
    )

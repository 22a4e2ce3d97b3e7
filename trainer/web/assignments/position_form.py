"""The editor's form, in which a teacher sets up a position and a question about it."""

from dataclasses import replace
from typing import Self

from trainer.engine.board import Board, read_square, read_squares
from trainer.engine.pairs import read_pair
from trainer.engine.position import Position, Side
from trainer.engine.table import ALL_SIGNS
from trainer.puzzles.feedback import Drawing
from trainer.puzzles.kinds import kind_named
from trainer.puzzles.kinds.stars import Stars
from trainer.puzzles.making.packs import level_of
from trainer.puzzles.puzzle import Puzzle
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.fields import Choice, Form, Text, Tick, kind_options, signs_field

_LONGEST_FIELD = 500
_HIGHEST_LEVEL = 5


class Squares(Text):
    """A field that names squares. They are read later, when the board is known."""

    def read(self, typed: str) -> str:
        if len(typed) > _LONGEST_FIELD:
            raise InputError(_("A side has at most ten rings."))
        return typed.strip()


_TOOLS = [
    ("blue", _("blue ring")),
    ("red", _("red ring")),
    ("pair", _("one of the pair")),
    ("target", _("the square in question")),
    ("stars", _("star")),
]


class PositionForm(Form):
    """A position and its question. Each tool fills the field of its own name."""

    tool = Choice(_("A click on the board places or clears"), _TOOLS, default="blue")
    blue = Squares(_("Blue rings"), default="")
    red = Squares(_("Red rings"), default="")
    pair = Squares(_("Pair (not for landings, defences, mates)"), default="")
    target = Squares(_("Square (if the question names one)"), default="")
    stars = Squares(_("Stars"), default="")
    signs = signs_field()
    kind = Choice(_("Kind of puzzle"), kind_options(), default="find-moves")
    turn = Choice(_("To move"), [("b", _("Blue")), ("r", _("Red"))])
    add = Tick()

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        """Fill the form from a puzzle."""
        position = puzzle.position
        values = {
            "blue": " ".join(position.rings(Side.BLUE)),
            "red": " ".join(position.rings(Side.RED)),
            "pair": " ".join(puzzle.pair or ()),
            "target": puzzle.target or "",
            "stars": " ".join(puzzle.stars),
            "signs": position.board.signs,
            "kind": puzzle.kind,
            "turn": position.turn,
        }
        return cls(data=values)

    def position(self, board: Board) -> Position:
        """Read the rings, the side to move and the signs that count."""
        turn = Side.BLUE
        if self.turn.data == Side.RED:
            turn = Side.RED
        board = board.limited_to(self.signs.data or ALL_SIGNS)
        return Position.of(read_squares(self.blue.data), read_squares(self.red.data), turn, board)

    def drawing(self, board: Board) -> Drawing:
        """Draw the position with its pair, its stars and the square in question."""
        pair = read_squares(self.pair.data)[:2]
        targets = read_squares(self.target.data)
        position = self.position(board)
        marks = dict.fromkeys(read_squares(self.stars.data), "star")
        if targets:
            marks[targets[0]] = "target"
        return Drawing.of(position, rings=tuple(pair), marks=marks)

    def question(self, board: Board) -> Puzzle:
        """Read the form as a puzzle that has yet to be solved. Fields that its kind does not use are ignored."""
        kind = kind_named(self.kind.data)
        position = self.position(board)
        unsolved = Puzzle(kind=kind.name, position=position, solutions=())
        if isinstance(kind, Stars):
            stars = tuple(sorted(set(read_squares(self.stars.data))))
            return replace(unsolved, stars=stars, level=min(len(stars) + 1, _HIGHEST_LEVEL))
        if kind.tactic:
            return replace(unsolved, level=level_of(position))
        return replace(unsolved, pair=self._pair(position), target=self._target(), level=level_of(position))

    def _pair(self, position: Position) -> tuple[str, str] | None:
        """Read the pair. A side with just two rings need not name them."""
        if self.pair.data:
            return read_pair(position, self.pair.data)
        own_rings = position.rings(position.turn)
        if len(own_rings) == 2:
            return read_pair(position, "+".join(own_rings))
        return None

    def _target(self) -> str | None:
        if not self.target.data:
            return None
        return read_square(self.target.data)

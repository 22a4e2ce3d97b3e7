"""Positions and moves, by square name."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from trainer.engine.board import Board, latin, read_squares
from trainer.engine.geometry import BIT, GOAL, HOME, cells
from trainer.engine.movegen import Options, finder
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import Phrase, _

RINGS_A_SIDE = 10
MAX_PERFT_DEPTH = 6
_MAX_POSITION_CHARACTERS = 500


class Side(StrEnum):
    BLUE = "b"
    RED = "r"

    @property
    def other(self) -> "Side":
        return Side.RED if self is Side.BLUE else Side.BLUE

    @property
    def home_row(self) -> str:
        return "a" if self is Side.BLUE else "m"

    @property
    def label(self) -> Phrase:
        return _("Blue") if self is Side.BLUE else _("Red")


class Status(StrEnum):
    """How things stand for the side to move."""

    PLAY = "play"
    CHECK = "check"
    MATE = "mate"
    PASS = "pass"
    LANDED = "landed"


class Move(NamedTuple):
    """The square that a ring leaves and the square that it goes to."""

    ring: str
    target: str

    @classmethod
    def parse(cls, text: str) -> "Move":
        if text.strip() == "--":
            return PASS
        squares = read_squares(text)
        if len(squares) != 2:
            raise InputError(_("Choose a ring and then a square, or type them, like f2-b9."))
        return cls(*squares)

    def __str__(self) -> str:
        return f"{self.ring}-{self.target}" if self.ring else "--"


PASS = Move("", "")


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """Where the rings stand and whose turn it is. Immutable and hashable. Make one with `parse` or `start`."""

    _blue: int
    _red: int
    turn: Side
    board: Board = field(default_factory=Board.standard)

    @classmethod
    def start(cls, board: Board | None = None) -> "Position":
        return cls(HOME[0], HOME[1], Side.BLUE, board or Board.standard())

    @classmethod
    def of(cls, blue: list[str], red: list[str], turn: Side, board: Board | None = None) -> "Position":
        board = board or Board.standard()
        if max(len(blue), len(red)) > RINGS_A_SIDE:
            raise InputError(_("A side has at most ten rings."))
        squares = blue + red
        if twice := [square for square in squares if squares.count(square) > 1]:
            raise InputError(_("Two rings stand on {square}.", square=twice[0]))
        return cls(board.mask(blue), board.mask(red), turn, board)

    @classmethod
    def parse(cls, text: str, board: Board | None = None) -> "Position":
        """Read `BLUE/RED/TURN`, such as `f2,g3/d7/b`, or `start`."""
        if text.strip().lower() == "start":
            return cls.start(board)
        parts = text.split("/")
        if len(parts) != 3 or len(text) > _MAX_POSITION_CHARACTERS:
            raise InputError(_("“{text}” is not a position. Write it like f2,g3/d7/b, or start.", text=excerpt(text)))
        turn = {"b": Side.BLUE, "blue": Side.BLUE, "r": Side.RED, "red": Side.RED}.get(latin(parts[2]).strip())
        if turn is None:
            raise InputError(_("The turn should be b or r, not “{text}”.", text=excerpt(parts[2])))
        return cls.of(read_squares(parts[0]), read_squares(parts[1]), turn, board)

    def __str__(self) -> str:
        return f"{','.join(self.rings(Side.BLUE))}/{','.join(self.rings(Side.RED))}/{self.turn}"

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"

    def rings(self, side: Side | None = None) -> list[str]:
        """The squares of one side's rings, or of all."""
        mask = {Side.BLUE: self._blue, Side.RED: self._red, None: self._blue | self._red}[side]
        return self.board.squares(mask)

    def ring_on(self, square: str) -> Side | None:
        bit = BIT[self.board.cell[square]]
        return Side.BLUE if self._blue & bit else Side.RED if self._red & bit else None

    @property
    def status(self) -> Status:
        if _landed(self):
            return Status.LANDED
        own, foe, side = masks(self)
        moves = finder(self.board)
        if moves.threatens(foe, own | foe, 1 - side):
            return Status.CHECK if any(moves.defences(own, foe, side)) else Status.MATE
        return Status.PLAY if moves.options(own, foe, side) else Status.PASS

    @property
    def winner(self) -> Side | None:
        return _landed(self) or (self.turn.other if self.status is Status.MATE else None)

    def legal_moves(self) -> list[Move]:
        """Each from-to pair once, sorted. Empty when the game is over or the side must pass."""
        return [] if _landed(self) else named_moves(self.board, finder(self.board).legal(*masks(self)))

    def play(self, move: Move | str) -> "Position":
        """The position after a legal move, or after `--` where the side must pass."""
        move = Move.parse(move) if isinstance(move, str) else move
        if not (self.status is Status.PASS if move == PASS else move in self.legal_moves()):
            raise InputError(_("{move} is not a legal move here.", move=str(move)))
        return after(self, move)


def _landed(position: Position) -> Side | None:
    return Side.BLUE if position._blue & GOAL[0] else Side.RED if position._red & GOAL[1] else None


def masks(position: Position) -> tuple[int, int, int]:
    """A position as the move finder takes it: own rings, the foe's rings, and the side."""
    if position.turn is Side.BLUE:
        return position._blue, position._red, 0
    return position._red, position._blue, 1


def from_masks(own: int, foe: int, side: int, board: Board) -> Position:
    return Position(foe, own, Side.RED, board) if side else Position(own, foe, Side.BLUE, board)


def named_moves(board: Board, options: Options) -> list[Move]:
    return sorted(Move(board.names[ring], board.names[cell]) for ring, targets in options for cell in cells(targets))


def after(position: Position, move: Move) -> Position:
    """The position after a move, legal or not."""
    own, foe, side = masks(position)
    return from_masks(foe, own if move == PASS else own ^ position.board.mask(move), 1 - side, position.board)


def half_turn(position: Position) -> Position:
    """The same position as the other colour would have it. Equivalent only on a symmetric board."""
    own, foe, side = masks(position)
    own, foe = (int(f"{mask:0100b}"[::-1], 2) for mask in (own, foe))
    return from_masks(own, foe, 1 - side, position.board)


def perft(position: Position, depth: int) -> int:
    """The number of move sequences of length `depth`. A pass is a move."""
    if not 0 <= depth <= MAX_PERFT_DEPTH:
        raise InputError(_("The depth must be from {low} to {high}.", low=0, high=MAX_PERFT_DEPTH))
    if depth == 0:
        return 1
    return 0 if _landed(position) else finder(position.board).perft(*masks(position), depth)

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
    """One of the two players. Blue starts on row a, and moves first."""

    BLUE = "b"
    RED = "r"

    @property
    def other(self) -> "Side":
        """The opponent."""
        if self is Side.BLUE:
            return Side.RED
        return Side.BLUE

    @property
    def home_row(self) -> str:
        """The letter of the row on which this side starts, and on which the opponent lands."""
        if self is Side.BLUE:
            return "a"
        return "m"

    @property
    def label(self) -> Phrase:
        """The side's name, for people."""
        if self is Side.BLUE:
            return _("Blue")
        return _("Red")


_TURNS_AS_TYPED = {"b": Side.BLUE, "blue": Side.BLUE, "r": Side.RED, "red": Side.RED}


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
        """Read a typed move, such as `f2-b9`, or `--` for the pass."""
        if text.strip() == "--":
            return PASS
        squares = read_squares(text)
        if len(squares) != 2:
            raise InputError(_("Choose a ring and then a square, or type them, like f2-b9."))
        return cls(*squares)

    def __str__(self) -> str:
        if not self.ring:
            return "--"
        return f"{self.ring}-{self.target}"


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
        """The position in which a game begins, on the standard board unless another is given."""
        return cls(HOME[0], HOME[1], Side.BLUE, board or Board.standard())

    @classmethod
    def of(cls, blue: list[str], red: list[str], turn: Side, board: Board | None = None) -> "Position":
        """A position from the squares of each side's rings. Too many, or two on a square, are an InputError."""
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
        blue, red, typed_turn = parts
        turn = _TURNS_AS_TYPED.get(latin(typed_turn).strip())
        if turn is None:
            raise InputError(_("The turn should be b or r, not “{text}”.", text=excerpt(typed_turn)))
        return cls.of(read_squares(blue), read_squares(red), turn, board)

    def __str__(self) -> str:
        blue = ",".join(self.rings(Side.BLUE))
        red = ",".join(self.rings(Side.RED))
        return f"{blue}/{red}/{self.turn}"

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"

    def rings(self, side: Side | None = None) -> list[str]:
        """The squares of one side's rings, or of all."""
        mask = {Side.BLUE: self._blue, Side.RED: self._red, None: self._blue | self._red}[side]
        return self.board.squares(mask)

    def ring_on(self, square: str) -> Side | None:
        """The side whose ring stands on a square, or None if it is empty."""
        bit = BIT[self.board.cell[square]]
        if self._blue & bit:
            return Side.BLUE
        if self._red & bit:
            return Side.RED
        return None

    @property
    def status(self) -> Status:
        """How things stand for the side to move."""
        if _landed(self):
            return Status.LANDED
        own, foe, side = masks(self)
        moves = finder(self.board)
        if moves.threatens(foe, own | foe, 1 - side):
            if any(moves.defences(own, foe, side)):
                return Status.CHECK
            return Status.MATE
        if moves.options(own, foe, side):
            return Status.PLAY
        return Status.PASS

    @property
    def winner(self) -> Side | None:
        """The side that has landed or given mate, or None while the game goes on."""
        if side := _landed(self):
            return side
        if self.status is Status.MATE:
            return self.turn.other
        return None

    def legal_moves(self) -> list[Move]:
        """Each from-to pair once, sorted. Empty when the game is over or the side must pass."""
        if _landed(self):
            return []
        return named_moves(self.board, finder(self.board).legal(*masks(self)))

    def play(self, move: Move | str) -> "Position":
        """The position after a legal move, or after `--` where the side must pass."""
        if isinstance(move, str):
            move = Move.parse(move)
        if not self._allows(move):
            raise InputError(_("{move} is not a legal move here.", move=str(move)))
        return after(self, move)

    def _allows(self, move: Move) -> bool:
        if move == PASS:
            return self.status is Status.PASS
        return move in self.legal_moves()


def _landed(position: Position) -> Side | None:
    """The side that has a ring on its far row, if either has."""
    if position._blue & GOAL[0]:
        return Side.BLUE
    if position._red & GOAL[1]:
        return Side.RED
    return None


def masks(position: Position) -> tuple[int, int, int]:
    """A position as the move finder takes it: own rings, the foe's rings, and the side."""
    if position.turn is Side.BLUE:
        return position._blue, position._red, 0
    return position._red, position._blue, 1


def from_masks(own: int, foe: int, side: int, board: Board) -> Position:
    """The position in which `side` (0 blue, 1 red) has the rings `own` and is to move."""
    # By position, since keywords would slow every move of a search.
    if side == 0:
        return Position(own, foe, Side.BLUE, board)
    return Position(foe, own, Side.RED, board)


def named_moves(board: Board, options: Options) -> list[Move]:
    """The move finder's options as moves between named squares, sorted."""
    names = board.names
    moves = []
    for ring, targets in options:
        for target in cells(targets):
            moves.append(Move(names[ring], names[target]))
    moves.sort()
    return moves


def after(position: Position, move: Move) -> Position:
    """The position after a move, legal or not."""
    own, foe, side = masks(position)
    if move != PASS:
        own ^= position.board.mask(move)
    return from_masks(foe, own, 1 - side, position.board)


def half_turn(position: Position) -> Position:
    """The same position as the other colour would have it. Equivalent only on a symmetric board."""
    own, foe, side = masks(position)
    return from_masks(_turned(own), _turned(foe), 1 - side, position.board)


def _turned(mask: int) -> int:
    """A set of cells after a half turn, which reverses the order of its 100 bits."""
    return int(f"{mask:0100b}"[::-1], 2)


def perft(position: Position, depth: int) -> int:
    """The number of move sequences of length `depth`. A pass is a move."""
    if not 0 <= depth <= MAX_PERFT_DEPTH:
        raise InputError(_("The depth must be from {low} to {high}.", low=0, high=MAX_PERFT_DEPTH))
    if depth == 0:
        return 1
    if _landed(position):
        return 0
    return finder(position.board).perft(*masks(position), depth)

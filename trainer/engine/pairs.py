"""What a pair of rings can do, square by square, and why not."""

from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from trainer.engine.board import read_squares
from trainer.engine.geometry import BETWEEN, BIT, HOME, STAR
from trainer.engine.movegen import HOME_ROOM, finder
from trainer.engine.position import PASS, Move, Position, Side, Status, after, masks
from trainer.engine.table import ALL_SIGNS, Sum, TableEntry
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

Pair = tuple[str, str]


class SquareVerdict(StrEnum):
    """Why a pair cannot go to a square, in order of precedence, or that it can."""

    NOT_COMMON = "not-common"
    OCCUPIED = "occupied"
    BLOCKED = "blocked"
    NO_SUM = "no-sum"
    HOME_ROW = "home-row"
    UNDEFENDED = "undefended"
    LEGAL = "legal"


class Threat(NamedTuple):
    pair: Pair
    target: str


# Making a puzzle asks for thousands of these.
_FACTS = {f"{digits:03}": TableEntry.from_key(f"{digits:03}") for digits in range(1000)}


def read_pair(position: Position, text: str) -> Pair:
    squares = read_squares(text)
    if len(squares) != 2 or squares[0] == squares[1]:
        raise InputError(_("“{text}” is not a pair. Write two different squares, like f2+g3.", text=excerpt(text)))
    for square in squares:
        if position.ring_on(square) is not position.turn:
            raise InputError(_("The side to move has no ring on {square}.", square=square))
    return squares[0], squares[1]


def pairs_of(position: Position) -> list[Pair]:
    return list(combinations(position.rings(position.turn), 2))


def fact_of(pair: Pair, target: str) -> TableEntry:
    return _FACTS[pair[0][1] + pair[1][1] + target[1]]


def on_a_line(position: Position, ring: str, square: str) -> bool:
    cell = position.board.cell
    return bool(STAR[cell[ring]] & BIT[cell[square]])


def common_squares(position: Position, pair: Pair) -> list[str]:
    cell = position.board.cell
    return position.board.squares(STAR[cell[pair[0]]] & STAR[cell[pair[1]]])


def blockers(position: Position, pair: Pair, square: str) -> list[str]:
    """The third rings that stand on either path."""
    board = position.board
    own, foe, _side = masks(position)
    paths = BETWEEN[board.cell[pair[0]]][board.cell[square]] | BETWEEN[board.cell[pair[1]]][board.cell[square]]
    return board.squares(paths & (own | foe) & ~board.mask(pair))


def threats(position: Position, side: Side, powers: bool = True) -> list[Threat]:
    """Every way in which `side` could land, were it to move."""
    own, foe, index = masks(position)
    rings, index = (own, index) if side is position.turn else (foe, 1 - index)
    names = position.board.names
    found = finder(position.board, powers).threats(rings, own | foe, index)
    return sorted(Threat((names[p], names[q]), names[goal]) for p, q, goal in found)


def obstacles(position: Position, pair: Pair, square: str, mover: str | None = None) -> list[SquareVerdict]:
    """Every true reason that keeps the pair (or one `mover` of it) from a square, the ruling one first."""
    own, foe, side = masks(position)
    home = position.turn.home_row
    movers = [mover] if mover else list(pair)
    home_is_full = square[0] == home and ((own | foe) & HOME[side]).bit_count() > HOME_ROOM
    allowed = [ring for ring in movers if not home_is_full or ring[0] == home]
    found = {
        SquareVerdict.NOT_COMMON: not all(on_a_line(position, ring, square) for ring in pair),
        SquareVerdict.OCCUPIED: position.ring_on(square) is not None,
        SquareVerdict.BLOCKED: bool(blockers(position, pair, square)),
        SquareVerdict.NO_SUM: fact_of(pair, square).simplest_with(position.board.signs) is None,
        SquareVerdict.HOME_ROW: not allowed,
        SquareVerdict.UNDEFENDED: _leaves_check(position, allowed or movers, square),
    }
    return [verdict for verdict, holds in found.items() if holds]


def _leaves_check(position: Position, movers: list[str], square: str) -> bool:
    own, foe, side = masks(position)
    threatens, cell = finder(position.board).threatens, position.board.cell
    if square[0] == position.turn.other.home_row or not threatens(foe, own | foe, 1 - side):
        return False
    return all(threatens(foe, (own ^ BIT[cell[ring]]) | foe | BIT[cell[square]], 1 - side) for ring in movers)


def verdict(position: Position, pair: Pair, square: str, mover: str | None = None) -> SquareVerdict:
    return next(iter(obstacles(position, pair, square, mover)), SquareVerdict.LEGAL)


def square_verdicts(position: Position, pair: Pair | str) -> dict[str, SquareVerdict]:
    """The verdict on each common square of a pair, such as `f2+g3`, of the side to move. Empty after a landing."""
    rings = read_pair(position, pair if isinstance(pair, str) else "+".join(pair))
    if position.status is Status.LANDED:
        return {}
    return {square: verdict(position, rings, square) for square in common_squares(position, rings)}


def partner_verdicts(position: Position, move: Move) -> dict[str, SquareVerdict]:
    """How a move fares with each possible partner."""
    others = [ring for ring in position.rings(position.turn) if ring != move.ring]
    return {ring: verdict(position, (move.ring, ring), move.target, move.ring) for ring in others}


def partners(position: Position, move: Move) -> list[str]:
    """The rings that make a move legal, the one with the simplest sum first."""
    lined_up = [ring for ring in position.rings(position.turn) if on_a_line(position, ring, move.target)]
    fitting = [
        ring
        for ring in lined_up
        if ring != move.ring and not obstacles(position, (move.ring, ring), move.target, move.ring)
    ]

    def effort(ring: str) -> tuple[bool, int]:
        fact = fact_of((move.ring, ring), move.target)
        return fact.needs_power, fact.simplest.left + fact.simplest.right if fact.simplest else 0

    return sorted(fitting, key=effort)


def justification(position: Position, move: Move) -> tuple[str, Sum]:
    """The easiest partner for a legal move, and its sum."""
    partner = partners(position, move)[0]
    return partner, sum_for((move.ring, partner), move.target, position.board.signs)


def sum_for(pair: Pair, target: str, signs: str = ALL_SIGNS) -> Sum:
    """The simplest sum for a square that the pair is known to reach."""
    return fact_of(pair, target).sum_with(signs)


def only_by_another_sign(position: Position, pair: Pair, square: str, mover: str | None = None) -> bool:
    """Whether nothing but the limit on signs keeps a pair from a square."""
    no_sum = obstacles(position, pair, square, mover) == [SquareVerdict.NO_SUM]
    return no_sum and fact_of(pair, square).simplest is not None


def lands(position: Position, move: Move) -> bool:
    return move != PASS and move.target[0] == position.turn.other.home_row


def landings(position: Position) -> list[Move]:
    return sorted({Move(ring, threat.target) for threat in threats(position, position.turn) for ring in threat.pair})


def gives_check(position: Position, move: Move) -> bool:
    return after(position, move).status in (Status.CHECK, Status.MATE)

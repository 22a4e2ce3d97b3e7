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
    """A pair that could land, and the square on which it could."""

    pair: Pair
    target: str


# Making a puzzle asks for thousands of these.
_ENTRIES = {f"{digits:03}": TableEntry.from_key(f"{digits:03}") for digits in range(1000)}


def read_pair(position: Position, text: str) -> Pair:
    """Read a typed pair, such as `f2+g3`. Both rings must belong to the side to move."""
    squares = read_squares(text)
    if len(squares) != 2 or squares[0] == squares[1]:
        raise InputError(_("“{text}” is not a pair. Write two different squares, like f2+g3.", text=excerpt(text)))
    for square in squares:
        if position.ring_on(square) is not position.turn:
            raise InputError(_("The side to move has no ring on {square}.", square=square))
    return squares[0], squares[1]


def pairs_of(position: Position) -> list[Pair]:
    """Every pair of rings of the side to move."""
    return list(combinations(position.rings(position.turn), 2))


def entry_of(pair: Pair, target: str) -> TableEntry:
    """The table's entry for the digits under a pair of rings and on a target square."""
    first, second = pair
    return _ENTRIES[first[1] + second[1] + target[1]]


def on_a_line(position: Position, ring: str, square: str) -> bool:
    """Whether a square shares a row, column or diagonal with a ring, whatever stands between them."""
    cell = position.board.cell
    return bool(STAR[cell[ring]] & BIT[cell[square]])


def common_squares(position: Position, pair: Pair) -> list[str]:
    """The squares that are on a line with both rings of a pair, sorted."""
    cell = position.board.cell
    return position.board.squares(STAR[cell[pair[0]]] & STAR[cell[pair[1]]])


def blockers(position: Position, pair: Pair, square: str) -> list[str]:
    """The other rings that stand between a square and either ring of a pair."""
    board = position.board
    own, foe, _side = masks(position)
    between = BETWEEN[board.cell[square]]
    paths = between[board.cell[pair[0]]] | between[board.cell[pair[1]]]
    return board.squares(paths & (own | foe) & ~board.mask(pair))


def threats(position: Position, side: Side, powers: bool = True) -> list[Threat]:
    """Every way in which `side` could land, were it to move."""
    own, foe, side_to_move = masks(position)
    moves = finder(position.board, powers)
    if side is position.turn:
        by_cell = moves.threats(own, own | foe, side_to_move)
    else:
        by_cell = moves.threats(foe, own | foe, 1 - side_to_move)
    names = position.board.names
    return sorted(Threat((names[ring], names[partner]), names[goal]) for ring, partner, goal in by_cell)


def obstacles(position: Position, pair: Pair, square: str, mover: str | None = None) -> list[SquareVerdict]:
    """Every true reason that keeps the pair (or one `mover` of it) from a square, the ruling one first."""
    own, foe, side = masks(position)
    home = position.turn.home_row
    movers = list(pair)
    if mover:
        movers = [mover]
    home_is_full = square[0] == home and ((own | foe) & HOME[side]).bit_count() > HOME_ROOM
    allowed = [ring for ring in movers if not home_is_full or ring[0] == home]
    applies = {
        SquareVerdict.NOT_COMMON: not all(on_a_line(position, ring, square) for ring in pair),
        SquareVerdict.OCCUPIED: position.ring_on(square) is not None,
        SquareVerdict.BLOCKED: bool(blockers(position, pair, square)),
        SquareVerdict.NO_SUM: entry_of(pair, square).simplest_with(position.board.signs) is None,
        SquareVerdict.HOME_ROW: not allowed,
        SquareVerdict.UNDEFENDED: _leaves_check(position, allowed or movers, square),
    }
    return [obstacle for obstacle, holds in applies.items() if holds]


def _leaves_check(position: Position, movers: list[str], square: str) -> bool:
    """Whether the side to move is in check, and still would be whichever of these rings went to the square."""
    if square[0] == position.turn.other.home_row:
        return False
    own, foe, side = masks(position)
    moves = finder(position.board)
    if not moves.threatens(foe, own | foe, 1 - side):
        return False
    cell = position.board.cell
    for ring in movers:
        moved = own ^ BIT[cell[ring]] | BIT[cell[square]]
        if not moves.threatens(foe, moved | foe, 1 - side):
            return False
    return True


def verdict(position: Position, pair: Pair, square: str, mover: str | None = None) -> SquareVerdict:
    """The ruling reason that keeps the pair (or one `mover` of it) from a square, or LEGAL."""
    if reasons := obstacles(position, pair, square, mover):
        return reasons[0]
    return SquareVerdict.LEGAL


def square_verdicts(position: Position, pair: Pair | str) -> dict[str, SquareVerdict]:
    """The verdict on each common square of a pair, such as `f2+g3`, of the side to move. Empty after a landing."""
    if not isinstance(pair, str):
        pair = "+".join(pair)
    rings = read_pair(position, pair)
    if position.status is Status.LANDED:
        return {}
    return {square: verdict(position, rings, square) for square in common_squares(position, rings)}


def partner_verdicts(position: Position, move: Move) -> dict[str, SquareVerdict]:
    """How a move fares with each possible partner."""
    others = [ring for ring in position.rings(position.turn) if ring != move.ring]
    return {ring: verdict(position, (move.ring, ring), move.target, move.ring) for ring in others}


def partners(position: Position, move: Move) -> list[str]:
    """The rings that make a move legal, the one with the simplest sum first."""
    fitting = []
    for ring in position.rings(position.turn):
        if ring == move.ring or not on_a_line(position, ring, move.target):
            continue
        if not obstacles(position, (move.ring, ring), move.target, move.ring):
            fitting.append(ring)

    def effort(ring: str) -> tuple[bool, int]:
        entry = entry_of((move.ring, ring), move.target)
        simplest = entry.sum_with(ALL_SIGNS)
        return entry.needs_power, simplest.left + simplest.right

    return sorted(fitting, key=effort)


def justification(position: Position, move: Move) -> tuple[str, Sum]:
    """The easiest partner for a legal move, and its sum."""
    partner = partners(position, move)[0]
    return partner, sum_for((move.ring, partner), move.target, position.board.signs)


def sum_for(pair: Pair, target: str, signs: str = ALL_SIGNS) -> Sum:
    """The simplest sum for a square that the pair is known to reach."""
    return entry_of(pair, target).sum_with(signs)


def only_by_another_sign(position: Position, pair: Pair, square: str, mover: str | None = None) -> bool:
    """Whether nothing but the limit on signs keeps a pair from a square."""
    no_sum = obstacles(position, pair, square, mover) == [SquareVerdict.NO_SUM]
    return no_sum and entry_of(pair, square).simplest is not None


def lands(position: Position, move: Move) -> bool:
    """Whether a move of the side to move ends on the far row."""
    return move != PASS and move.target[0] == position.turn.other.home_row


def landings(position: Position) -> list[Move]:
    """The moves by which the side to move can land at once, sorted."""
    moves = set()
    for threat in threats(position, position.turn):
        for ring in threat.pair:
            moves.add(Move(ring, threat.target))
    return sorted(moves)


def gives_check(position: Position, move: Move) -> bool:
    """Whether a move leaves the opponent in check or mated."""
    return after(position, move).status in (Status.CHECK, Status.MATE)

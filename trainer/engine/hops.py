"""One side moving again and again, with no check: the search behind stars and races."""

from collections.abc import Collection

from trainer.engine.geometry import BIT, EVERYWHERE, GOAL, HOME, cells
from trainer.engine.movegen import finder
from trainer.engine.pairs import Pair, SquareVerdict, entry_of, obstacles
from trainer.engine.position import PASS, Move, Position, after, masks, named_moves
from trainer.text.errors import InputError
from trainer.text.translation import _

MOST_HOPS = 6
# Two rings never need this many. Many rings and far stars can.
_MOST_POSITIONS = 300_000
_NOT_FOR_HOPS = (SquareVerdict.HOME_ROW, SquareVerdict.UNDEFENDED)


def hops(position: Position) -> list[Move]:
    """Every hop of the side to move, sorted. A hop is a move in which check does not count."""
    return named_moves(position.board, finder(position.board).options(*masks(position)))


def after_hop(position: Position, move: Move) -> Position:
    """The position after a hop, in which the same side is to move again."""
    return after(after(position, move), PASS)


def hop_obstacles(position: Position, pair: Pair, square: str) -> list[SquareVerdict]:
    """Every reason that keeps a pair from hopping to a square, the ruling one first."""
    return [obstacle for obstacle in obstacles(position, pair, square) if obstacle not in _NOT_FOR_HOPS]


def hop_partners(position: Position, move: Move) -> list[str]:
    """The rings that allow a hop, the one with the simplest sum first."""
    others = (ring for ring in position.rings(position.turn) if ring != move.ring)
    fitting = [ring for ring in others if not hop_obstacles(position, (move.ring, ring), move.target)]
    return sorted(fitting, key=lambda ring: entry_of((move.ring, ring), move.target).effort(position.board.signs))


def check_stars(position: Position, stars: Collection[str]) -> None:
    """Refuse a start that the rules of the puzzle do not allow."""
    if position.board.mask([*position.rings(), *stars]) & (HOME[0] | HOME[1]):
        raise InputError(_("In a puzzle with stars, no ring or star starts on row a or row m."))
    for star in stars:
        if position.ring_on(star):
            raise InputError(_("A ring already stands on {square}.", square=star))


def line_to_stars(position: Position, stars: Collection[str], most: int = MOST_HOPS) -> list[Move] | None:
    """A shortest line that stops on every star, or None if `most` hops are not enough."""
    return _HopSearch(position, one_is_enough=False).shortest(position.board.mask(tuple(stars)), most)


def line_to_far_row(position: Position, most: int = MOST_HOPS) -> list[Move] | None:
    """A shortest line that takes a ring to the far row, or None if `most` hops are not enough."""
    _own, _foe, side = masks(position)
    return _HopSearch(position, one_is_enough=True).shortest(GOAL[side], most)


class _HopSearch:
    """A search for a line of hops to all the wanted cells, or to any of them if `one_is_enough`.

    It goes deeper by one hop at a time, so the first line found is a shortest one.
    """

    def __init__(self, position: Position, one_is_enough: bool) -> None:
        self._own, self._foe, self._side = masks(position)
        self._names = position.board.names
        self._options = finder(position.board).options
        self._one_is_enough = one_is_enough
        # For rings and squares still wanted: the most hops that have proved too few.
        self._too_few: dict[tuple[int, int], int] = {}

    def shortest(self, wanted: int, most: int) -> list[Move] | None:
        for hops_left in range(self._fewest(wanted), most + 1):
            line = self._line(self._own, wanted, hops_left)
            if line is not None:
                return line
        return None

    def _fewest(self, wanted: int) -> int:
        if self._one_is_enough and wanted:
            return 1
        return wanted.bit_count()

    def _line(self, own: int, wanted: int, hops_left: int) -> list[Move] | None:
        if not wanted:
            return []
        if self._too_few.get((own, wanted), 0) >= hops_left:
            return None
        if len(self._too_few) > _MOST_POSITIONS:
            raise InputError(_("There are too many lines to search. Use fewer rings or stars."))
        within = EVERYWHERE
        if hops_left == self._fewest(wanted):
            # With no hop to spare, each has to stop on a wanted cell.
            within = wanted
        for ring, targets in self._options(own, self._foe, self._side, within):
            for target in cells(targets):
                still_wanted = wanted & ~BIT[target]
                if self._one_is_enough and still_wanted != wanted:
                    still_wanted = 0
                rest = self._line(own ^ BIT[ring] ^ BIT[target], still_wanted, hops_left - 1)
                if rest is not None:
                    return [Move(self._names[ring], self._names[target]), *rest]
        self._too_few[own, wanted] = hops_left
        return None

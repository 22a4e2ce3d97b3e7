"""One side moving again and again, with no check: the search behind stars and races."""

from collections.abc import Collection

from trainer.engine.geometry import BIT, EVERYWHERE, GOAL, HOME, cells
from trainer.engine.movegen import finder
from trainer.engine.pairs import Pair, SquareVerdict, fact_of, obstacles
from trainer.engine.position import PASS, Move, Position, after, masks, named_moves
from trainer.text.errors import InputError
from trainer.text.translation import _

MOST_HOPS = 6
# Two rings never need this many. Many rings and far stars can.
_MOST_POSITIONS = 300_000
_NOT_FOR_HOPS = (SquareVerdict.HOME_ROW, SquareVerdict.UNDEFENDED)


def hops(position: Position) -> list[Move]:
    return named_moves(position.board, finder(position.board).options(*masks(position)))


def after_hop(position: Position, move: Move) -> Position:
    """The same side is to move again."""
    return after(after(position, move), PASS)


def hop_obstacles(position: Position, pair: Pair, square: str) -> list[SquareVerdict]:
    return [found for found in obstacles(position, pair, square) if found not in _NOT_FOR_HOPS]


def hop_partners(position: Position, move: Move) -> list[str]:
    """The rings that allow a hop, the one with the simplest sum first."""
    others = (ring for ring in position.rings(position.turn) if ring != move.ring)
    fitting = [ring for ring in others if not hop_obstacles(position, (move.ring, ring), move.target)]
    return sorted(fitting, key=lambda ring: fact_of((move.ring, ring), move.target).effort(position.board.signs))


def check_stars(position: Position, stars: Collection[str]) -> None:
    """Refuse a start that the rules of the puzzle do not allow."""
    if position.board.mask([*position.rings(), *stars]) & (HOME[0] | HOME[1]):
        raise InputError(_("In a puzzle with stars, no ring or star starts on row a or row m."))
    for star in stars:
        if position.ring_on(star):
            raise InputError(_("A ring already stands on {square}.", square=star))


def line_to_stars(position: Position, stars: Collection[str], most: int = MOST_HOPS) -> list[Move] | None:
    """A shortest line that stops on every star, or None if `most` hops are not enough."""
    return _Search(position, any_one=False).shortest(position.board.mask(tuple(stars)), most)


def line_to_far_row(position: Position, most: int = MOST_HOPS) -> list[Move] | None:
    return _Search(position, any_one=True).shortest(GOAL[masks(position)[2]], most)


class _Search:
    """Deeper by one hop at a time, so the first line found is a shortest one."""

    def __init__(self, position: Position, any_one: bool) -> None:
        self._own, self._foe, self._side = masks(position)
        self._names, self._options = position.board.names, finder(position.board).options
        self._any_one = any_one
        # For rings and squares still wanted: the most hops that have proved too few.
        self._too_few: dict[tuple[int, int], int] = {}

    def shortest(self, wanted: int, most: int) -> list[Move] | None:
        for hops_left in range(self._fewest(wanted), most + 1):
            if (line := self._line(self._own, wanted, hops_left)) is not None:
                return line
        return None

    def _fewest(self, wanted: int) -> int:
        return 1 if self._any_one and wanted else wanted.bit_count()

    def _line(self, own: int, wanted: int, hops_left: int) -> list[Move] | None:
        if not wanted:
            return []
        if self._too_few.get((own, wanted), 0) >= hops_left:
            return None
        if len(self._too_few) > _MOST_POSITIONS:
            raise InputError(_("There are too many lines to search. Use fewer rings or stars."))
        within = wanted if hops_left == self._fewest(wanted) else EVERYWHERE
        for ring, targets in self._options(own, self._foe, self._side, within):
            for target in cells(targets):
                left = 0 if self._any_one and wanted & BIT[target] else wanted & ~BIT[target]
                if (rest := self._line(own ^ BIT[ring] ^ BIT[target], left, hops_left - 1)) is not None:
                    return [Move(self._names[ring], self._names[target]), *rest]
        self._too_few[own, wanted] = hops_left
        return None

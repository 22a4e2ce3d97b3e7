"""Positions to set questions in, from two rings on an open board to a crowded game."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from random import Random

from trainer.engine.board import ROWS, Board
from trainer.engine.geometry import STAR
from trainer.engine.pairs import Pair, on_a_line, pairs_of
from trainer.engine.position import Position, Side, Status
from trainer.engine.table import TableEntry
from trainer.puzzles.kind import NoPuzzle
from trainer.puzzles.making.selfplay import playout
from trainer.puzzles.making.time_limit import tries
from trainer.text.translation import _

# For each level, the range of rings besides the pair on its own side, and of rings on the other.
_COMPANY = {1: ((0, 0), (0, 0)), 2: ((0, 0), (1, 3)), 3: ((1, 2), (3, 4)), 4: ((4, 6), (5, 7)), 5: ((8, 8), (10, 10))}
_TRIES = 3000
# The theme of a pair that stands on one line.
SHARED_LINE = "shared-line"
_PAIRS_A_POSITION = 20
_LONGEST_GAME = 30


def scenes(
    rng: Random,
    board: Board,
    level: int,
    fact: TableEntry | None = None,
    status: Status = Status.PLAY,
    at_home: int = 0,
    theme: str | None = None,
) -> Iterator[tuple[Position, Pair]]:
    """Positions with a pair of the side to move, until the caller has found one that suits.

    With a `fact`, the pair stands on its digits and has a common square that shows its target.
    """
    found = _scenes(rng, board, level, fact, status, at_home)
    return (scene for scene in found if theme != SHARED_LINE or on_a_line(scene[0], *scene[1]))


def _scenes(
    rng: Random, board: Board, level: int, fact: TableEntry | None, status: Status, at_home: int
) -> Iterator[tuple[Position, Pair]]:
    for _try in tries(_TRIES):
        if level == 5 and not (fact or at_home):
            for position in islice(playout(rng, Position.start(board), _LONGEST_GAME), rng.randint(6, 16), None):
                if position.status is status:
                    yield from ((position, pair) for pair in rng.sample(pairs_of(position), _PAIRS_A_POSITION))
        else:
            position, pair = _scatter(rng, board, level, fact, at_home)
            if position.status is status:
                yield position, pair
    raise NoPuzzle(_("No puzzle fits these choices. Try another level, or fewer conditions."))


def _scatter(rng: Random, board: Board, level: int, fact: TableEntry | None, at_home: int) -> tuple[Position, Pair]:
    turn = rng.choice(list(Side))
    pair = place_pair(rng, board, turn, fact)
    friends, foes = (rng.randint(*span) for span in _COMPANY[level])
    rings: dict[Side, list[str]] = {turn: list(pair), turn.other: []}
    drawn = rng.sample(board.names[10:90], max(friends, at_home) + foes + len(pair))
    open_board = [square for square in drawn if square not in pair]
    for side, count in ((turn, max(friends, at_home)), (turn.other, foes)):
        # As in a game, about half of a large side has not left home yet.
        staying = max(count // 2 if count > 3 else 0, at_home * (side is turn))
        home = [square for digit in range(10) if (square := f"{side.home_row}{digit}") not in pair] if staying else []
        rings[side] += rng.sample(home, staying) + [open_board.pop() for _ring in range(count - staying)]
    return Position.of(rings[Side.BLUE], rings[Side.RED], turn, board), pair


def place_pair(rng: Random, board: Board, turn: Side, fact: TableEntry | None) -> Pair:
    if fact is None:
        first, second = rng.sample(board.names[10:90], 2)
    else:
        first, second = rng.sample(rng.choice(_placings(board, turn, fact)), 2)
    return first, second


@lru_cache(maxsize=1500)
def _placings(board: Board, turn: Side, fact: TableEntry) -> list[Pair]:
    """The pairs on a fact's digits that have a common square with its target."""
    rows = ROWS.replace(turn.other.home_row, "")
    showing = board.mask([row + str(fact.target) for row in ROWS])
    pairs = ((first + str(fact.low), second + str(fact.high)) for first in rows for second in rows)
    return [(p, q) for p, q in pairs if p != q and STAR[board.cell[p]] & STAR[board.cell[q]] & showing]


def comes_up(board: Board, fact: TableEntry) -> bool:
    """Whether a move on this board can need a fact. Three equal digits may never share lines."""
    return all(_placings(board, side, fact) for side in Side)


def pick_fact(rng: Random, board: Board, facts: Sequence[TableEntry]) -> TableEntry:
    """One of `facts` that can come up on this board."""
    for fact in rng.sample(facts, len(facts)):
        if comes_up(board, fact):
            return fact
    raise NoPuzzle(_("On this board, no pair of rings ever needs that sum."))

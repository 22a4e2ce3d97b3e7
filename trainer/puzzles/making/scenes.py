"""Positions to set questions in, from two rings on an open board to a crowded game."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from random import Random
from typing import NamedTuple

from trainer.engine.board import ROWS, Board
from trainer.engine.geometry import STAR
from trainer.engine.pairs import Pair, on_a_line, pairs_of
from trainer.engine.position import Position, Side, Status
from trainer.engine.table import TableEntry
from trainer.puzzles.kind import NOTHING_FITS, NoPuzzle
from trainer.puzzles.making.selfplay import playout
from trainer.puzzles.making.time_limit import tries
from trainer.puzzles.puzzle import Focus
from trainer.text.translation import _

# The theme of a pair that stands on one line.
SHARED_LINE = "shared-line"
# For each level, the range of rings besides the pair on its own side, and of rings on the other.
_FRIENDS = {1: (0, 0), 2: (0, 0), 3: (1, 2), 4: (4, 6), 5: (8, 8)}
_FOES = {1: (0, 0), 2: (1, 3), 3: (3, 4), 4: (5, 7), 5: (10, 10)}
_TRIES = 3000
_PAIRS_A_POSITION = 20
_LONGEST_GAME = 30


class Scene(NamedTuple):
    """A position, and a pair of rings of the side to move."""

    position: Position
    pair: Pair


def scenes(
    rng: Random,
    board: Board,
    level: int,
    entry: TableEntry | None = None,
    status: Status = Status.PLAY,
    at_home: int = 0,
    theme: str | None = None,
) -> Iterator[Scene]:
    """Yield scenes until the caller has found one that suits. Raises `NoPuzzle` when the tries or the time run out.

    With an `entry`, the pair stands on its digits and has a common square that shows its target.
    At least `at_home` of the mover's rings stand on their home row.
    """
    from_games = level == 5 and entry is None and not at_home
    for _try in tries(_TRIES):
        batch: Iterable[Scene]
        if from_games:
            batch = _scenes_of_a_game(rng, board, status)
        else:
            batch = [_scattered_scene(rng, board, level, entry, at_home)]
        for scene in batch:
            if scene.position.status is not status:
                continue
            if theme != SHARED_LINE or on_a_line(scene.position, *scene.pair):
                yield scene
    raise NoPuzzle(NOTHING_FITS)


def _scenes_of_a_game(rng: Random, board: Board, status: Status) -> Iterator[Scene]:
    opening_plies = rng.randint(6, 16)
    positions = playout(rng, Position.start(board), _LONGEST_GAME)
    for position in islice(positions, opening_plies, None):
        if position.status is status:
            for pair in rng.sample(pairs_of(position), _PAIRS_A_POSITION):
                yield Scene(position, pair)


def _scattered_scene(rng: Random, board: Board, level: int, entry: TableEntry | None, at_home: int) -> Scene:
    """A pair, with as many other rings as the level has put down at random."""
    turn = rng.choice(list(Side))
    pair = place_pair(rng, board, turn, entry)
    friends = max(rng.randint(*_FRIENDS[level]), at_home)
    foes = rng.randint(*_FOES[level])
    drawn = rng.sample(middle_squares(board), friends + foes + len(pair))
    free_squares = [square for square in drawn if square not in pair]

    def place(side: Side, count: int, least_at_home: int) -> list[str]:
        staying = least_at_home
        if count > 3:
            # As in a game, about half of a large side has not left home yet.
            staying = max(staying, count // 2)
        placed = []
        if staying:
            home_row = [f"{side.home_row}{digit}" for digit in range(10)]
            placed = rng.sample([square for square in home_row if square not in pair], staying)
        while len(placed) < count:
            placed.append(free_squares.pop())
        return placed

    rings = {
        turn: [*pair, *place(turn, friends, at_home)],
        turn.other: place(turn.other, foes, 0),
    }
    return Scene(Position.of(rings[Side.BLUE], rings[Side.RED], turn, board), pair)


def middle_squares(board: Board) -> Sequence[str]:
    """The squares that are on neither home row."""
    return board.names[10:90]


def place_pair(rng: Random, board: Board, turn: Side, entry: TableEntry | None) -> Pair:
    """Choose two squares for a pair: off the home rows, or with an `entry`, wherever a move could need it."""
    if entry is None:
        first, second = rng.sample(middle_squares(board), 2)
    else:
        pair = rng.choice(placings(board, turn, entry))
        first, second = rng.sample(pair, 2)
    return first, second


@lru_cache(maxsize=1500)
def placings(board: Board, turn: Side, entry: TableEntry) -> list[Pair]:
    """List the pairs on an entry's digits that have a common square with its target."""
    rows = ROWS.replace(turn.other.home_row, "")
    on_low = [f"{row}{entry.low}" for row in rows]
    on_high = [f"{row}{entry.high}" for row in rows]
    targets = board.mask([f"{row}{entry.target}" for row in ROWS])
    pairs = []
    for first, second in product(on_low, on_high):
        common = STAR[board.cell[first]] & STAR[board.cell[second]]
        if first != second and common & targets:
            pairs.append((first, second))
    return pairs


def comes_up(board: Board, entry: TableEntry) -> bool:
    """Whether a move on this board can need an entry of the table. Three equal digits may never share lines."""
    return all(placings(board, side, entry) for side in Side)


def pick_entry(rng: Random, board: Board, entries: Sequence[TableEntry]) -> TableEntry:
    """Choose one of `entries` that can come up on this board. Raises `NoPuzzle` if none can."""
    for entry in rng.sample(entries, len(entries)):
        if comes_up(board, entry):
            return entry
    raise NoPuzzle(_("On this board, no pair of rings ever needs that sum."))


def entry_in_focus(rng: Random, board: Board, focus: Focus) -> TableEntry | None:
    """Choose the entry of the table that a puzzle is to be about, or None if the focus names none."""
    if not focus.entries:
        return None
    return pick_entry(rng, board, focus.entries)

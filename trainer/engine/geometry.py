"""Lines of sight on a 10 × 10 grid. A cell is `row * 10 + column`, row a first; a set of cells is a 100-bit integer."""

from collections.abc import Iterator

CELLS = range(100)
EVERYWHERE = (1 << 100) - 1
BIT = [1 << cell for cell in CELLS]
# Indexed by side: 0 is blue, 1 is red.
HOME = (0b1111111111, 0b1111111111 << 90)
GOAL = HOME[::-1]
_AXES = ((0, 1), (1, 0), (1, 1), (1, -1))


def cells(mask: int) -> Iterator[int]:
    """The cells of a set, from the highest down."""
    while mask:
        cell = mask.bit_length() - 1
        yield cell
        mask ^= BIT[cell]


def mask_of(some_cells: list[int]) -> int:
    """Some different cells as a set, with one bit for each."""
    return sum(BIT[cell] for cell in some_cells)


def ray(cell: int, rows: int, columns: int) -> list[int]:
    """The cells met on going from `cell` to the edge, by so many rows and columns a step."""
    row, column = divmod(cell, 10)
    met: list[int] = []
    while True:
        row += rows
        column += columns
        if not (0 <= row < 10 and 0 <= column < 10):
            return met
        met.append(row * 10 + column)


def axes(cell: int) -> list[tuple[list[int], list[int]]]:
    """The row, column and two diagonals through a cell, each as two opposite rays."""
    return [(ray(cell, rows, columns), ray(cell, -rows, -columns)) for rows, columns in _AXES]


class _AxisSight(dict[int, int]):
    """What one cell sees along one axis, by that axis's occupancy. Filled on demand: at most 256 entries."""

    def __init__(self, rays: tuple[list[int], list[int]]) -> None:
        self.rays = rays

    def __missing__(self, occupied: int) -> int:
        seen = 0
        for path in self.rays:
            for cell in path:
                seen |= BIT[cell]
                if occupied & BIT[cell]:
                    break
        self[occupied] = seen
        return seen


# LINE[p][q] is the whole line through two cells, BETWEEN[p][q] the part strictly between; both are 0 if there is none.
LINE = [[0] * 100 for _cell in CELLS]
BETWEEN = [[0] * 100 for _cell in CELLS]
# BEYOND[p][q] is the part of that line behind q, as seen from p.
BEYOND = [[0] * 100 for _cell in CELLS]
# STAR[p] is every cell on a line through p.
STAR = [0] * 100
# For each of a cell's four axes: the cells on which a ring can hide others, and what it sees by their occupancy.
_SIGHT: list[list[tuple[int, _AxisSight]]] = [[] for _cell in CELLS]


def _fill_tables(cell: int) -> None:
    for forward, backward in axes(cell):
        line = mask_of(forward + backward)
        STAR[cell] |= line
        # A ring on the edge hides nothing, so it is left out of the key.
        can_hide = mask_of(forward[:-1] + backward[:-1])
        _SIGHT[cell].append((can_hide, _AxisSight((forward, backward))))
        for path in (forward, backward):
            for steps, other in enumerate(path):
                LINE[cell][other] = line | BIT[cell]
                BETWEEN[cell][other] = mask_of(path[:steps])
                BEYOND[cell][other] = mask_of(path[steps + 1 :])


for _cell in CELLS:
    _fill_tables(_cell)


def sight(cell: int, occupied: int) -> int:
    """The cells that `cell` sees, up to and including the first ring each way."""
    # The four axes are written out, since a loop would slow every search.
    (row, along_row), (column, along_column), (rising, along_rising), (falling, along_falling) = _SIGHT[cell]
    return (
        along_row[occupied & row]
        | along_column[occupied & column]
        | along_rising[occupied & rising]
        | along_falling[occupied & falling]
    )

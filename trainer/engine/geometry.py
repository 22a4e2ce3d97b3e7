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
    while mask:
        cell = mask.bit_length() - 1
        yield cell
        mask ^= BIT[cell]


def mask_of(some_cells: list[int]) -> int:
    return sum(BIT[cell] for cell in some_cells)


def ray(cell: int, rows: int, columns: int) -> list[int]:
    """The cells met on stepping from `cell` to the edge."""
    row, column = divmod(cell, 10)
    steps = ((row + rows * n, column + columns * n) for n in range(1, 10))
    return [r * 10 + c for r, c in steps if 0 <= r < 10 and 0 <= c < 10]


def axes(cell: int) -> list[tuple[list[int], list[int]]]:
    """The row, column and two diagonals through a cell, each as two opposite rays."""
    return [(ray(cell, rows, columns), ray(cell, -rows, -columns)) for rows, columns in _AXES]


class _AxisSight(dict[int, int]):
    """What one cell sees along one axis, by that axis's occupancy. Filled on demand: at most 256 entries."""

    def __init__(self, rays: tuple[list[int], list[int]]) -> None:
        self.rays = rays

    def __missing__(self, occupied: int) -> int:
        seen = 0
        for one_ray in self.rays:
            for cell in one_ray:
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
_SIGHT: list[list[tuple[int, _AxisSight]]] = [[] for _cell in CELLS]

for _cell in CELLS:
    for _rays in axes(_cell):
        _line = mask_of(_rays[0] + _rays[1])
        STAR[_cell] |= _line
        # A ring on the edge hides nothing, so it is left out of the key.
        _SIGHT[_cell].append((mask_of(_rays[0][:-1] + _rays[1][:-1]), _AxisSight(_rays)))
        for _ray in _rays:
            for _steps, _other in enumerate(_ray):
                LINE[_cell][_other] = _line | BIT[_cell]
                BETWEEN[_cell][_other] = mask_of(_ray[:_steps])
                BEYOND[_cell][_other] = mask_of(_ray[_steps + 1 :])


def sight(cell: int, occupied: int) -> int:
    """The cells that `cell` sees, up to and including the first ring each way."""
    (k0, t0), (k1, t1), (k2, t2), (k3, t3) = _SIGHT[cell]
    return t0[occupied & k0] | t1[occupied & k1] | t2[occupied & k2] | t3[occupied & k3]

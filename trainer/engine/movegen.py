"""The rules of movement on bit masks. `own` holds the rings of `side` (0 blue, 1 red), `foe` the others.

Every search spends its time here, so the three rays into a goal are written out where a loop or a helper would be
shorter.
"""

from collections.abc import Iterator
from functools import lru_cache

from trainer.engine.board import Board
from trainer.engine.geometry import (
    BETWEEN,
    BEYOND,
    BIT,
    CELLS,
    EVERYWHERE,
    GOAL,
    HOME,
    LINE,
    cells,
    mask_of,
    ray,
    sight,
)
from trainer.engine.table import digits_reached

# A ring may return to its home row only while no more than this many stand there.
HOME_ROOM = 5
# Each ring's cell, and the cells it may move to.
Options = list[tuple[int, int]]


class _Approach(dict[int, tuple[int, int, int]]):
    """One of the three rays into a goal cell, as a table that is filled on demand.

    For each occupancy of the ray it holds three sets of cells: the front ring, which is the nearest to the goal; the
    cells where a partner would give that ring a sum for the goal; and the cells of the ray that the goal sees.
    """

    def __init__(self, path: list[int], goal: int, reach: list[list[int]]) -> None:
        self.path = path
        self.goal = goal
        self.reach = reach

    def __missing__(self, occupied: int) -> tuple[int, int, int]:
        self[occupied] = self._work_out(occupied)
        return self[occupied]

    def _work_out(self, occupied: int) -> tuple[int, int, int]:
        ring_steps = [step for step, cell in enumerate(self.path) if occupied & BIT[cell]]
        if not ring_steps:
            return 0, 0, mask_of(self.path)
        front = self.path[ring_steps[0]]
        partners = mask_of([cell for cell in CELLS if self.reach[front][cell] & BIT[self.goal]]) & ~BIT[front]
        if len(ring_steps) > 1:
            # The second ring may be the partner, and it blocks any behind it.
            partners &= ~mask_of(self.path[ring_steps[1] + 1 :])
        seen = mask_of(self.path[: ring_steps[0] + 1])
        return BIT[front], partners, seen


# A goal cell, and then the cells and the table of each ray into it: a, b and c. A plain tuple unpacks fastest.
_Goal = tuple[int, int, _Approach, int, _Approach, int, _Approach]


def _cells_reached(first: int, second: int, signs: str, showing: list[int]) -> int:
    """The cells whose digit a sum of two digits can end in. `showing` has the cells that show each digit."""
    return sum(showing[target] for target in digits_reached((first, second), signs))


def _partner_cells(targets: int, digits: list[int], showing: list[int], reached: list[list[int]]) -> list[int]:
    """For a ring on each cell, the other cells on which a partner would give it a sum for the targets' digit."""
    by_digit = []
    for first in range(10):
        by_digit.append(sum(showing[second] for second in range(10) if reached[first][second] & targets))
    return [by_digit[digit] & ~BIT[cell] for cell, digit in enumerate(digits)]


class MoveFinder:
    """Moves, threats and checks on one board."""

    def __init__(self, board: Board, powers: bool) -> None:
        signs = board.signs
        if not powers:
            signs = signs.replace("^", "")
        digits = [int(shown) for shown in board.digits]
        showing = [0] * 10
        for cell, digit in enumerate(digits):
            showing[digit] |= BIT[cell]
        # reached[a][b]: the cells whose digit a sum of the digits a and b can end in.
        reached = []
        for first in range(10):
            reached.append([_cells_reached(first, second, signs, showing) for second in range(10)])

        # reach[p][q]: the same, for rings on the cells p and q.
        self.reach: list[list[int]] = []
        for first in digits:
            self.reach.append([reached[first][second] for second in digits])
        # _partners[target][p]: the other cells on which a ring would have a sum for the target with the ring on p.
        partners_by_digit = [_partner_cells(targets, digits, showing, reached) for targets in showing]
        self._partners = [partners_by_digit[digit] for digit in digits]
        self._open_goals = (self._goals_by_occupancy(0), self._goals_by_occupancy(1))

    def _goals_by_occupancy(self, side: int) -> dict[int, tuple[_Goal, ...]]:
        """The goals that are still empty, for each way in which rings can stand on a side's far row."""
        towards_home = (-1, 1)[side]
        table: dict[int, tuple[_Goal, ...]] = {0: ()}
        for cell in cells(GOAL[side]):
            a, b, c = (_Approach(ray(cell, towards_home, lean), cell, self.reach) for lean in (-1, 0, 1))
            goal = (cell, mask_of(a.path), a, mask_of(b.path), b, mask_of(c.path), c)
            for occupied, empty_goals in list(table.items()):
                table[occupied] = (*empty_goals, goal)
                table[occupied | BIT[cell]] = empty_goals
        return table

    def options(self, own: int, foe: int, side: int, within: int = EVERYWHERE) -> Options:
        """Where each ring can go by the five rules of a move, check aside."""
        occupied = own | foe
        free = within & ~occupied
        # Each ring met so far: its cell, its bit, and the free cells that it sees.
        rings: list[tuple[int, int, int]] = []
        targets_of = [0] * 100
        rest = own
        while rest:
            ring = rest.bit_length() - 1
            rest ^= BIT[ring]
            seen = sight(ring, occupied)
            sees = seen & free
            neighbours = seen & own
            reach = self.reach[ring]
            targets = 0
            for partner, partner_bit, partner_sees in rings:
                common = sees & partner_sees
                if neighbours & partner_bit:
                    # The pair never block each other, so along their shared line one ring's sight is enough.
                    common |= (sees | partner_sees) & LINE[ring][partner]
                elif not common:
                    continue
                common &= reach[partner]
                targets |= common
                targets_of[partner] |= common
            targets_of[ring] = targets
            rings.append((ring, BIT[ring], sees))
        home = HOME[side]
        if (occupied & home).bit_count() > HOME_ROOM:
            for ring, bit, _sees in rings:
                if not bit & home:
                    targets_of[ring] &= ~home
        return [(ring, targets_of[ring]) for ring, _bit, _sees in rings if targets_of[ring]]

    def arrivals(self, own: int, occupied: int, side: int, target: int) -> int:
        """The rings that can go to one empty cell, check aside. For a few cells, this is far cheaper than `options`."""
        in_sight = sight(target, occupied) & own
        partners = self._partners[target]
        beyond = BEYOND[target]
        arriving = 0
        rest = in_sight
        while rest:
            ring = rest.bit_length() - 1
            rest ^= BIT[ring]
            if partners[ring] & in_sight:
                arriving |= BIT[ring]
            if beyond[ring] & own:
                hidden = beyond[ring] & occupied
                # The nearest hidden ring is the lowest bit on a ray that leads up, and otherwise the highest.
                next_in_line = hidden & -hidden if ring > target else BIT[hidden.bit_length() - 1]
                if next_in_line & own & partners[ring]:
                    arriving |= BIT[ring] | next_in_line
        home = HOME[side]
        if BIT[target] & home and (occupied & home).bit_count() > HOME_ROOM:
            return arriving & home
        return arriving

    def threatens(self, own: int, occupied: int, side: int) -> bool:
        """Whether `side` could land, were it to move. Looks outward from the empty goal cells."""
        for _goal, ray_a, table_a, ray_b, table_b, ray_c, table_c in self._open_goals[side][occupied & GOAL[side]]:
            front_a, partners_a, _seen = table_a[occupied & ray_a]
            front_b, partners_b, _seen = table_b[occupied & ray_b]
            front_c, partners_c, _seen = table_c[occupied & ray_c]
            # A partner stands behind the front ring, or in front on another ray. Each pair of rays is tried once.
            if own & front_a and own & partners_a & (ray_a | front_b | front_c):
                return True
            if own & front_b and own & partners_b & (ray_b | front_c):
                return True
            if own & front_c and own & partners_c & ray_c:
                return True
        return False

    def threats(self, own: int, occupied: int, side: int) -> list[tuple[int, int, int]]:
        """Every pair that could land, as (ring, ring, goal)."""
        threats = []
        for goal, ray_a, table_a, ray_b, table_b, ray_c, table_c in self._open_goals[side][occupied & GOAL[side]]:
            front_a, partners_a, _seen = table_a[occupied & ray_a]
            front_b, partners_b, _seen = table_b[occupied & ray_b]
            front_c, partners_c, _seen = table_c[occupied & ray_c]
            for front, partners in (
                (front_a, partners_a & (ray_a | front_b | front_c)),
                (front_b, partners_b & (ray_b | front_c)),
                (front_c, partners_c & ray_c),
            ):
                if own & front and own & partners:
                    for partner in cells(own & partners):
                        threats.append((front.bit_length() - 1, partner, goal))
        return threats

    def legal(self, own: int, foe: int, side: int) -> Options:
        """Every legal move. Empty means mate in check, and a pass otherwise."""
        if self.threatens(foe, own | foe, 1 - side):
            by_ring: dict[int, int] = {}
            for ring, target in self.defences(own, foe, side):
                by_ring[ring] = by_ring.get(ring, 0) | BIT[target]
            return list(by_ring.items())
        return self.options(own, foe, side)

    def defences(self, own: int, foe: int, side: int) -> Iterator[tuple[int, int]]:
        """The legal moves of a side in check, as (ring, target): those that leave no threat, and then landings."""
        occupied = own | foe
        goal = GOAL[side]
        # Nothing is captured, so a defence has to stand in the way of every threat at once.
        in_the_way = EVERYWHERE & ~occupied & ~goal
        for attacker, partner, target in self.threats(foe, occupied, 1 - side):
            in_the_way &= BETWEEN[attacker][target] | BETWEEN[partner][target] | BIT[target]
        for target in cells(in_the_way):
            for ring in cells(self.arrivals(own, occupied, side, target)):
                if not self.threatens(foe, occupied ^ BIT[ring] | BIT[target], 1 - side):
                    yield ring, target
        if self.threatens(own, occupied, side):
            for target in cells(goal & ~occupied):
                for ring in cells(self.arrivals(own, occupied, side, target)):
                    yield ring, target

    def checks(self, own: int, foe: int, side: int, options: Options) -> Options:
        """Those of `options` that give check, for a side that has no landing."""
        occupied = own | foe
        usual, involved = self._checking_cells(own, occupied, side)
        checks = []
        for ring, targets in options:
            bit = BIT[ring]
            if not bit & involved:
                checking = targets & usual
            elif self.threatens(own ^ bit, occupied ^ bit, side):
                # Leaving uncovers a threat, which some targets may block again.
                checking = 0
                for target in cells(targets):
                    moved = own ^ bit | BIT[target]
                    if self.threatens(moved, moved | foe, side):
                        checking |= BIT[target]
            else:
                without_this_ring, _involved = self._checking_cells(own ^ bit, occupied ^ bit, side)
                checking = targets & without_this_ring
            if checking:
                checks.append((ring, checking))
        return checks

    def _checking_cells(self, own: int, occupied: int, side: int) -> tuple[int, int]:
        """The cells where one more ring would make a threat, and the rays whose rings that depends on."""
        checking = 0
        involved = 0
        for _goal, ray_a, table_a, ray_b, table_b, ray_c, table_c in self._open_goals[side][occupied & GOAL[side]]:
            front_a, partners_a, seen_a = table_a[occupied & ray_a]
            front_b, partners_b, seen_b = table_b[occupied & ray_b]
            front_c, partners_c, seen_c = table_c[occupied & ray_c]
            if own & front_a:
                checking |= partners_a & (ray_a | seen_b | seen_c)
                involved |= ray_a
            if own & front_b:
                checking |= partners_b & (ray_b | seen_a | seen_c)
                involved |= ray_b
            if own & front_c:
                checking |= partners_c & (ray_c | seen_a | seen_b)
                involved |= ray_c
        return checking, involved

    def perft(self, own: int, foe: int, side: int, depth: int) -> int:
        """The number of move sequences of a given length, at least 1, in a game that is not over."""
        options = self.legal(own, foe, side)
        if not options:
            if self.threatens(foe, own | foe, 1 - side):
                return 0
            # The pass is the one move.
            if depth == 1:
                return 1
            return self.perft(foe, own, 1 - side, depth - 1)
        if depth == 1:
            return sum([targets.bit_count() for _ring, targets in options])
        total = 0
        for ring, targets in options:
            # A landing ends the game, so no longer sequence begins with one.
            for target in cells(targets & ~GOAL[side]):
                total += self.perft(foe, own ^ BIT[ring] | BIT[target], 1 - side, depth - 1)
        return total


@lru_cache(maxsize=24)
def finder(board: Board, powers: bool = True) -> MoveFinder:
    """A board's move finder. Without `powers`, it plays as someone who knows only + − × and division."""
    return MoveFinder(board, powers)

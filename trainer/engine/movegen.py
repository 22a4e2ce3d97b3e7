"""The rules of movement on bit masks. `own` holds the rings of `side` (0 blue, 1 red), `foe` the others."""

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
from trainer.engine.table import TableEntry

# A ring may return to its home row only while no more than this many stand there.
HOME_ROOM = 5
# Each ring's cell, and the cells it may move to.
Options = list[tuple[int, int]]


class _Approach(dict[int, tuple[int, int, int]]):
    """One of the three rays into a goal cell. For each occupancy of the ray it holds:

    the front ring; the cells where a partner would give it a sum for the goal; the cells that the goal sees.
    """

    def __init__(self, path: list[int], goal: int, reach: list[list[int]]) -> None:
        self.path, self.goal, self.reach = path, goal, reach

    def __missing__(self, occupied: int) -> tuple[int, int, int]:
        rings = [step for step, cell in enumerate(self.path) if occupied & BIT[cell]]
        entry = 0, 0, mask_of(self.path)
        if rings:
            front = self.path[rings[0]]
            hidden = self.path[rings[1] + 1 :] if len(rings) > 1 else []
            fitting = mask_of([cell for cell in CELLS if self.reach[front][cell] & BIT[self.goal]])
            entry = BIT[front], fitting & ~mask_of([front, *hidden]), mask_of(self.path[: rings[0] + 1])
        self[occupied] = entry
        return entry


_Goal = tuple[int, int, _Approach, int, _Approach, int, _Approach]


class MoveFinder:
    """Moves, threats and checks on one board."""

    def __init__(self, board: Board, powers: bool) -> None:
        digits = [int(shown) for shown in board.digits]
        showing = [mask_of([cell for cell in CELLS if digits[cell] == d]) for d in range(10)]

        signs = board.signs if powers else board.signs.replace("^", "")

        def reached(a: int, b: int) -> int:
            facts = (TableEntry.of(a, b, target) for target in range(10))
            return sum(showing[f.target] for f in facts if f.simplest_with(signs))

        by_digits = [[reached(a, b) for b in range(10)] for a in range(10)]
        # reach[p][q]: the cells whose digit a sum of rings on p and q can end in.
        self.reach = [[by_digits[a][b] for b in digits] for a in digits]
        # _partners[target][p]: the other cells on which a ring would have a sum for the target with the ring on p.
        fitting = [
            [sum(showing[b] for b in range(10) if by_digits[a][b] & goals) for a in range(10)] for goals in showing
        ]
        self._partners = [[fitting[target][digits[p]] & ~BIT[p] for p in CELLS] for target in digits]
        self._open_goals = (self._goals_by_occupancy(0), self._goals_by_occupancy(1))

    def _goals_by_occupancy(self, side: int) -> dict[int, tuple[_Goal, ...]]:
        table: dict[int, tuple[_Goal, ...]] = {0: ()}
        for goal in cells(GOAL[side]):
            a, b, c = (_Approach(ray(goal, 1 if side else -1, lean), goal, self.reach) for lean in (-1, 0, 1))
            entry = goal, mask_of(a.path), a, mask_of(b.path), b, mask_of(c.path), c
            table = {
                k: v for key, goals in table.items() for k, v in ((key, (*goals, entry)), (key | BIT[goal], goals))
            }
        return table

    def options(self, own: int, foe: int, side: int, within: int = EVERYWHERE) -> Options:
        """Where each ring can go by the five rules of a move, check aside."""
        occupied = own | foe
        free = within & ~occupied
        rings: list[tuple[int, int, int]] = []
        found = [0] * 100
        rest = own
        while rest:
            p = rest.bit_length() - 1
            rest ^= BIT[p]
            seen = sight(p, occupied)
            sees, neighbours, reach = seen & free, seen & own, self.reach[p]
            mine = 0
            for q, q_bit, q_sees in rings:
                if neighbours & q_bit:
                    # The pair never block each other, so along their shared line one ring's sight is enough.
                    common = (sees & q_sees | (sees | q_sees) & LINE[p][q]) & reach[q]
                elif not (common := sees & q_sees):
                    continue
                else:
                    common &= reach[q]
                mine |= common
                found[q] |= common
            found[p] = mine
            rings.append((p, BIT[p], sees))
        home = HOME[side]
        if (occupied & home).bit_count() > HOME_ROOM:
            return [(p, to) for p, bit, _sees in rings if (to := found[p] if bit & home else found[p] & ~home)]
        return [(p, to) for p, _bit, _sees in rings if (to := found[p])]

    def arrivals(self, own: int, occupied: int, side: int, target: int) -> int:
        """The rings that can go to one empty cell, check aside. For a few cells, this is far cheaper than `options`."""
        in_sight = rest = sight(target, occupied) & own
        partners, beyond, found = self._partners[target], BEYOND[target], 0
        while rest:
            p = rest.bit_length() - 1
            rest ^= BIT[p]
            if partners[p] & in_sight:
                found |= BIT[p]
            if beyond[p] & own:
                hidden = beyond[p] & occupied
                next_in_line = hidden & -hidden if p > target else BIT[hidden.bit_length() - 1]
                if next_in_line & own & partners[p]:
                    found |= BIT[p] | next_in_line
        home = HOME[side]
        if BIT[target] & home and (occupied & home).bit_count() > HOME_ROOM:
            return found & home
        return found

    def threatens(self, own: int, occupied: int, side: int) -> bool:
        """Whether `side` could land, were it to move. Looks outward from the empty goal cells."""
        for _goal, r0, t0, r1, t1, r2, t2 in self._open_goals[side][occupied & GOAL[side]]:
            a, with_a, _seen = t0[occupied & r0]
            b, with_b, _seen = t1[occupied & r1]
            c, with_c, _seen = t2[occupied & r2]
            if (
                (own & a and own & with_a & (r0 | b | c))
                or (own & b and own & with_b & (r1 | c))
                or (own & c and own & with_c & r2)
            ):
                return True
        return False

    def threats(self, own: int, occupied: int, side: int) -> list[tuple[int, int, int]]:
        """Every pair that could land, as (ring, ring, goal)."""
        found = []
        for goal, r0, t0, r1, t1, r2, t2 in self._open_goals[side][occupied & GOAL[side]]:
            a, with_a, _seen = t0[occupied & r0]
            b, with_b, _seen = t1[occupied & r1]
            c, with_c, _seen = t2[occupied & r2]
            for front, partners in ((a, with_a & (r0 | b | c)), (b, with_b & (r1 | c)), (c, with_c & r2)):
                if own & front and own & partners:
                    found += [(front.bit_length() - 1, partner, goal) for partner in cells(own & partners)]
        return found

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
        occupied, goal = own | foe, GOAL[side]
        # Nothing is captured, so a defence has to stand in the way of every threat at once.
        in_the_way = EVERYWHERE & ~occupied & ~goal
        for p, q, target in self.threats(foe, occupied, 1 - side):
            in_the_way &= BETWEEN[p][target] | BETWEEN[q][target] | BIT[target]
        for target in cells(in_the_way):
            for ring in cells(self.arrivals(own, occupied, side, target)):
                if not self.threatens(foe, occupied ^ BIT[ring] | BIT[target], 1 - side):
                    yield ring, target
        if self.threatens(own, occupied, side):
            for target in cells(goal & ~occupied):
                yield from ((ring, target) for ring in cells(self.arrivals(own, occupied, side, target)))

    def checks(self, own: int, foe: int, side: int, options: Options) -> Options:
        """Those of `options` that give check, for a side that has no landing."""
        occupied = own | foe
        usual, involved = self._checking_cells(own, occupied, side)
        found = []
        for ring, targets in options:
            bit = BIT[ring]
            if not bit & involved:
                checking = targets & usual
            elif self.threatens(own ^ bit, occupied ^ bit, side):
                after = ((BIT[cell], own ^ bit | BIT[cell]) for cell in cells(targets))
                checking = sum(target for target, moved in after if self.threatens(moved, moved | foe, side))
            else:
                checking = targets & self._checking_cells(own ^ bit, occupied ^ bit, side)[0]
            if checking:
                found.append((ring, checking))
        return found

    def _checking_cells(self, own: int, occupied: int, side: int) -> tuple[int, int]:
        """The cells where one more ring would make a threat, and the rays whose rings that depends on."""
        checking = involved = 0
        for _goal, r0, t0, r1, t1, r2, t2 in self._open_goals[side][occupied & GOAL[side]]:
            a, with_a, seen_a = t0[occupied & r0]
            b, with_b, seen_b = t1[occupied & r1]
            c, with_c, seen_c = t2[occupied & r2]
            if own & a:
                checking |= with_a & (r0 | seen_b | seen_c)
                involved |= r0
            if own & b:
                checking |= with_b & (r1 | seen_a | seen_c)
                involved |= r1
            if own & c:
                checking |= with_c & (r2 | seen_a | seen_b)
                involved |= r2
        return checking, involved

    def perft(self, own: int, foe: int, side: int, depth: int) -> int:
        """The number of move sequences of a given length, at least 1, in a game that is not over."""
        options = self.legal(own, foe, side)
        if not options:
            if self.threatens(foe, own | foe, 1 - side):
                return 0
            return 1 if depth == 1 else self.perft(foe, own, 1 - side, depth - 1)
        if depth == 1:
            return sum([targets.bit_count() for _ring, targets in options])
        return sum(
            self.perft(foe, own ^ BIT[ring] | BIT[target], 1 - side, depth - 1)
            for ring, targets in options
            for target in cells(targets & ~GOAL[side])
        )


@lru_cache(maxsize=24)
def finder(board: Board, powers: bool = True) -> MoveFinder:
    """A board's move finder. Without `powers`, it plays as someone who knows only + − × and division."""
    return MoveFinder(board, powers)

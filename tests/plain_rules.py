"""The rules, square by square and with no cleverness, to test the engine against. It imports nothing of the trainer."""

from functools import cache
from itertools import combinations, permutations, product
from typing import NamedTuple

ROWS = "abcdefghkm"
HOME = {"b": "a", "r": "m"}
OTHER = {"b": "r", "r": "b"}
PASS = "--"


def sums(first, second, powers=True, below=100):
    """Every (left, sign, right, result) of two numbers that end in these digits, in either order."""
    for x, y in product(range(first, below, 10), range(second, below, 10)):
        for a, b in ((x, y), (y, x)):
            yield a, "+", b, a + b
            yield a, "*", b, a * b
            if a >= b:
                yield a, "-", b, a - b
            if b and a % b == 0:
                yield a, ":", b, a // b
            if powers and (a or b):
                yield a, "^", b, a**b


@cache
def reached(first, second, powers=True):
    return {result % 10 for *_parts, result in sums(first, second, powers, below=200)}


@cache
def _places(digits):
    return {ROWS[at // 10] + shown: divmod(at, 10) for at, shown in enumerate(digits)}


@cache
def between(digits, start, end):
    """The squares strictly between two others, or None if they share no row, column or diagonal."""
    places = _places(digits)
    (row, column), (end_row, end_column) = places[start], places[end]
    up, across = end_row - row, end_column - column
    if start == end or (up and across and abs(up) != abs(across)):
        return None
    steps = max(abs(up), abs(across))
    passed = [(row + up * n // steps, column + across * n // steps) for n in range(1, steps)]
    return frozenset(square for square, place in places.items() if place in passed)


class Plain(NamedTuple):
    """A position. `digits` lists the board from row a to row m. Without `powers`, only + − × : count."""

    digits: str
    own: frozenset
    foe: frozenset
    turn: str
    powers: bool = True

    @classmethod
    def of(cls, position, powers=True):
        """From the text and the board of one of the trainer's positions."""
        blue, red, turn = str(position).split("/")
        own, foe = (frozenset(filter(None, side.split(","))) for side in ((blue, red) if turn == "b" else (red, blue)))
        return cls(position.board.digits, own, foe, turn, powers)

    def __str__(self):
        blue, red = (self.own, self.foe) if self.turn == "b" else (self.foe, self.own)
        return f"{','.join(sorted(blue))}/{','.join(sorted(red))}/{self.turn}"

    def after(self, move):
        own = self.own if move == PASS else self.own - {move[:2]} | {move[3:]}
        return Plain(self.digits, self.foe, own, OTHER[self.turn], self.powers)

    def is_common(self, pair, square):
        return all(between(self.digits, ring, square) is not None for ring in pair)

    def common_squares(self, pair):
        return sorted(square for square in _places(self.digits) if self.is_common(pair, square))

    def blockers(self, pair, square):
        paths = between(self.digits, pair[0], square) | between(self.digits, pair[1], square)
        return (paths & (self.own | self.foe)) - set(pair)

    def has_sum(self, pair, square):
        return int(square[1]) in reached(int(pair[0][1]), int(pair[1][1]), self.powers)

    def may_enter(self, ring, square):
        home = HOME[self.turn]
        returning = square[0] == home and ring[0] != home
        return not returning or sum(other[0] == home for other in self.own | self.foe) <= 5

    def ways(self, rows=ROWS):
        """Each (ring, partner, square) that the five rules of a move allow, check aside."""
        for square in (row + shown for row in rows for shown in "0123456789"):
            if square in self.own or square in self.foe:
                continue
            lined_up = [ring for ring in self.own if between(self.digits, ring, square) is not None]
            for pair in permutations(lined_up, 2):
                if self.has_sum(pair, square) and not self.blockers(pair, square) and self.may_enter(pair[0], square):
                    yield *pair, square

    def landings(self):
        return sorted({f"{ring}-{square}" for ring, _partner, square in self.ways(HOME[OTHER[self.turn]])})

    def lands(self, move):
        return move != PASS and move[3] == HOME[OTHER[self.turn]]

    def landed(self):
        goal, home = HOME[OTHER[self.turn]], HOME[self.turn]
        return any(ring[0] == goal for ring in self.own) or any(ring[0] == home for ring in self.foe)

    def in_check(self):
        return bool(self.after(PASS).landings())

    def answers_check(self, move):
        return self.lands(move) or not self.after(move).landings()

    def moves(self):
        if self.landed():
            return []
        moves = sorted({f"{ring}-{square}" for ring, _partner, square in self.ways()})
        return list(filter(self.answers_check, moves)) if self.in_check() else moves

    def partners(self, move):
        """The rings that can partner a legal move."""
        return sorted(partner for ring, partner, square in self.ways(move[3]) if f"{ring}-{square}" == move)

    def status(self):
        if self.landed():
            return "landed"
        if self.in_check():
            return "check" if self.moves() else "mate"
        return "play" if self.moves() else "pass"

    def choices(self):
        return self.moves() or ([PASS] if self.status() == "pass" else [])

    def pairs(self):
        return list(combinations(sorted(self.own), 2))

    def verdict(self, pair, square):
        if not self.is_common(pair, square):
            return "not-common"
        if square in self.own | self.foe:
            return "occupied"
        if self.blockers(pair, square):
            return "blocked"
        if not self.has_sum(pair, square):
            return "no-sum"
        movers = [ring for ring in pair if self.may_enter(ring, square)]
        if not movers:
            return "home-row"
        if self.in_check() and not any(self.answers_check(f"{ring}-{square}") for ring in movers):
            return "undefended"
        return "legal"

    def perft(self, depth):
        return sum(self.after(move).perft(depth - 1) for move in self.choices()) if depth else 1

    def wins(self, move, n):
        then = self.after(move)
        if self.lands(move) or (then.in_check() and not then.moves()):
            return True
        if n == 1 or then.landings():
            return False
        return all(then.after(reply).can_win(n - 1) for reply in then.choices())

    def can_win(self, n):
        return bool(self.landings()) or any(self.wins(move, n) for move in self.choices())

    def winning_moves(self, n):
        return [move for move in self.choices() if self.wins(move, n)]

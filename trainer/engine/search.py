"""Forced wins.

A move wins in 1 if it lands or mates. It wins in N if it wins in 1, or if no reply lands and every reply leaves a move
that wins in N − 1. A pass is a move. Every answer is exact: a search that runs out of its allowance raises `Unproved`
and claims nothing. A search remembers a limited number of positions, so its memory is bounded.
"""

from collections.abc import Callable, Iterator
from itertools import chain

from trainer.engine.board import Board
from trainer.engine.geometry import BIT, cells
from trainer.engine.movegen import Options, finder
from trainer.engine.pairs import landings, lands
from trainer.engine.position import PASS, Move, Position, Status, after, masks
from trainer.text.errors import InputError
from trainer.text.translation import _

MAX_DEPTH = 5
_RECENT_MOVES = 3
# About 12 MB.
_MOST_REMEMBERED = 100_000
# Inside the search a move is the two bits that it flips, so a pass is 0.
_PASS = 0


class Unproved(Exception):
    """The search was stopped before it knew."""


def choices(position: Position) -> list[Move]:
    """The legal moves, or the pass where the side must pass. Empty when the game is over."""
    moves = position.legal_moves()
    if not moves and position.status is Status.PASS:
        return [PASS]
    return moves


class Search:
    """One search on one board. `nodes` and `stop` limit it; `checks_only` finds only wins made of checks."""

    def __init__(
        self,
        board: Board,
        *,
        nodes: int | None = None,
        stop: Callable[[], bool] | None = None,
        checks_only: bool = False,
        powers: bool = True,
    ) -> None:
        self._moves = finder(board, powers)
        self._nodes_left = nodes
        self._stop = stop
        self._checks_only = checks_only
        # What worked in a neighbouring position usually works again.
        # These moves are kept by side and depth. The depth is negative for escapes.
        self._recent: dict[tuple[int, int], list[int]] = {}
        # The last defence, as (ring, target), to a check given on each square.
        self._last_defences: dict[int, tuple[int, int]] = {}
        # Results of `_win`. The same moves in another order lead to the same position.
        self._known: dict[int, int | None] = {}

    def wins(self, position: Position, move: Move, n: int) -> bool:
        """Whether a legal move wins in `n`."""
        if lands(position, move):
            return True
        own, foe, side = masks(after(position, move))
        # Only a check can mate, and asking that is far cheaper than finding a reply.
        if n == 1 and not self._moves.threatens(foe, own | foe, 1 - side):
            return False
        return self._escape(own, foe, side, n - 1) is None

    def winning_moves(self, position: Position, n: int) -> list[Move]:
        """Every move that wins in `n`, sorted."""
        return [move for move in choices(position) if self.wins(position, move, n)]

    def a_win(self, position: Position, n: int) -> Move | None:
        """Some move that wins in `n`, in a game that is not over."""
        if landing_moves := landings(position):
            return landing_moves[0]
        return _named(position, self._win(*masks(position), n))

    def fastest_win(self, position: Position, limit: int) -> tuple[int, Move] | None:
        """The fewest moves, up to `limit`, in which the side to move wins, and a move that does it."""
        for n in range(1, limit + 1):
            if move := self.a_win(position, n):
                return n, move
        return None

    def an_escape(self, position: Position, n: int) -> Move | None:
        """Some move that lands or leaves the opponent no win in `n`, in a game where nobody has landed."""
        if landing_moves := landings(position):
            return landing_moves[0]
        return _named(position, self._escape(*masks(position), n))

    def stubborn_defence(self, position: Position, n: int) -> Move:
        """The reply that lasts longest and leaves the fewest wins, for a side that loses in `n` anyway."""
        replies = choices(position)
        for depth in range(1, n):
            lasting = [reply for reply in replies if not self.a_win(after(position, reply), depth)]
            if not lasting:
                break
            replies = lasting

        def resistance(reply: Move) -> tuple[bool, int]:
            next_position = after(position, reply)
            allows_landing = bool(landings(next_position))
            if n == 1:
                return allows_landing, len(self._mates(*masks(next_position)))
            # Counting wins in 2 would be slow; there, the fewer moves the attacker has, the better.
            return allows_landing, len(next_position.legal_moves())

        return min(replies, key=resistance)

    def _mates(self, own: int, foe: int, side: int) -> list[int]:
        """Every move that mates. There are none for a side that can land."""
        moves = self._moves
        if moves.threatens(own, own | foe, side):
            return []
        checks = _flips(moves.checks(own, foe, side, moves.legal(own, foe, side)))
        return [move for move in checks if self._escape(foe, own ^ move, 1 - side, 0) is None]

    def _win(self, own: int, foe: int, side: int, n: int) -> int | None:
        """A move that wins in `n`, for a side that cannot land."""
        # One number holds both sets of rings, the depth and the side, and takes less room than a tuple.
        key = (own << 100 | foe) << 5 | n << 1 | side
        if key not in self._known:
            self._spend_a_node()
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            if n == 1:
                self._known[key] = self._mate(own, foe, side)
            else:
                self._known[key] = self._longer_win(own, foe, side, n)
        return self._known[key]

    def _spend_a_node(self) -> None:
        if self._nodes_left is not None:
            self._nodes_left -= 1
            if self._nodes_left < 0:
                raise Unproved
        if self._stop is not None and self._stop():
            raise Unproved

    def _mate(self, own: int, foe: int, side: int) -> int | None:
        """A move that mates, for a side that cannot land. Recent mates are tried first."""
        moves = self._moves
        recent = self._recent.setdefault((side, 1), [])
        tried = recent
        if moves.threatens(foe, own | foe, 1 - side):
            # A side in check has so few moves that listing them is the quicker way.
            tried = []
        # A recent move may uncover a check on its own side. The foe's landing then counts as a defence.
        for move in self._still_possible(own, foe, side, tried):
            if moves.threatens(own ^ move, own ^ move | foe, side) and not self._defends(foe, own, 1 - side, move):
                return _remember(recent, move)
        for move in _flips(moves.checks(own, foe, side, moves.legal(own, foe, side))):
            if move not in tried and not self._defends(foe, own, 1 - side, move):
                return _remember(recent, move)
        return None

    def _defends(self, own: int, foe: int, side: int, check: int) -> bool:
        """Whether there is an answer to the foe's move `check`. The one that answered it last time is tried first."""
        moves = self._moves
        foe ^= check
        occupied = own | foe
        # A check on the same square is much the same, whichever ring gives it.
        square = check & foe
        if usual := self._last_defences.get(square):
            ring, target = usual
            rings = 0
            if not BIT[target] & occupied:
                rings = moves.arrivals(own, occupied, side, target)
            mover = BIT[ring] & rings
            if not mover:
                # Any other ring that can get there may do as well. This takes the lowest.
                mover = rings & -rings
            if mover and not moves.threatens(foe, occupied ^ mover | BIT[target], 1 - side):
                return True
        for defence in moves.defences(own, foe, side):
            self._last_defences[square] = defence
            return True
        return False

    def _longer_win(self, own: int, foe: int, side: int, n: int) -> int | None:
        """A move that wins in `n`, which is 2 or more."""
        recent = self._recent.setdefault((side, n), [])
        for move in self._candidates(own, foe, side, recent, quiet_too=not self._checks_only):
            if self._escape(foe, own ^ move, 1 - side, n - 1) is None:
                return _remember(recent, move)
        return None

    def _still_possible(self, own: int, foe: int, side: int, recent: list[int]) -> Iterator[int]:
        """Those recent moves that can be made here, check aside. Often one will do, and saves listing all moves."""
        for move in recent:
            ring = move & own
            target = move & ~(own | foe)
            if ring and target and ring & self._moves.arrivals(own, own | foe, side, target.bit_length() - 1):
                yield move

    def _escape(self, own: int, foe: int, side: int, n: int) -> int | None:
        """A move after which the foe has no win in `n`; with n = 0, any move. A landing is reported as a pass."""
        moves = self._moves
        occupied = own | foe
        if moves.threatens(own, occupied, side):
            return _PASS
        if n == 0:
            if not moves.threatens(foe, occupied, 1 - side):
                return next(_flips(moves.options(own, foe, side)), _PASS)
            for ring, target in moves.defences(own, foe, side):
                return BIT[ring] | BIT[target]
            return None
        recent = self._recent.setdefault((side, -n), [])
        candidates = self._candidates(own, foe, side, recent, quiet_too=True)
        if n == 1:
            candidates = chain(self._still_possible(own, foe, side, recent), candidates)
        for move in candidates:
            moved = own ^ move
            if not moves.threatens(foe, moved | foe, 1 - side) and self._win(foe, moved, 1 - side, n) is None:
                return _remember(recent, move)
        return None

    def _candidates(self, own: int, foe: int, side: int, recent: list[int], quiet_too: bool) -> Iterator[int]:
        """Legal moves, checks first: they leave few answers, so they are the cheapest to prove or refute."""
        moves = self._moves
        options = moves.legal(own, foe, side)
        if not options:
            if quiet_too and not moves.threatens(foe, own | foe, 1 - side):
                yield _PASS
            return
        checks = moves.checks(own, foe, side, options)
        yield from _recent_first(checks, own, recent)
        if quiet_too:
            checking = dict(checks)
            quiet = [(ring, targets & ~checking.get(ring, 0)) for ring, targets in options]
            yield from _recent_first(quiet, own, recent)


def _flips(options: Options) -> Iterator[int]:
    """Each move of the options, as the two bits that it flips."""
    for ring, targets in options:
        for target in cells(targets):
            yield BIT[ring] | BIT[target]


def _recent_first(options: Options, own: int, recent: list[int]) -> Iterator[int]:
    """Each move of the options once, beginning with those that worked recently."""
    targets_of = dict(options)
    first = []
    for move in recent:
        ring = (move & own).bit_length() - 1
        if targets_of.get(ring, 0) & move:
            first.append(move)
    yield from first
    for move in _flips(options):
        if move not in first:
            yield move


def _remember(recent: list[int], move: int) -> int:
    """Put a move at the front of the recent ones, and return it."""
    if move in recent:
        recent.remove(move)
    recent.insert(0, move)
    del recent[_RECENT_MOVES:]
    return move


def _named(position: Position, move: int | None) -> Move | None:
    """A move of the search, by the names of its squares."""
    if move is None:
        return None
    if move == _PASS:
        return PASS
    own, _foe, _side = masks(position)
    ring = (move & own).bit_length() - 1
    target = (move & ~own).bit_length() - 1
    return Move(position.board.names[ring], position.board.names[target])


def check_depth(n: int) -> None:
    """Raise an InputError unless a search can go to this depth."""
    if not 1 <= n <= MAX_DEPTH:
        raise InputError(_("The depth must be from {low} to {high}.", low=1, high=MAX_DEPTH))


def winning_moves(position: Position, n: int) -> list[Move]:
    """Every move that wins in `n`, sorted."""
    check_depth(n)
    return Search(position.board).winning_moves(position, n)

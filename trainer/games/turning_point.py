"""The last move at which the loser could have held. Only what was proved is claimed."""

from collections.abc import Generator
from contextlib import suppress
from typing import NamedTuple, TypeVar

from trainer.engine.board import Board
from trainer.engine.computer import pressure
from trainer.engine.pairs import gives_check
from trainer.engine.position import Move, Position, Side, after
from trainer.engine.search import Search, Unproved, choices
from trainer.games.game import Game

T = TypeVar("T")
# A search that yields between its short steps, so that other work can take turns with it.
Stepwise = Generator[None, None, T]

# Wins of up to this many moves are searched for in full.
SURE_DEPTH = 3
# For all that is deeper: about ten seconds. Counted in nodes, so that a busy machine finds the same.
DEEP_NODES = 80_000
_LONGEST_RUN_OF_CHECKS = 7
_NODES_FOR_CHECKS = 3000


class Holding(NamedTuple):
    """A move after which the opponent has no win in `depth`."""

    move: Move
    depth: int


class TurningPoint(NamedTuple):
    """The move that lost a game. It was played at `ply`, counted from 0, and loses within `loses_in`."""

    ply: int
    loses_in: int
    better: Holding


class Prover:
    """Proves wins and defences. All its searches beyond the sure depth share one allowance of nodes."""

    def __init__(self, board: Board, deep_nodes: int) -> None:
        self._board = board
        self._sure = Search(board)
        self._deep = Search(board, nodes=deep_nodes)

    def win_within(self, position: Position) -> int | None:
        """The length of the fastest win of the side to move, up to the sure depth."""
        if position.winner:
            return None
        return _length_of(self._sure.fastest_win(position, SURE_DEPTH))

    def way_to_hold(self, position: Position, played: Move, loses_in: int) -> Stepwise[Holding | int]:
        """Another move that holds. If every move loses, then instead the longest that the win takes."""
        if own_win := self._sure.fastest_win(position, SURE_DEPTH):
            _length, winning_move = own_win
            return Holding(winning_move, max(loses_in, SURE_DEPTH))
        longest = loses_in
        # Active moves first. A check may only put the loss off, so those come last and are searched a move deeper.
        others = [move for move in position.legal_moves() if move != played]
        others.sort(key=lambda move: -pressure(after(position, move)))
        for move in others:
            yield
            outcome = yield from self._try_defence(position, move, loses_in)
            if isinstance(outcome, Holding):
                return outcome
            longest = max(longest, outcome)
        return longest

    def _try_defence(self, position: Position, move: Move, loses_in: int) -> Stepwise[Holding | int]:
        """How deep a move is proved to hold, or else in how many moves it loses."""
        next_position = after(position, move)
        quick_loss = self.win_within(next_position) or self._run_of_checks(next_position)
        if quick_loss:
            return quick_loss
        deepest = max(loses_in, SURE_DEPTH + 1)
        if gives_check(position, move):
            deepest += 1
        holds_for = SURE_DEPTH
        with suppress(Unproved):
            for depth in range(SURE_DEPTH + 1, deepest + 1):
                loses = yield from self._wins(next_position, depth)
                if loses:
                    return depth
                holds_for = depth
        return Holding(move, holds_for)

    def _run_of_checks(self, position: Position) -> int | None:
        search = Search(self._board, nodes=_NODES_FOR_CHECKS, checks_only=True)
        try:
            return _length_of(search.fastest_win(position, _LONGEST_RUN_OF_CHECKS))
        except Unproved:
            return None

    def _wins(self, position: Position, n: int) -> Stepwise[bool]:
        checks_first = sorted(choices(position), key=lambda move: not gives_check(position, move))
        for move in checks_first:
            if self._deep.wins(position, move, n):
                return True
            yield
        return False


def _length_of(win: tuple[int, Move] | None) -> int | None:
    if win is None:
        return None
    length, _move = win
    return length


def turning_point(game: Game, deep_nodes: int = DEEP_NODES) -> Stepwise[TurningPoint | None]:
    """Find the last move at which the loser could have held.

    There is none if nobody is shown to have lost by force, or the loser was lost from the start.
    """
    prover = Prover(game.start.board, deep_nodes)
    loser, lost_within = yield from _loser(game, prover)
    for ply in reversed(range(len(game.turns))):
        if game.positions[ply].turn is not loser:
            continue
        loses_in = prover.win_within(game.positions[ply + 1])
        if loses_in is None:
            # If the loser's next position was lost, the winner's move in between won in one more.
            loses_in = lost_within + 1
        defence = yield from prover.way_to_hold(game.positions[ply], game.turns[ply].move, loses_in)
        if isinstance(defence, Holding):
            return TurningPoint(ply, loses_in, defence)
        lost_within = defence
    return None


def _loser(game: Game, prover: Prover) -> Stepwise[tuple[Side | None, int]]:
    """Who is lost in the last position, and within how many of the winner's moves."""
    last = game.position
    if last.winner:
        return last.winner.other, 0
    if game.ending and not game.winner:
        return None, 0
    loser = None
    lost_within = 0
    if wins_in := prover.win_within(last):
        loser = last.turn.other
        lost_within = wins_in
    elif Search(last.board).an_escape(last, SURE_DEPTH) is None:
        loser = last.turn
        lost_within = SURE_DEPTH
    yield
    if loser is game.winner:
        # The side that was winning resigned, or ran out of time.
        return None, lost_within
    return loser, lost_within


def all_at_once(steps: Stepwise[T]) -> T:
    """Run a stepwise search to its end, and return its result."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result

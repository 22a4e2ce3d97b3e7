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
    """`ply` counts from 0. The move played there loses within `loses_in`."""

    ply: int
    loses_in: int
    better: Holding


class Prover:
    def __init__(self, board: Board, deep_nodes: int) -> None:
        self._board, self._sure, self._deep = board, Search(board), Search(board, nodes=deep_nodes)

    def win_within(self, position: Position) -> int | None:
        """The length of the fastest win of the side to move, up to the sure depth."""
        win = None if position.winner else self._sure.fastest_win(position, SURE_DEPTH)
        return win[0] if win else None

    def way_to_hold(self, position: Position, played: Move, loses_in: int) -> Stepwise[Holding | int]:
        """Another move that holds. If every move loses, then instead the longest that the win takes."""
        longest = loses_in
        if own_win := self._sure.fastest_win(position, SURE_DEPTH):
            return Holding(own_win[1], max(loses_in, SURE_DEPTH))
        # Active moves first. A check may only put the loss off, so those come last and are searched a move deeper.
        others = [move for move in position.legal_moves() if move != played]
        for move in sorted(others, key=lambda one: -pressure(after(position, one))):
            yield
            then = after(position, move)
            if loss := self.win_within(then) or self._run_of_checks(then):
                longest = max(longest, loss)
                continue
            deepest, held = max(loses_in, SURE_DEPTH + 1) + gives_check(position, move), SURE_DEPTH
            with suppress(Unproved):
                while held < deepest and not loss:
                    if (yield from self._wins(then, held + 1)):
                        loss = held + 1
                    else:
                        held += 1
            if not loss:
                return Holding(move, held)
            longest = max(longest, loss)
        return longest

    def _run_of_checks(self, position: Position) -> int | None:
        search = Search(self._board, nodes=_NODES_FOR_CHECKS, checks_only=True)
        with suppress(Unproved):
            if win := search.fastest_win(position, _LONGEST_RUN_OF_CHECKS):
                return win[0]
        return None

    def _wins(self, position: Position, n: int) -> Stepwise[bool]:
        for move in sorted(choices(position), key=lambda one: not gives_check(position, one)):
            if self._deep.wins(position, move, n):
                return True
            yield
        return False


def turning_point(game: Game, deep_nodes: int = DEEP_NODES) -> Stepwise[TurningPoint | None]:
    """None if nobody is shown to have lost by force, or the loser was lost from the start."""
    prover = Prover(game.start.board, deep_nodes)
    loser, lost_within = yield from _loser(game, prover)
    for ply in reversed(range(len(game.turns))):
        if game.positions[ply].turn is not loser:
            continue
        # If the loser's next position was lost, the winner's move in between won in one more.
        loses_in = prover.win_within(game.positions[ply + 1]) or lost_within + 1
        found = yield from prover.way_to_hold(game.positions[ply], game.turns[ply].move, loses_in)
        if isinstance(found, Holding):
            return TurningPoint(ply, loses_in, found)
        lost_within = found
    return None


def _loser(game: Game, prover: Prover) -> Stepwise[tuple[Side | None, int]]:
    """Who is lost in the last position, and within how many of the winner's moves."""
    last = game.position
    if last.winner:
        return last.winner.other, 0
    if game.ending and not game.winner:
        return None, 0
    loser, lost_within = None, 0
    if win := prover.win_within(last):
        loser, lost_within = last.turn.other, win
    elif Search(last.board).an_escape(last, SURE_DEPTH) is None:
        loser, lost_within = last.turn, SURE_DEPTH
    yield
    return (None if loser is game.winner else loser), lost_within


def all_at_once(steps: Stepwise[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result

"""The computer player. Each level sees a little further than the one below."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from random import Random
from typing import NamedTuple

from trainer.engine.board import Board
from trainer.engine.movegen import MoveFinder, finder
from trainer.engine.pairs import entry_of, landings, partners
from trainer.engine.position import PASS, Move, Position, after, masks, named_moves
from trainer.engine.search import Search, Unproved
from trainer.engine.table import TableEntry
from trainer.text.errors import InputError
from trainer.text.translation import _

LEVELS = range(1, 6)
# Leaves room, inside the promised second, for a busy machine to notice the deadline.
THINKING_SECONDS = 0.75
_BEGINNER_SEES_A_LANDING = 0.7
_LONGEST_RUN_OF_CHECKS = 5
_LEVELS_FOR_BEGINNERS = 2
# A check that does not win only uses the threat up.
_PRESSURE_OF_A_CHECK = -100


class _Lookahead(NamedTuple):
    """A search for a win in so many moves."""

    search: Search
    depth: int

    def win_in(self, position: Position) -> Move | None:
        return self.search.a_win(position, self.depth)


class _Plan(NamedTuple):
    """What a level looks for, cheapest first: wins of its own, and wins that a move would give its opponent."""

    attacks: list[_Lookahead]
    dangers: list[_Lookahead]


def choose_move(
    position: Position,
    level: int,
    rng: Random,
    seconds: float = THINKING_SECONDS,
    seen: Collection[Position] = (),
    clock: Callable[[], float] = time.monotonic,
    easy_sums: bool = False,
    among: Collection[Move] = (),
    taste: Callable[[Position, Move], float] | None = None,
    to_practise: Collection[TableEntry] = (),
) -> Move:
    """Choose the computer's move, or the pass. It avoids positions in `seen` where it has a choice.

    With `easy_sums`, of moves that are as safe it takes one that needs an entry `to_practise`, or else the one with the
    simplest sum. With a `taste`, it takes the one that it values most.
    Level 1 keeps to the moves `among`, if any are given.
    """
    if level not in LEVELS:
        raise InputError(_("The level must be from 1 to 5."))
    if position.winner:
        raise InputError(_("The game is over: there is no move to make."))
    started = clock()
    moves = list(among) or position.legal_moves()
    if not moves:
        return PASS
    if len(moves) == 1:
        return moves[0]

    # The sorts below are stable, so each counts for more than those before it.
    rng.shuffle(moves)
    if taste:
        moves.sort(key=lambda move: -taste(position, move))
    if level <= _LEVELS_FOR_BEGINNERS:
        # Their opponents may not have met powers, so these come last.
        without_powers = _moves_without_powers(position)
        moves.sort(key=lambda move: move not in without_powers)
    if level == 1:
        return _beginners_move(position, moves, rng)
    if win := Search(position.board).a_win(position, 1):
        return win

    plan = _plan(position.board, level, lambda share: clock() > started + share * seconds)
    if level == 5:
        moves.sort(key=lambda move: -pressure(after(position, move)))
    for attack in plan.attacks:
        with suppress(Unproved):
            if win := attack.win_in(position):
                return win
    if easy_sums:
        moves.sort(key=lambda move: _effort(position, move, to_practise))
    moves.sort(key=lambda move: after(position, move) in seen)
    return _safest(position, moves, plan.dangers)


def _moves_without_powers(position: Position) -> set[Move]:
    options = finder(position.board, False).options(*masks(position))
    return set(named_moves(position.board, options))


def _beginners_move(position: Position, moves: list[Move], rng: Random) -> Move:
    """The first of the moves, unless there is a landing and the beginner happens to see it."""
    landing_moves = [move for move in landings(position) if move in moves]
    if landing_moves and rng.random() < _BEGINNER_SEES_A_LANDING:
        return rng.choice(landing_moves)
    return moves[0]


def _plan(board: Board, level: int, has_used: Callable[[float], bool]) -> _Plan:
    """The searches of a level. `has_used` tells whether a share of the thinking time has gone."""

    def lookahead(depth: int, until: float, checks_only: bool = False) -> _Lookahead:
        return _Lookahead(Search(board, stop=lambda: has_used(until), checks_only=checks_only), depth)

    attacks = []
    dangers = []
    if level >= 3:
        dangers.append(_Lookahead(Search(board), depth=1))
    if level >= 4:
        attacks.append(lookahead(depth=2, until=0.4))
    if level == 5:
        for depth in range(3, _LONGEST_RUN_OF_CHECKS + 1):
            attacks.append(lookahead(depth=depth, until=0.45, checks_only=True))
        attacks.append(lookahead(depth=3, until=0.5))
        dangers.append(lookahead(depth=2, until=1))
        dangers.append(lookahead(depth=4, until=1, checks_only=True))
        dangers.append(lookahead(depth=3, until=1))
    return _Plan(attacks, dangers)


def _effort(position: Position, move: Move, to_practise: Collection[TableEntry]) -> int:
    """How hard the move's sum is, roughly: the size of its numbers is left out."""
    partner = partners(position, move)[0]
    entry = entry_of((move.ring, partner), move.target)
    if entry in to_practise:
        return -1
    return entry.effort(position.board.signs)[0]


def _safest(position: Position, moves: list[Move], dangers: list[_Lookahead]) -> Move:
    """The first move that survives every danger, or else the one that survived the most."""
    best = moves[0]
    most_survived = -1
    for move in moves:
        next_position = after(position, move)
        if landings(next_position):
            continue
        survived = 0
        out_of_time = False
        try:
            for danger in dangers:
                if danger.win_in(next_position):
                    break
                survived += 1
        except Unproved:
            out_of_time = True
        if survived > most_survived:
            best = move
            most_survived = survived
        if survived == len(dangers) or out_of_time:
            break
    return best


def pressure(position: Position) -> int:
    """Score a position for the side that has just moved: the checks that it could give next, less those it faces."""
    moves = finder(position.board)
    foe, own, foe_side = masks(position)
    side = 1 - foe_side
    if moves.threatens(own, own | foe, side):
        return _PRESSURE_OF_A_CHECK
    return _count_checks(moves, own, foe, side) - _count_checks(moves, foe, own, foe_side)


def _count_checks(moves: MoveFinder, own: int, foe: int, side: int) -> int:
    checks = moves.checks(own, foe, side, moves.options(own, foe, side))
    return sum(targets.bit_count() for _ring, targets in checks)

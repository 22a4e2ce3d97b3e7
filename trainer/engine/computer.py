"""The computer player. Each level sees a little further than the one below."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from random import Random

from trainer.engine.movegen import finder
from trainer.engine.pairs import fact_of, landings, partners
from trainer.engine.position import PASS, Move, Position, after, masks, named_moves
from trainer.engine.search import Search, Unproved
from trainer.text.errors import InputError
from trainer.text.translation import _

LEVELS = range(1, 6)
# Leaves room, inside the promised second, for a busy machine to notice the deadline.
THINKING_SECONDS = 0.75
_BEGINNER_SEES_A_LANDING = 0.7
_LONGEST_RUN_OF_CHECKS = 5
_LEVELS_FOR_BEGINNERS = 2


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
) -> Move:
    """A legal move, or the pass. It avoids positions in `seen` where it has a choice.

    With `easy_sums`, of moves that are as safe it takes the one with the simplest sum; with a `taste`, the one that it
    values most. Level 1 keeps to the moves `among`, if any are given.
    """
    if level not in LEVELS:
        raise InputError(_("The level must be from 1 to 5."))
    if position.winner:
        raise InputError(_("The game is over: there is no move to make."))
    started = clock()
    moves = list(among) or position.legal_moves()
    if len(moves) < 2:
        return moves[0] if moves else PASS
    rng.shuffle(moves)
    if taste:
        moves.sort(key=lambda move: -taste(position, move))
    if level <= _LEVELS_FOR_BEGINNERS:
        # Their opponents may not have met powers, so these come last.
        plain = set(named_moves(position.board, finder(position.board, False).options(*masks(position))))
        moves.sort(key=lambda move: move not in plain)
    if level == 1:
        direct = [move for move in landings(position) if move in moves]
        return rng.choice(direct) if direct and rng.random() < _BEGINNER_SEES_A_LANDING else moves[0]

    def search(share: float, checks_only: bool = False) -> Search:
        return Search(position.board, stop=lambda: clock() > started + share * seconds, checks_only=checks_only)

    if win := Search(position.board).a_win(position, 1):
        return win
    # Each attack and each danger is a search and a depth, cheapest first.
    attacks: list[tuple[Search, int]] = []
    dangers: list[tuple[Search, int]] = []
    if level >= 3:
        dangers += [(Search(position.board), 1)]
    if level >= 4:
        attacks += [(search(0.4), 2)]
    if level == 5:
        attacks += [(search(0.45, checks_only=True), n) for n in range(3, _LONGEST_RUN_OF_CHECKS + 1)]
        attacks += [(search(0.5), 3)]
        dangers += [(search(1), 2), (search(1, checks_only=True), 4), (search(1), 3)]
        moves.sort(key=lambda move: -pressure(after(position, move)))
    for attack, n in attacks:
        with suppress(Unproved):
            if win := attack.a_win(position, n):
                return win
    if easy_sums:
        moves.sort(key=lambda move: _effort(position, move))
    moves.sort(key=lambda move: after(position, move) in seen)
    return _safest(position, moves, dangers)


def _effort(position: Position, move: Move) -> int:
    return fact_of((move.ring, partners(position, move)[0]), move.target).effort(position.board.signs)[0]


def _safest(position: Position, moves: list[Move], dangers: list[tuple[Search, int]]) -> Move:
    """The first move that survives every danger, or else the one that survived the most."""
    best, most_survived = moves[0], -1
    for move in moves:
        then = after(position, move)
        if landings(then):
            continue
        survived, out_of_time = 0, False
        try:
            while survived < len(dangers) and not dangers[survived][0].a_win(then, dangers[survived][1]):
                survived += 1
        except Unproved:
            out_of_time = True
        if survived > most_survived:
            best, most_survived = move, survived
        if survived == len(dangers) or out_of_time:
            break
    return best


def pressure(position: Position) -> int:
    """For the side that has just moved: the checks that it could give next, less those that it now faces."""
    moves = finder(position.board)
    foe, own, foe_side = masks(position)
    side = 1 - foe_side
    if moves.threatens(own, own | foe, side):
        # A check that does not win only uses the threat up.
        return -100

    def checks(rings: int, others: int, turn: int) -> int:
        found = moves.checks(rings, others, turn, moves.options(rings, others, turn))
        return sum(targets.bit_count() for _ring, targets in found)

    return checks(own, foe, side) - checks(foe, own, foe_side)

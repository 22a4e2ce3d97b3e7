"""Quick, careless games that give lifelike positions."""

from collections.abc import Iterator
from random import Random

from trainer.engine.board import Board
from trainer.engine.geometry import BIT, GOAL, cells
from trainer.engine.movegen import finder
from trainer.engine.position import Position, Side, from_masks, masks


def opening(rng: Random, board: Board, blue: int, red: int) -> Position:
    """The start, with only so many rings a side."""
    names = board.names
    return Position.of(rng.sample(names[:10], blue), rng.sample(names[90:], red), rng.choice(list(Side)), board)


def playout(rng: Random, start: Position, plies: int) -> Iterator[Position]:
    """The positions of a game between two players who never land, so that it goes on. It stops at a mate."""
    moves = finder(start.board)
    own, foe, side = masks(start)
    for _ply in range(plies):
        options = [(ring, to) for ring, targets in moves.legal(own, foe, side) if (to := targets & ~GOAL[side])]
        if options:
            ring, targets = rng.choice(options)
            own ^= BIT[ring] | BIT[rng.choice(list(cells(targets)))]
        elif moves.threatens(foe, own | foe, 1 - side) or moves.threatens(own, own | foe, side):
            return
        own, foe, side = foe, own, 1 - side
        yield from_masks(own, foe, side, start.board)

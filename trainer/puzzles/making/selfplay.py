"""Quick, careless games that give lifelike positions."""

from collections.abc import Iterator
from random import Random

from trainer.engine.board import Board
from trainer.engine.geometry import BIT, GOAL, cells
from trainer.engine.movegen import finder
from trainer.engine.position import Position, Side, from_masks, masks


def opening(rng: Random, board: Board, blue: int, red: int) -> Position:
    """The start of a game, with only so many rings a side and either side to move."""
    blue_rings = rng.sample(board.names[:10], blue)
    red_rings = rng.sample(board.names[90:], red)
    turn = rng.choice(list(Side))
    return Position.of(blue_rings, red_rings, turn, board)


def playout(rng: Random, start: Position, plies: int) -> Iterator[Position]:
    """Yield the positions of a game between two players who never land, so that it goes on. It stops at a mate."""
    moves = finder(start.board)
    own, foe, side = masks(start)
    for _ply in range(plies):
        options = []
        for ring, targets in moves.legal(own, foe, side):
            short_of_landing = targets & ~GOAL[side]
            if short_of_landing:
                options.append((ring, short_of_landing))
        if options:
            ring, targets = rng.choice(options)
            target = rng.choice(list(cells(targets)))
            own ^= BIT[ring] | BIT[target]
        elif moves.threatens(foe, own | foe, 1 - side) or moves.threatens(own, own | foe, side):
            # The mover is mated, or has nothing to play but a landing.
            return
        own, foe = foe, own
        side = 1 - side
        yield from_masks(own, foe, side, start.board)

"""Where powers matter, so that a child who has not met them is neither stuck nor misled."""

from trainer.engine.pairs import Pair, entry_of, partners, threats
from trainer.engine.position import PASS, Move, Position, after


def only_by_power(position: Position, move: Move) -> bool:
    """Whether a legal move needs a power with every partner that it has."""
    return all(entry_of((move.ring, ring), move.target).needs_power for ring in partners(position, move))


def unseen_check(position: Position) -> bool:
    """Whether the side to move faces a threat that only a power makes."""
    foe = position.turn.other
    return threats(position, foe) != threats(position, foe, powers=False)


def square_needs_power(position: Position, pair: Pair, square: str) -> bool:
    """Whether it takes a power to see the pair's sum for a square, or to see what going there does about a check."""
    if entry_of(pair, square).needs_power:
        return True
    in_check = bool(threats(position, position.turn.other))
    if not in_check or position.ring_on(square):
        return False
    if unseen_check(position):
        return True
    for ring in pair:
        moved = after(position, Move(ring, square))
        # The pass gives the turn back, so that the same side's check is looked at.
        if unseen_check(after(moved, PASS)):
            return True
    return False

"""Pairing the players of a tournament who are free."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

# To see a result, before the next game begins.
REST_SECONDS = 8
# After this long without a new opponent, a repeat or the computer will do.
PATIENCE_SECONDS = 25


class FreePlayer(NamedTuple):
    id: int
    strength: tuple[int, float]
    # Their opponents so far, oldest first. None is the computer.
    met: Sequence[int | None]
    waited: float


def pair_up(players: Iterable[FreePlayer]) -> list[tuple[int, int | None]]:
    """Each with the nearest in strength whom they have not met. Whoever is in no pair goes on waiting."""
    free = sorted(players, key=lambda player: player.strength, reverse=True)
    pairs = _neighbours(free, lambda one, other: other.id not in one.met)
    free = [player for player in free if player.waited >= PATIENCE_SECONDS]
    pairs += _neighbours(free, lambda one, other: other.id not in one.met[-1:])
    return pairs + [(player.id, None) for player in free]


def _neighbours(
    free: list[FreePlayer], suits: Callable[[FreePlayer, FreePlayer], bool]
) -> list[tuple[int, int | None]]:
    """Takes those whom it pairs out of `free`. Whoever has had the computer goes first, so as not to get it again."""
    pairs: list[tuple[int, int | None]] = []
    for player in sorted(free, key=lambda one: None not in one.met):
        others = [other for other in free if other != player and suits(player, other)]
        if player in free and others:
            nearest = min(others, key=lambda other: abs(free.index(other) - free.index(player)))
            pairs.append((player.id, nearest.id))
            free.remove(player)
            free.remove(nearest)
    return pairs

"""Pairing the players of a tournament who are free."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

# To see a result, before the next game begins.
REST_SECONDS = 8
# After this long without a new opponent, a repeat or the computer will do.
PATIENCE_SECONDS = 25


class FreePlayer(NamedTuple):
    """A player who is waiting for a game."""

    id: int
    strength: tuple[int, float]
    # Their opponents so far, oldest first. None is the computer.
    met: Sequence[int | None]
    waited: float

    @property
    def games_with_computer(self) -> int:
        """How often she has been the odd one out."""
        return self.met.count(None)


# The ids of two players. A second player of None is the computer.
Pairing = tuple[int, int | None]


def pair_up(players: Iterable[FreePlayer]) -> list[Pairing]:
    """Pair each player with the nearest in strength whom they have not met. Whoever is in no pair goes on waiting."""
    free = sorted(players, key=lambda player: player.strength, reverse=True)
    pairs = _take_pairs(free, _have_never_met)
    out_of_patience = [player for player in free if player.waited >= PATIENCE_SECONDS]
    pairs += _take_pairs(out_of_patience, _have_not_just_met)
    pairs += [(player.id, None) for player in out_of_patience]
    return pairs


def _have_never_met(player: FreePlayer, other: FreePlayer) -> bool:
    return other.id not in player.met


def _have_not_just_met(player: FreePlayer, other: FreePlayer) -> bool:
    return other.id not in player.met[-1:]


def _take_pairs(free: list[FreePlayer], may_play: Callable[[FreePlayer, FreePlayer], bool]) -> list[Pairing]:
    """Pair neighbours in a list that is sorted by strength, and take them out of it."""
    pairs: list[Pairing] = []
    # Those who have had the computer most are paired first, so that it goes round.
    for player in sorted(free, key=lambda player: -player.games_with_computer):
        if player not in free:
            continue
        candidates = [other for other in free if other != player and may_play(player, other)]
        if not candidates:
            continue
        place = free.index(player)
        nearest = min(candidates, key=lambda other: (-other.games_with_computer, abs(free.index(other) - place)))
        pairs.append((player.id, nearest.id))
        free.remove(player)
        free.remove(nearest)
    return pairs

"""Tactical themes, a named predicate each. A puzzle has a theme when every solution shows it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from trainer.engine.pairs import Threat, gives_check, lands, threats
from trainer.engine.position import Move, Position, Status, after
from trainer.puzzles.powers import only_by_power
from trainer.text.translation import Phrase, _


def _threats_made(position: Position, move: Move) -> list[Threat]:
    if lands(position, move):
        return []
    return threats(after(position, move), position.turn)


def double_check(position: Position, move: Move) -> bool:
    """Whether the move threatens to land on two different squares."""
    return len({threat.target for threat in _threats_made(position, move)}) > 1


def discovered_threat(position: Position, move: Move) -> bool:
    """Whether the ring steps out of the way of a pair that it is no part of."""
    return any(move.target not in threat.pair for threat in _threats_made(position, move))


def quiet_move(position: Position, move: Move) -> bool:
    """Whether the move is neither forced by a check nor gives one."""
    return position.status is Status.PLAY and not lands(position, move) and not gives_check(position, move)


def counter_check(position: Position, move: Move) -> bool:
    """Whether the move answers a check with a check."""
    return position.status is Status.CHECK and gives_check(position, move)


class Theme(NamedTuple):
    """A theme's title, and the test of whether a move in a position shows it."""

    title: Phrase
    is_shown_by: Callable[[Position, Move], bool]


THEMES = {
    "double-check": Theme(_("Double check"), double_check),
    "discovered-threat": Theme(_("Discovered threat"), discovered_threat),
    "quiet-move": Theme(_("Quiet move"), quiet_move),
    "counter-check": Theme(_("Counter-check"), counter_check),
    "only-power": Theme(_("Only a power works"), only_by_power),
}


def themes_of(position: Position, solutions: Sequence[Move]) -> tuple[str, ...]:
    """The names of the themes that every one of the solutions shows."""
    names = []
    for name, theme in THEMES.items():
        if all(theme.is_shown_by(position, move) for move in solutions):
            names.append(name)
    return tuple(names)

"""Boards and progress for a terminal."""

import sys
import textwrap
import time
from collections.abc import Collection, Iterable

import click

from trainer.engine.board import ROWS
from trainer.engine.position import Position, Side, Status

_SECONDS_BETWEEN_REPORTS = 2
_STANDING = {
    Status.PLAY: "{turn} to move",
    Status.CHECK: "{turn} to move, in check",
    Status.PASS: "{turn} has no move, and passes",
    Status.MATE: "{turn} is mated",
    Status.LANDED: "{winner} has landed",
}


def drawn(position: Position, marked: Collection[str] = ()) -> str:
    def square(name: str) -> str:
        if side := position.ring_on(name):
            shape, colour = ("({})", "blue") if side is Side.BLUE else ("<{}>", "red")
            return click.style(shape.format(name[1]), fg=colour, bold=True)
        return click.style(f"*{name[1]}*", fg="green", bold=True) if name in marked else f" {name[1]} "

    rows = [f"{row} {''.join(square(row + shown) for shown in position.board.row(row))} {row}" for row in ROWS[::-1]]
    standing = _STANDING[position.status].format(turn=position.turn.label, winner=(position.winner or Side.BLUE).label)
    return "\n".join([*rows, "", f"(blue) <red>{' *legal*' * bool(marked)}   {standing}"])


def listed(title: str, things: Iterable[object]) -> str:
    return textwrap.fill(f"{title}: {' '.join(map(str, things)) or 'none'}", 100, break_on_hyphens=False)


class Progress:
    """A count on standard error, shown only once the work has proved to be long."""

    def __init__(self, what: str, total: int) -> None:
        self._what, self._total, self._done = what, total, 0
        self._next, self._shown = time.monotonic() + _SECONDS_BETWEEN_REPORTS, False

    def add(self, count: int = 1) -> None:
        self._done += count
        last = self._done >= self._total
        if time.monotonic() >= self._next or (last and self._shown):
            self._next, self._shown = time.monotonic() + _SECONDS_BETWEEN_REPORTS, True
            end = "\r" if sys.stderr.isatty() and not last else "\n"
            click.echo(f"{self._what}: {self._done} of {self._total}{end}", err=True, nl=False)

    def tick(self) -> bool:
        """Show that work goes on within one long step. As a search's `stop`, it never stops it."""
        self.add(0)
        return False

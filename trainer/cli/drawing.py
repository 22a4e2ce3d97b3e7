"""Boards and lists of moves for a terminal."""

import textwrap
from collections.abc import Collection, Iterable

import click

from trainer.engine.board import ROWS
from trainer.engine.position import Position, Side, Status

_LINE_WIDTH = 100
_STANDING = {
    Status.PLAY: "{turn} to move",
    Status.CHECK: "{turn} to move, in check",
    Status.PASS: "{turn} has no move, and passes",
    Status.MATE: "{turn} is mated",
    Status.LANDED: "{winner} has landed",
}


def drawn(position: Position, marked: Collection[str] = ()) -> str:
    """A position as lines of text, with stars round the `marked` squares, and a key below it."""
    lines = []
    for row in reversed(ROWS):
        squares = [_drawn_square(position, row + digit, marked) for digit in position.board.row(row)]
        lines.append(f"{row} {''.join(squares)} {row}")
    key = "(blue) <red>"
    if marked:
        key += " *legal*"
    winner = position.winner or Side.BLUE
    standing = _STANDING[position.status].format(turn=position.turn.label, winner=winner.label)
    return "\n".join([*lines, "", f"{key}   {standing}"])


def _drawn_square(position: Position, square: str, marked: Collection[str]) -> str:
    digit = square[1]
    side = position.ring_on(square)
    if side is Side.BLUE:
        return click.style(f"({digit})", fg="blue", bold=True)
    if side is Side.RED:
        return click.style(f"<{digit}>", fg="red", bold=True)
    if square in marked:
        return click.style(f"*{digit}*", fg="green", bold=True)
    return f" {digit} "


def listed(title: str, moves: Iterable[str]) -> str:
    """A title and some moves, wrapped without breaking a move at its hyphen."""
    text = " ".join(moves) or "none"
    return textwrap.fill(f"{title}: {text}", _LINE_WIDTH, break_on_hyphens=False)

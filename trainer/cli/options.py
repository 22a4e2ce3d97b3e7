"""Options and readers that several commands share."""

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from trainer.engine.board import Board
from trainer.roster.files.reading import read_board
from trainer.roster.files.sheet import MAX_FILE_BYTES
from trainer.text.addresses import read_site_address
from trainer.text.errors import InputError


def read_file(name: str) -> bytes:
    """A file, or standard input for `-`: enough of it for a reader to tell that it is over the limit."""
    if name == "-":
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if not name:
        raise click.ClickException("The file name is empty.")
    with Path(name).open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def _board(_context: click.Context, _option: click.Parameter, name: str | None) -> Board:
    if name is None:
        return Board.standard()
    try:
        return read_board(read_file(name))
    except InputError as error:
        # A command may be reading two files.
        raise click.ClickException(f"--board {name}: {error}") from None


def _url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    return read_site_address(url)


url_option = click.option("--url", callback=_url, help="The site's address. Default: where it was last served.")
board_option = click.option("--board", metavar="FILE", callback=_board, help="Use this board: ten rows of ten digits.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
jobs_option = click.option("--jobs", type=click.IntRange(1, 256), help="Processes to use. Default: one for each core.")
data_option = click.option(
    "--data",
    metavar="DIR",
    type=click.Path(path_type=Path),
    default=lambda: user_data_path("last-digit", appauthor=False),
    help="The data folder. Default: last-digit in your own data folder.",
)


def signs_option(command: Callable[..., object]) -> Callable[..., object]:
    """Add `--signs` to a command, and hand it the board with that limit. It goes below `board_option`."""

    @click.option("--signs", metavar="TEXT", help="Only these operations count, such as '+-'. Default: + - * : ^")
    @wraps(command)
    def limited(*, board: Board, signs: str | None, **others: Any) -> object:
        if signs is not None:
            board = board.limited_to(signs)
        return command(board=board, **others)

    return limited

"""What one running site holds: its data, its board and its workers."""

import ipaddress
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from flask import Flask, current_app

from trainer.engine.board import Board, board_of
from trainer.learning.choosing import typical_difficulties
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.store.connection import Db
from trainer.store.folder import DataFolder
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _
from trainer.web.throttle import Throttle
from trainer.workers import Workers


@dataclass(eq=False)
class Site:
    folder: DataFolder
    board: Board
    cdn: bool
    # The address given with --url, and the one at which the server listens on the school network.
    url: str | None
    network_url: str | None = None
    clock: Callable[[], float] = time.time
    workers: Workers = field(default_factory=Workers)
    throttle: Throttle = field(default_factory=Throttle)

    def packs(self, digits: str | None) -> PuzzlePacks:
        """For a class's own board, or else the site's."""
        return PuzzlePacks(board_of(digits) if digits else self.board, self.folder.path / "packs")

    def warm_up(self) -> None:
        """Do now what the first learner would otherwise wait for."""
        typical_difficulties()

    def close(self) -> None:
        self.workers.close()
        self.folder.close()


def site_of(app: Flask) -> Site:
    found: Site = app.extensions["trainer"]
    return found


def site() -> Site:
    return site_of(current_app)


def db() -> Db:
    return site().folder.db


def public_url(typed: str) -> str:
    url = (typed if "://" in typed else f"http://{typed}").strip().rstrip("/")
    if not re.fullmatch(r"https?://[\w.:\[\]-]{1,200}", url):
        raise InputError(
            _("“{text}” is not a site's address. Write it like https://maths.example.", text=excerpt(typed))
        )
    return url


def is_loopback(host: str) -> bool:
    """Whether a host name or address means "this computer", and so is of no use to another device."""
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified

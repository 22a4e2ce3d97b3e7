"""The person behind one request. Every query and action takes one."""

import secrets
from collections.abc import MutableMapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Any

from trainer.access.signing import Signer
from trainer.engine.board import Board, board_of
from trainer.learning.history import When
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.school.people import Learner
from trainer.school.times import server_zone, zone_named, zone_names
from trainer.store.accounts import logins
from trainer.store.folder import DataFolder

# Nobody is stored with this id, so queries for someone who has not yet answered find nothing.
NOBODY = 0


@dataclass
class Visitor:
    folder: DataFolder
    signer: Signer
    usual_board: Board
    now: float
    # What the browser keeps for the site: its token, and a guest's hints and skipped lessons.
    cookie: MutableMapping[str, Any]
    browser_zone: str = ""
    address: str = ""
    # Names the form that was sent and all that was in it. None if there was no form, or it had no one-time key.
    form_key: str | None = None
    learner: Learner | None = None
    teacher_id: int | None = None
    # In a learning platform's frame, a signed ticket says who this is, and no login is read.
    by_ticket: bool = False

    def __post_init__(self) -> None:
        self.db = self.folder.db
        if "browser" in self.cookie:
            self.read_login()
        else:
            self.cookie["browser"] = new_token()

    def read_login(self) -> None:
        if self.by_ticket:
            return
        login = logins.find(self.db, self.token, self.now)
        self.learner = login.learner
        self.teacher_id = None if self.cookie.get("teacher_left") else login.teacher_id

    @property
    def token(self) -> str:
        return str(self.cookie["browser"])

    @property
    def learner_id(self) -> int:
        return self.learner.id if self.learner else NOBODY

    @cached_property
    def zone(self) -> str:
        if self.browser_zone in zone_names():
            return self.browser_zone
        if self.learner and self.learner.class_zone:
            return self.learner.class_zone
        return server_zone()

    @cached_property
    def today(self) -> date:
        return datetime.fromtimestamp(self.now, zone_named(self.zone)).date()

    @property
    def when(self) -> When:
        return When(self.now, self.today.isoformat(), self.zone)

    @property
    def class_signs(self) -> str | None:
        return self.learner.class_signs if self.learner else None

    @property
    def packs(self) -> PuzzlePacks:
        """For the learner's own board."""
        return self.packs_for(self.learner.board if self.learner else None)

    def packs_for(self, digits: str | None) -> PuzzlePacks:
        """For a class's own board, or else the site's."""
        return self.folder.packs(board_of(digits) if digits else self.usual_board)


def new_token() -> str:
    return secrets.token_urlsafe(24)

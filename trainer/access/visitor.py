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
from trainer.school.people import USUAL_FACT_SETTINGS, FactSettings, Learner
from trainer.school.times import day_in, server_zone, zone_named, zone_names
from trainer.store.accounts import learners, logins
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
    # On a class's device anyone can tap any name, so such a login shows nothing private.
    by_tapped_name: bool = False

    def __post_init__(self) -> None:
        self.db = self.folder.db
        if "browser" in self.cookie:
            self.read_login()
        else:
            self.cookie["browser"] = new_token()

    def read_login(self) -> None:
        """Look up the learner and the teacher who are logged in on this browser."""
        if self.by_ticket:
            return
        login = logins.find(self.db, self.token, self.now)
        self.learner = login.learner
        self.teacher_id = login.teacher_id
        self.by_tapped_name = login.device_id is not None
        if self.cookie.get("teacher_left"):
            self.teacher_id = None

    def follow_merges(self) -> None:
        """Find who holds the learner's work now. It may have been merged since the request began."""
        if self.learner and not self.by_ticket:
            self.learner = logins.find(self.db, self.token, self.now).learner or self.learner
        elif self.learner:
            self.learner = learners.account_of(self.db, self.learner.id) or self.learner

    @property
    def token(self) -> str:
        """The secret that names this browser."""
        return str(self.cookie["browser"])

    @property
    def learner_id(self) -> int:
        """The learner's id, or `NOBODY` for someone who has not answered yet."""
        if self.learner is None:
            return NOBODY
        return self.learner.id

    @property
    def class_id(self) -> int | None:
        """The learner's class, if she is a pupil."""
        if self.learner is None:
            return None
        return self.learner.class_id

    @property
    def character(self) -> str | None:
        """The character that the learner has chosen in the shop."""
        if self.learner is None:
            return None
        return self.learner.character

    @property
    def class_signs(self) -> str | None:
        """The signs to which the teacher has limited the learner's class."""
        if self.learner is None:
            return None
        return self.learner.class_signs

    @property
    def fact_settings(self) -> FactSettings:
        """How far the learner's times tables go, and what counts as fluent."""
        if self.learner is None:
            return USUAL_FACT_SETTINGS
        return self.learner.fact_settings

    @property
    def class_zone(self) -> str:
        """The time zone of the learner's class, or else of the server."""
        if self.learner and self.learner.class_zone:
            return self.learner.class_zone
        return server_zone()

    @cached_property
    def zone(self) -> str:
        """The browser's time zone, or the class's if the browser names none."""
        if self.browser_zone in zone_names():
            return self.browser_zone
        return self.class_zone

    @cached_property
    def today(self) -> date:
        """The date where the visitor is."""
        return datetime.fromtimestamp(self.now, zone_named(self.zone)).date()

    @property
    def when(self) -> When:
        """This instant, as it is stored with the visitor's work."""
        return When(self.now, self.today.isoformat(), self.zone, day_in(self.now, self.class_zone).isoformat())

    @property
    def packs(self) -> PuzzlePacks:
        """The puzzle packs of the learner's own board."""
        if self.learner is None:
            return self.packs_for(None)
        return self.packs_for(self.learner.board)

    def packs_for(self, digits: str | None) -> PuzzlePacks:
        """Return the puzzle packs of a class's own board, or with no digits those of the site's."""
        if digits:
            return self.folder.packs(board_of(digits))
        return self.folder.packs(self.usual_board)


def new_token() -> str:
    """Make a secret that names a browser."""
    return secrets.token_urlsafe(24)

"""Who is at this browser, and what day it is for them."""

import os
import secrets
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from pathlib import Path

from flask import g, request, session

from trainer.learning.lessons import POWERS_LESSON
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.school.times import zone_named, zone_names
from trainer.store import learners, progress
from trainer.store.attempts import When
from trainer.store.learners import Learner
from trainer.web.site import db, site

# Nobody is stored with this id, so queries for someone who has not yet answered find nothing.
NOBODY = 0
_WEEK = 7 * 86400


@dataclass
class Visitor:
    token: str
    learner: Learner | None
    teacher_id: int | None
    now: float

    @property
    def learner_id(self) -> int:
        return self.learner.id if self.learner else NOBODY

    @cached_property
    def zone(self) -> str:
        told = request.cookies.get("zone", "")
        return told if told in zone_names() else (self.learner and self.learner.class_zone) or _server_zone(self.now)

    @cached_property
    def today(self) -> date:
        return datetime.fromtimestamp(self.now, zone_named(self.zone)).date()

    @property
    def when(self) -> When:
        return When(self.now, self.today.isoformat(), self.zone)

    @property
    def packs(self) -> PuzzlePacks:
        return site().packs(self.learner.board if self.learner else None)

    def lessons(self) -> dict[str, int]:
        """How often each lesson was finished; 0 for one that was skipped."""
        stored = progress.lessons(db(), self.learner.id) if self.learner else {}
        return dict.fromkeys(session.get("skipped", ()), 0) | stored

    def knows_powers(self) -> bool:
        return POWERS_LESSON in self.lessons()

    def skip(self, lesson: str) -> None:
        if self.learner:
            progress.mark_lesson(db(), self.learner.id, lesson, 0)
        else:
            session["skipped"] = sorted({lesson, *session.get("skipped", ())})

    def kept(self) -> int:
        """The learner's id. A guest is stored here, with their first piece of work."""
        if self.learner:
            return self.learner.id
        with db().writing():
            learner_id = learners.for_browser(db(), self.token, self.now)
            for lesson in session.get("skipped", ()):
                progress.mark_lesson(db(), learner_id, lesson, 0)
            self.learner = learners.by_id(db(), learner_id)
        return learner_id


def visitor() -> Visitor:
    if "visitor" not in g:
        now, token = site().clock(), session.get("browser")
        login = learners.login(db(), token, now) if token else learners.Login()
        # Writing the cookie again now and then keeps it from ever running out for someone who keeps coming.
        if session.get("week") != now // _WEEK:
            session["week"] = now // _WEEK
        g.visitor = Visitor(token or _new_token(), login.learner, login.teacher_id, now)
    found: Visitor = g.visitor
    return found


def _new_token() -> str:
    session.permanent = True
    session["browser"] = token = secrets.token_urlsafe(24)
    return token


def become(learner_id: int | None = None, teacher_id: int | None = None) -> None:
    """Log in, or with no ids log out. The browser gets a new token, so pages and cookies from before are void."""
    old, token = visitor(), secrets.token_urlsafe(24)
    with db().writing():
        learners.log_out(db(), old.token)
        if learner_id or teacher_id:
            learners.log_in(db(), token, learner_id, teacher_id, old.now)
    session.clear()
    session.permanent = True
    session["browser"] = token
    del g.visitor


def _server_zone(now: float) -> str:
    for name in (os.environ.get("TZ", ""), os.path.realpath(Path("/etc/localtime")).partition("zoneinfo/")[2]):
        if name in zone_names():
            return name
    offset = datetime.fromtimestamp(now).astimezone().utcoffset()
    return str(int(offset.total_seconds() // 60) if offset else 0)

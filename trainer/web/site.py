"""What one running site holds, and who is visiting it."""

import hashlib
import time
from collections.abc import Callable, Container, MutableMapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, current_app, g, request, session

from trainer.access.signing import Signer
from trainer.access.visitor import Visitor
from trainer.engine.board import Board
from trainer.jobs import repeater
from trainer.jobs.repeater import Repeater
from trainer.jobs.runners import Runners
from trainer.queries.accounts.administration import classroom_addresses
from trainer.store.folder import DataFolder
from trainer.text.addresses import is_loopback

# A form's one-time key is `nonce`, unless it has one of the others, which name a single step.
_ONE_TIME_KEYS = ("nonce", "stamp", "version", "step")
_WEEK = 7 * 86400
# A learning platform may frame these, and post to them. They trust only what is signed.
FRAMED_BLUEPRINTS = ("lti_launch", "lti_deep_link")
DEMONSTRATION_PATH = "/demo"
# The key in a request's environment that says that it came under that path.
IN_DEMONSTRATION = "trainer.demonstration"


@dataclass(eq=False)
class Site:
    folder: DataFolder
    board: Board
    cdn: bool
    # The address given with --url, and the one at which the server listens on the school network.
    url: str | None
    network_url: str | None = None
    # Whether the administrator decides who can reach the server. Otherwise its flags have.
    has_classroom_switch: bool = False
    clock: Callable[[], float] = time.time
    is_demonstration: bool = False
    signer: Signer = field(init=False)
    runners: Runners = field(init=False)
    timekeeper: Repeater = field(init=False)
    mark_sender: Repeater = field(init=False)

    def __post_init__(self) -> None:
        self.signer = Signer(self.folder.secret_key)
        self.runners = Runners(self.folder, shared=self.is_demonstration)
        self._demonstrations: dict[str, Site] = {}
        self.timekeeper = repeater.timekeeper(self.folder, lambda: self.clock())
        self.mark_sender = repeater.mark_sender(self.folder, lambda: self.signer, lambda: self.clock())

    @property
    def prefix(self) -> str:
        """The path under which the site lives, such as `/maths`."""
        return urlsplit(self.url or "").path

    def visitor_with(self, cookie: MutableMapping[str, Any]) -> Visitor:
        """Return the person behind this request, whose browser keeps these values."""
        return Visitor(
            folder=self.folder,
            signer=self.signer,
            usual_board=self.board,
            now=self.clock(),
            cookie=cookie,
            browser_zone=request.cookies.get("zone", ""),
            address=request.remote_addr or "",
        )

    def demonstration_in(self, path: Path) -> "Site":
        """Return the site that serves a demonstration's folder."""
        if found := self._demonstrations.get(path.name):
            return found
        opened = replace(self, folder=DataFolder(path), url=None, network_url=None, is_demonstration=True)
        return self._demonstrations.setdefault(path.name, opened)

    def forget_demonstrations(self, but: Container[str]) -> None:
        """Stop the work of demonstrations that have ended. A request may still be using their connections."""
        for name in list(self._demonstrations):
            if name not in but and (ended := self._demonstrations.pop(name, None)):
                ended._stop_background_work()

    def _stop_background_work(self) -> None:
        self.runners.close()
        self.timekeeper.close()
        self.mark_sender.close()

    def close(self) -> None:
        """Stop the background work, and close the database."""
        while self._demonstrations:
            self._demonstrations.popitem()[1].close()
        self._stop_background_work()
        self.folder.close()


def site_of(app: Flask) -> Site:
    """Return the site that an app serves."""
    found: Site = app.extensions["trainer"]
    return found


def site() -> Site:
    """Return the site of this request: the school's own, or a demonstration."""
    return g.get("site") or site_of(current_app)


def give_back_connections(_error: BaseException | None) -> None:
    """Let other requests use the connections that this one has borrowed."""
    site().folder.connections.give_back()
    site_of(current_app).folder.connections.give_back()


def in_demonstration() -> bool:
    """Whether this request is for a demonstration class."""
    return IN_DEMONSTRATION in request.environ


def real_root() -> str:
    """The path under which the school's own pages are, even in a demonstration."""
    if in_demonstration():
        return request.script_root.removesuffix(DEMONSTRATION_PATH)
    return request.script_root


def current_visitor() -> Visitor:
    """Return the person behind this request."""
    visitor: Visitor | None = g.get("visitor")
    if visitor is None:
        visitor = g.visitor = _arrive()
    return visitor


def _arrive() -> Visitor:
    this = site()
    visitor = this.visitor_with(session)
    if request.method == "POST":
        visitor.form_key = _form_key(visitor)
    # Writing the cookie again now and then keeps it from ever running out for someone who keeps coming.
    if session.get("week") != visitor.now // _WEEK:
        session["week"] = visitor.now // _WEEK
    return visitor


def visit_as(token: str) -> None:
    """Set up the visitor whose login has this token, whatever the browser's cookie holds."""
    g.visitor = site().visitor_with({"browser": token})
    if request.method == "POST":
        g.visitor.form_key = _form_key(g.visitor)


def visit_without_cookie(token: str = "", teacher_id: int | None = None) -> None:
    """Set up the visitor of a page that a platform may frame. A signed ticket stands in for the login."""
    cookie = {}
    if token:
        cookie["browser"] = token
    visitor = site().visitor_with(cookie)
    visitor.teacher_id = teacher_id
    visitor.by_ticket = True
    visitor.form_key = _form_key(visitor)
    g.visitor = visitor


def is_framed() -> bool:
    """Whether a learning platform may show this page in a frame."""
    return request.blueprint in FRAMED_BLUEPRINTS


def _form_key(visitor: Visitor) -> str | None:
    """Name the form that was sent. Only the same form, with the same content and browser, has the same name."""
    form = request.form
    if not any(form.get(name) for name in _ONE_TIME_KEYS):
        return None
    fields = sorted(item for item in form.lists() if item[0] != "csrf_token")
    uploads = []
    for upload in request.files.values():
        uploads.append(hashlib.sha256(upload.read()).hexdigest())
        upload.seek(0)
    return visitor.signer.keyed_hash("form", visitor.token, request.full_path, fields, uploads)


def public_address() -> tuple[str, bool]:
    """The address to hand out, and whether another device can reach it."""
    this = site()
    typed = request.root_url.rstrip("/")
    for url in (this.url, typed, this.network_url):
        if url and not is_loopback(urlsplit(url).hostname or ""):
            return url, True
    if classroom_urls := classroom_addresses(this.folder):
        return classroom_urls[0], True
    # A demonstration is for one browser, so nothing is amiss.
    return this.url or typed, this.is_demonstration

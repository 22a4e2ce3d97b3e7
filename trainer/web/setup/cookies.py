"""The login cookie.

Browsers share cookies among all the ports of a host, so each data folder has a cookie name of its own. The plain name
is written too, unless another server holds it: programs and older versions know only that one.

A demonstration has a cookie of its own, and neither reads nor writes the login.
"""

import hashlib
from datetime import timedelta
from functools import lru_cache
from typing import Any

from flask import Flask, Request, current_app, request
from flask.sessions import SecureCookieSession, SessionInterface, SessionMixin, session_json_serializer
from itsdangerous import BadData, URLSafeTimedSerializer
from werkzeug import Response

from trainer.web.site import DEMONSTRATION_PATH, IN_DEMONSTRATION, Site, in_demonstration, is_framed, real_root, site_of

PLAIN_NAME = "last_digit"
_DEMONSTRATION = "demonstration"
# The longest that browsers keep a cookie.
_LIFE = timedelta(days=400)


def own_cookie_name(site: Site, name: str) -> str:
    """Return a cookie's name with an ending that is this data folder's own."""
    return f"{name}_{site.signer.keyed_hash('cookie', str(site.folder.path.resolve()))[:8]}"


def set_cookie(response: Response, name: str, value: str, path: str = "") -> None:
    """Set a cookie that lasts, and that scripts cannot read."""
    # A lifetime and not a date, which the server's clock could get wrong. A school network often has no HTTPS, and
    # there a Secure cookie would never come back.
    path = path or request.script_root or "/"
    response.set_cookie(name, value, _LIFE, path=path, secure=request.is_secure, httponly=True, samesite="Lax")


def set_demonstration_cookie(response: Response, name: str) -> None:
    """Tie a new demonstration to this browser."""
    _write_demonstration(response, {"demonstration": name, "teacher": True})


def _write_demonstration(response: Response, contents: dict[str, Any]) -> None:
    value = site_of(current_app).signer.sign(_DEMONSTRATION, session_json_serializer.dumps(contents))
    set_cookie(response, _DEMONSTRATION, value, real_root() + DEMONSTRATION_PATH)


def _read_demonstration(request: Request) -> SecureCookieSession:
    contents = site_of(current_app).signer.read(_DEMONSTRATION, request.cookies.get(_DEMONSTRATION, ""))
    return SecureCookieSession(session_json_serializer.loads(contents or "{}"))


class LoginCookie(SessionInterface):
    """In the format of Flask's own cookie, but its date is never checked: a clock that steps back must not void it."""

    def __init__(self, site: Site) -> None:
        self._own_name = own_cookie_name(site, PLAIN_NAME)
        self._serializer = URLSafeTimedSerializer(
            site.folder.secret_key,
            salt="cookie-session",
            serializer=session_json_serializer,
            signer_kwargs={"key_derivation": "hmac", "digest_method": hashlib.sha1},
        )
        self._read = lru_cache(maxsize=2048)(self._verify)

    def _verify(self, value: str) -> dict[str, Any] | None:
        try:
            return dict(self._serializer.loads(value))
        except BadData:
            return None

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        if IN_DEMONSTRATION in request.environ:
            return _read_demonstration(request)
        # Another name is this site's too if its folder has been moved.
        others = sorted(name for name in request.cookies if name.startswith(PLAIN_NAME) and name != self._own_name)
        for name in (self._own_name, *others):
            for value in request.cookies.getlist(name):
                if contents := self._read(value):
                    opened = SecureCookieSession(contents)
                    opened.modified = name != self._own_name
                    return opened
        return SecureCookieSession()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        # A platform's form comes without the cookie, so a new one would replace a guest's only way to their work.
        if not session or not session.modified or request.endpoint == "static" or is_framed():
            return
        if in_demonstration():
            _write_demonstration(response, dict(session))
            return
        value = self._serializer.dumps(dict(session))
        set_cookie(response, self._own_name, value)
        plain = request.cookies.get(PLAIN_NAME)
        if plain is None or self._read(plain):
            set_cookie(response, PLAIN_NAME, value)


def install(app: Flask, site: Site) -> None:
    app.secret_key = site.folder.secret_key
    app.session_interface = LoginCookie(site)

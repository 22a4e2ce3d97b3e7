"""Cookies, CSRF, limits on a request, and the headers that every reply carries."""

from datetime import timedelta

from flask import Flask, request
from flask.sessions import SecureCookieSessionInterface
from flask_wtf import CSRFProtect
from werkzeug import Response

from trainer.web.site import Site

MAX_REQUEST_BYTES = 2_000_000
# The longest that browsers keep a cookie.
COOKIE_LIFE = timedelta(days=400)
HTMX_CDN = "https://cdn.jsdelivr.net/npm/htmx.org@4.0.1/dist/htmx.min.js"
HTMX_INTEGRITY = "sha384-Qp9rdC8H7EqOoX+nR0P3RPG2Noji+qdwJlGpfzwQJsfOpp3sGwIdSP9xO3+UlEhn"


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        # A school network often has no HTTPS, and there a Secure cookie would never come back.
        return request.is_secure


def set_cookie(response: Response, name: str, value: str, path: str = "/") -> None:
    response.set_cookie(name, value, COOKIE_LIFE, path=path, secure=request.is_secure, httponly=True, samesite="Lax")


def install(app: Flask, site: Site) -> None:
    app.session_interface = _Cookies()
    app.config.update(
        SECRET_KEY=site.folder.secret_key,
        SESSION_COOKIE_NAME="last_digit",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFE,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
        # A puzzle left open overnight can still be answered.
        WTF_CSRF_TIME_LIMIT=None,
        # Its Referer test fails behind a proxy that rewrites Host; the token and SameSite are the guard.
        WTF_CSRF_SSL_STRICT=False,
        # Static addresses carry a version.
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),
    )
    CSRFProtect(app)
    headers = {
        "Content-Security-Policy": (
            f"default-src 'self'; script-src 'self'{f' {HTMX_CDN}' * site.cdn}; object-src 'none'; base-uri 'none'; "
            "form-action 'self'; frame-ancestors 'none'"
        ),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
    }

    @app.after_request
    def guard(response: Response) -> Response:
        response.headers.extend(headers)
        if request.endpoint != "static" or response.status_code >= 400:
            # On a shared computer, Back must not bring up the last child's page.
            response.headers["Cache-Control"] = "no-store"
        return response

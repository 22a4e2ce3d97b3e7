"""CSRF, limits on a request, and the headers that every reply carries."""

from datetime import timedelta
from functools import lru_cache
from pathlib import Path

from flask import Flask, request, session
from flask_wtf import CSRFProtect
from flask_wtf.csrf import generate_csrf
from werkzeug import Response

from trainer.access.signing import Signer
from trainer.web.site import Site, is_framed, site

MAX_REQUEST_BYTES = 2_000_000
HTMX_CDN = "https://cdn.jsdelivr.net/npm/htmx.org@4.0.1/dist/htmx.min.js"
HTMX_INTEGRITY = "sha384-Qp9rdC8H7EqOoX+nR0P3RPG2Noji+qdwJlGpfzwQJsfOpp3sGwIdSP9xO3+UlEhn"
# Left to itself, Python asks Windows' registry, where .js may be text/plain. Browsers then refuse every script.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def csrf_token() -> str:
    """Return the token that this browser's forms carry. It is signed once, and not again for each page."""
    if "csrf_token" not in session:
        return str(generate_csrf())
    return _signed_token(site().signer, session["csrf_token"])


@lru_cache(maxsize=2048)
def _signed_token(_signer: Signer, _raw_token: str) -> str:
    return str(generate_csrf())


def install(app: Flask, site: Site) -> None:
    app.config.update(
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
    scripts = "'self'"
    if site.cdn:
        scripts += f" {HTMX_CDN}"
    policy = f"default-src 'self'; script-src {scripts}; object-src 'none'; base-uri 'none'"
    own_policy = f"{policy}; form-action 'self'; frame-ancestors 'none'"
    headers = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.extend(headers)
        if is_framed():
            response.headers["Content-Security-Policy"] = policy
        else:
            response.headers["Content-Security-Policy"] = own_policy
        if request.endpoint != "static" or response.status_code >= 400:
            # On a shared computer, Back must not bring up the last child's page.
            response.headers["Cache-Control"] = "no-store"
        elif known_type := _STATIC_TYPES.get(Path(request.path).suffix):
            response.mimetype = known_type
        return response

"""Addresses and parts of pages that depend only on their arguments, and so are worked out once.

Nothing here reads stored data, so nothing here can go out of date.
"""

from collections.abc import Hashable
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, NamedTuple

from flask import current_app, request, url_for
from markupsafe import Markup

from trainer.text.translation import language
from trainer.web.site import site


class _Where(NamedTuple):
    """All that a cached value may depend on, besides its arguments and the language."""

    script_root: str
    cdn: bool


_where: ContextVar[_Where] = ContextVar("where")


def note_request() -> None:
    """Remember where this request's site is mounted, since every address depends on it."""
    _where.set(_Where(request.script_root, site().cdn))


def cached_url_for(endpoint: str, **values: Any) -> str:
    """Build an address as Flask's `url_for` does. The endpoint must be named in full."""
    return _address(_where.get(), endpoint, **values)


@lru_cache(maxsize=4096)
def _address(_where: _Where, endpoint: str, **values: Any) -> str:
    return url_for(endpoint, **values)


def cached_part(template: str, **values: Hashable) -> Markup:
    """Render a part of a page, or return what the same values gave before."""
    return _part(_where.get(), language.get(), template, **values)


@lru_cache(maxsize=4096)
def _part(where: _Where, _language: str, template: str, **values: Hashable) -> Markup:
    return render_part(template, cdn=where.cdn, **values)


def render_part(template: str, **values: object) -> Markup:
    """Render a part of a page, without the request's own variables."""
    return Markup(current_app.jinja_env.get_template(template).render(**values))

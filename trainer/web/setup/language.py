"""The reader's language, for the length of their request."""

from functools import lru_cache

from flask import Flask, request
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from trainer.text.translation import LANGUAGES, language


def _choose() -> None:
    chosen = request.cookies.get("lang", "")
    language.set(chosen if chosen in LANGUAGES else _preferred(request.headers.get("Accept-Language", "")[:200]))


@lru_cache(maxsize=256)
def _preferred(header: str) -> str:
    for tag, quality in parse_accept_header(header, LanguageAccept):
        code = tag.lower().replace("_", "-").partition("-")[0]
        if quality and code in LANGUAGES:
            return code
    return "en"


def _forget(_error: BaseException | None) -> None:
    """Or a program that also calls `check_sum` on this thread would get the last visitor's language."""
    language.set("en")


def install(app: Flask) -> None:
    app.before_request(_choose)
    app.teardown_request(_forget)

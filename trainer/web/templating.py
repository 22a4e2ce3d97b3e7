"""The reader's language, and what every template may use."""

import hashlib
import re
from datetime import date, datetime
from functools import cache, lru_cache

from babel.dates import format_date
from flask import Flask, current_app, request
from markupsafe import Markup, escape

from trainer.learning.lessons import SLIPS, course
from trainer.learning.mastery import MASTERY_NAMES
from trainer.paths import COMMAND, STATIC
from trainer.puzzles.kinds import KINDS
from trainer.school.codes import grouped
from trainer.school.reports import RESULTS
from trainer.school.times import zone_named
from trainer.text.translation import LANGUAGES, _, language, n_
from trainer.web import board_view, table_view
from trainer.web.pages import posted
from trainer.web.safety import HTMX_CDN, HTMX_INTEGRITY
from trainer.web.site import site
from trainer.web.verdicts import verdict_name
from trainer.web.visitor import visitor

_SUM = re.compile(r"\b[0-9]{1,4}(?: [-+−×÷·:] [0-9]{1,4}|[⁰¹²³⁴-⁹]{1,3}) = …?[0-9]{1,5}\b")


def _choose_language() -> None:
    chosen = request.cookies.get("lang", "")
    wanted = (tag.lower().replace("_", "-").partition("-")[0] for tag, quality in request.accept_languages if quality)
    language.set(next((code for code in (chosen, *wanted) if code in LANGUAGES), "en"))


def _forget_language(_error: BaseException | None) -> None:
    """Or a program that also calls `check_sum` on this thread would get the last visitor's language."""
    language.set("en")


@cache
def _static_version() -> str:
    files = sorted(path for path in STATIC.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]


def day_in_words(day: date, pattern: str = "d MMMM") -> str:
    return format_date(day, pattern, language.get())


def _moment(at: float, zone: str) -> str:
    local = datetime.fromtimestamp(at, zone_named(zone))
    return f"{day_in_words(local.date(), 'd MMM y')}, {local:%H:%M}"


def _sums_whole(text: object) -> Markup:
    """A sentence in which no short sum breaks across lines."""
    return Markup(_SUM.sub(r'<span class="sum">\g<0></span>', str(escape(text))))


def _typed(name: str, stored: object = "") -> object:
    """A field's value: what was sent, when a form comes back refused."""
    return request.form.get(name, stored) if posted() else stored


def _fixed(template: str, **values: object) -> Markup:
    """A part that depends only on its arguments and the language, rendered once."""
    return _rendered(template, language.get(), site().cdn, **values)


@lru_cache(maxsize=512)
def _rendered(template: str, _language: str, cdn: bool, **values: object) -> Markup:
    return Markup(current_app.jinja_env.get_template(template).render(cdn=cdn, **values))


def install(app: Flask) -> None:
    app.before_request(_choose_language)
    app.teardown_request(_forget_language)
    env = app.jinja_env
    # Jinja's own chain of globals is walked at every import, which cost a tenth of a page's time.
    env.make_globals = lambda d: env.globals | dict(d) if d else env.globals  # type: ignore[method-assign]
    env.trim_blocks = env.lstrip_blocks = True
    env.filters.update(day=day_in_words, moment=_moment, code=grouped, sums_whole=_sums_whole, verdict=verdict_name)
    env.globals.update(
        _=_,
        n_=n_,
        language=language.get,
        visitor=visitor,
        site=site,
        typed=_typed,
        fixed=_fixed,
        board=board_view.board,
        table=table_view,
        course=course,
        static_version=_static_version(),
        HTMX_CDN=HTMX_CDN,
        HTMX_INTEGRITY=HTMX_INTEGRITY,
        LANGUAGES=LANGUAGES,
        COMMAND=COMMAND,
        KINDS=KINDS,
        SLIPS=SLIPS,
        RESULTS=RESULTS,
        MASTERY_NAMES=MASTERY_NAMES,
    )

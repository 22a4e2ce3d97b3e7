"""What every template may use."""

import hashlib
import secrets
from functools import cache, lru_cache
from types import SimpleNamespace

from flask import Flask
from jinja2 import Environment
from jinja2.runtime import Macro

from trainer.arithmetic.memory import LEVEL_NAMES
from trainer.engine.table import digits_reached, printed_signs
from trainer.learning.lessons import course
from trainer.learning.mastery import MASTERY_NAMES
from trainer.learning.path import step_for_lesson, worlds
from trainer.learning.rating import points
from trainer.learning.verdicts import answer_in_words, verdict_name
from trainer.paths import STATIC, TEMPLATES
from trainer.queries.accounts.administration import is_admin
from trainer.school.codes import grouped
from trainer.school.curricula import CURRICULA
from trainer.school.marking import FLAGS
from trainer.text.translation import _, language, n_
from trainer.web.drawing import board, cached, table
from trainer.web.drawing.faces import draw_face, draw_figure, stand_in_face
from trainer.web.drawing.garden import draw_ornament
from trainer.web.drawing.icons import ICON_STROKES
from trainer.web.drawing.qr import qr
from trainer.web.helpers.wording import day_in_words, minutes_and_seconds, moment_in_words
from trainer.web.learn.attempts_view import listed_attempts, work_in_full_view
from trainer.web.learn.table_view import heat_map_view, pair_row_view
from trainer.web.markbook import marks_view
from trainer.web.screen import frame
from trainer.web.screen.message import Message, sentence
from trainer.web.screen.setting import board_remarks
from trainer.web.setup.guards import HTMX_CDN, HTMX_INTEGRITY, csrf_token
from trainer.web.setup.indentation import WithoutIndentation
from trainer.web.site import in_demonstration

# These macros draw the same whatever the request and its language, so each drawing is kept.
_UNCHANGING_MACROS = ("icon", "face", "confetti")


# In the order in which pages load them.
STYLE_SHEETS = (
    *("theme", "base", "board", "board-page", "keypad", "play-screen", "pages", "learn", "world", "teaching"),
    *("assignments", "play", "live", "markbook", "classes", "knowledge", "lti", "front-door", "print"),
)
SCRIPTS = (
    "older-browsers",
    "requests",
    "taps",
    "stream",
    "live",
    "notices",
    "clocks",
    "aim",
    "board",
    "recall",
    "keypad",
    "sound",
    "pages",
)


def _htmx_from_cdn(cdn: bool) -> dict[str, str]:
    if not cdn:
        return {}
    return {"data-cdn": HTMX_CDN, "data-integrity": HTMX_INTEGRITY}


@cache
def _static_version() -> str:
    files = sorted(path for path in STATIC.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]


def _static_url(filename: str) -> str:
    return cached.cached_url_for("static", filename=filename, v=_static_version())


def _share_macros(env: Environment) -> None:
    """Gather the macros of `templates/macros/`, so that a template calls `ui.icon(…)` and needs no imports."""
    ui = SimpleNamespace(sentence=sentence)
    env.globals["ui"] = ui
    for path in sorted((TEMPLATES / "macros").glob("*.html")):
        for name, value in vars(env.get_template(f"macros/{path.name}").module).items():
            if isinstance(value, Macro):
                setattr(ui, name, value)
    for name in _UNCHANGING_MACROS:
        setattr(ui, name, lru_cache(maxsize=256)(getattr(ui, name)))


def install(app: Flask) -> None:
    """Give the app's templates their filters, names and macros."""
    app.url_value_preprocessor(lambda _endpoint, _values: cached.note_request())
    env = app.jinja_env
    env.trim_blocks = True
    env.lstrip_blocks = True
    env.add_extension(WithoutIndentation)
    env.filters.update(
        day=day_in_words,
        moment=moment_in_words,
        code=grouped,
        verdict=verdict_name,
        points=points,
        printed_signs=printed_signs,
        in_words=answer_in_words,
        minutes=minutes_and_seconds,
    )
    env.globals.update(
        _=_,
        n_=n_,
        language=language.get,
        url_for=cached.cached_url_for,
        static_url=_static_url,
        cached_part=cached.cached_part,
        new_nonce=lambda: secrets.token_hex(8),
        csrf_token=csrf_token,
        header_menu=frame.header_menu,
        menu=frame.menu,
        other_language=frame.other_language,
        who_chip=frame.who_chip,
        class_sections=frame.class_sections,
        board_remarks=board_remarks,
        Message=Message,
        board=board.board,
        table=table,
        qr=qr,
        draw_face=draw_face,
        draw_figure=draw_figure,
        stand_in_face=stand_in_face,
        draw_ornament=draw_ornament,
        ICON_STROKES=ICON_STROKES,
        listed_attempts=listed_attempts,
        work_in_full_view=work_in_full_view,
        heat_map_view=heat_map_view,
        pair_row_view=pair_row_view,
        FLAGS=FLAGS,
        CURRICULA=CURRICULA,
        mark_cell=marks_view.mark_cell,
        mark_in_words=marks_view.mark_in_words,
        assignment_url=marks_view.assignment_url,
        worlds=worlds,
        step_for_lesson=step_for_lesson,
        course=course,
        htmx_from_cdn=_htmx_from_cdn,
        STYLE_SHEETS=STYLE_SHEETS,
        SCRIPTS=SCRIPTS,
        in_demonstration=in_demonstration,
        is_admin=is_admin,
        digits_reached=digits_reached,
        MASTERY_NAMES=MASTERY_NAMES,
        LEVEL_NAMES=LEVEL_NAMES,
    )
    _share_macros(env)

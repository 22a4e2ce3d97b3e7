"""Serving a demonstration. Under `/demo`, the site's own pages run on the demonstration's database and cookie."""

from flask import Flask, g, request, session
from werkzeug import Response

from trainer.actions.demonstration.opening import PUPILS_TOKEN, TEACHERS_TOKEN, end_demonstration, pupil_looked_through
from trainer.actions.demonstration.sample_class import CLASS_ID
from trainer.actions.demonstration.simulating import play_along
from trainer.queries.demonstration.finding import open_demonstrations
from trainer.queries.live.activities import running_in
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.reading import is_post
from trainer.web.helpers.replies import see_other
from trainer.web.screen.frame import is_teachers_side
from trainer.web.setup.errors import trouble
from trainer.web.site import current_visitor, in_demonstration, real_root, site, visit_as

# Their forms would bring in a person, an account or a platform.
_BLUEPRINTS_THAT_ONLY_SHOW = (
    "account",
    "class_devices",
    "colleagues",
    "entrance",
    "merging",
    "own_data",
    "platform",
    "players",
)
_FORMS_THAT_ARE_SHUT = ("boards.mine", "demonstration.begin")
_MOST_BYTES_IN_A_FORM = 20_000
_LIVE_BLUEPRINTS = ("live_start", "live_screens")


def install(app: Flask) -> None:
    """Have requests under `/demo` served from the demonstration that their cookie names."""
    app.before_request(_enter)


def _enter() -> Response | None:
    if not in_demonstration() or request.endpoint in ("static", "account.choose_language"):
        return None
    school = site()
    paths = open_demonstrations(school.folder, school.clock())
    school.forget_demonstrations(but=paths)
    path = paths.get(session.get("demonstration", ""))
    if path is None:
        message = _("This demonstration has ended, or was opened in another browser.")
        return trouble(404, message, front_page=f"{real_root()}/teach")
    g.site = school.demonstration_in(path)
    if is_teachers_side():
        visit_as(TEACHERS_TOKEN)
    else:
        visit_as(PUPILS_TOKEN)
    if request.endpoint == "account.log_out":
        end_demonstration(current_visitor())
        return see_other(f"{real_root()}/teach")
    _refuse_what_is_shut()
    if request.blueprint in _LIVE_BLUEPRINTS:
        _let_pupils_play_along()
    return None


def _refuse_what_is_shut() -> None:
    is_shut = request.blueprint in _BLUEPRINTS_THAT_ONLY_SHOW or request.endpoint in _FORMS_THAT_ARE_SHUT
    if request.path.startswith("/lti") or (is_post() and is_shut):
        raise InputError(_("A demonstration cannot do that: it has no accounts, and reaches nobody."))
    if any(request.files.values()) or (request.content_length or 0) > _MOST_BYTES_IN_A_FORM:
        raise InputError(_("A demonstration takes no files and no long lists."))


def _let_pupils_play_along() -> None:
    teacher = current_visitor()
    if activity := running_in(teacher.db, CLASS_ID, teacher.now):
        play_along(teacher, activity, except_id=pupil_looked_through(teacher))

"""“Who is playing?”: the faces on a shared device, and the teacher's list of her class's devices."""

from flask import Blueprint, request, session, url_for
from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.access.visitor import Visitor
from trainer.actions.accounts import players
from trainer.queries.accounts.players import as_remembered_child, class_device, devices_of_class, players_here
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.accounts.who_view import family_view, who_view
from trainer.web.helpers.fields import read_name
from trainer.web.helpers.reading import GET_AND_POST, is_htmx, is_post, sent_number, sent_text
from trainer.web.helpers.replies import local_address, render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.helpers.wording import moment_in_words
from trainer.web.learn.progress import sheet_page
from trainer.web.screen.frame import this_address
from trainer.web.site import current_visitor, is_framed

pages = Blueprint("players", __name__)
teachers_pages = teachers_blueprint("class_devices")


@pages.before_app_request
def ask_after_a_pause() -> Response | None:
    """On a shared device, ask who is playing before a page opens. An answer that is sent is never held up."""
    if not players.is_shared(session) or not _opens_or_sends_a_page():
        return None
    visitor = current_visitor()
    is_for_adults = visitor.teacher_id or request.path.startswith(("/teach", "/privacy"))
    if is_for_adults or request.blueprint in ("account", "players"):
        return None
    is_nobody_yet = visitor.learner is None and class_device(visitor) is not None
    if not is_post() and (players.has_paused(visitor) or is_nobody_yet) and players_here(visitor):
        return _who_page(this_address())
    players.note_activity(visitor)
    return None


def _opens_or_sends_a_page() -> bool:
    """Whether a person asked for this. A page that polls by itself does not keep the device awake."""
    if is_framed() or request.endpoint in (None, "static") or request.blueprint in ("events", "health"):
        return False
    return is_post() or not is_htmx()


@pages.route("/who", methods=GET_AND_POST)
def who() -> Response:
    """Show the device's children, and do what one of the page's forms asks for."""
    if not is_post():
        return _sheet_or_faces()
    try:
        return _act(current_visitor(), sent_text("action"))
    except InputError as refusal:
        return _who_page(refusal=refusal)


def _sheet_or_faces() -> Response:
    if child_id := sent_number("sheet"):
        return sheet_page(as_remembered_child(current_visitor(), child_id))
    return _who_page()


def _act(visitor: Visitor, action: str) -> Response:
    if action == "remember":
        players.remember_player(visitor)
        return see_other(url_for(".who"))
    if action == "forget":
        players.forget_player(visitor, sent_number("player"))
        return see_other(url_for(".who"))
    if action == "add":
        players.add_player(visitor, read_name(sent_text("name")))
        return see_other(url_for("home.home"))
    if action == "topic":
        players.choose_home_topic(visitor, sent_number("player"), sent_text("topic"))
        return see_other(url_for(".who"), _("Saved."))
    if action == "sheet":
        return see_other(url_for(".who", sheet=sent_number("player")))
    is_same_child = sent_number("player") == visitor.learner_id
    if is_same_child:
        players.note_activity(visitor)
    else:
        players.take_turn(visitor, sent_number("player"))
    return see_other(_next_url(action, is_same_child))


def _next_url(action: str, is_same_child: bool) -> str:
    if action == "facts":
        return url_for("progress.overview")
    wanted_url = local_address(sent_text("next"))
    if is_same_child and wanted_url:
        return wanted_url
    return url_for("home.home")


def _who_page(wanted_url: str = "", refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    view = who_view(visitor, wanted_url)
    return render_page("accounts/who.html", refusal, view=view, family=family_view(visitor, view))


@teachers_pages.route("/classes/<id:class_id>/devices", methods=GET_AND_POST)
def show(class_id: int) -> Response:
    """List a class's devices, make this one of them, or end one."""
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    if is_post() and sent_text("action") == "give":
        players.give_device_to_class(visitor, class_id)
        return see_other(url_for("players.who"))
    if is_post():
        players.end_class_device(visitor, class_id, sent_number("device"))
        return see_other(url_for(".show", class_id=class_id))
    since = {
        device.id: moment_in_words(device.created_at, visitor.zone) for device in devices_of_class(visitor, class_id)
    }
    return render_page("accounts/class_devices.html", school_class=school_class, since=since)

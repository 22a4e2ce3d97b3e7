"""Telling a person that a request failed. These pages read nothing from the database, which may be the cause."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import Flask, make_response, render_template, request, session
from flask_wtf.csrf import CSRFError
from werkzeug import Response
from werkzeug.exceptions import Forbidden, HTTPException
from werkzeug.exceptions import NotFound as HttpNotFound

from trainer.access.ownership import NotFound, NotLoggedIn, UsedInvitation
from trainer.actions.upkeep import StorageFault, report_storage_fault
from trainer.queries.classes.classes import damage_warning
from trainer.queries.learn.offers import NotTaughtYet
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.web.helpers.reading import is_htmx, is_post
from trainer.web.helpers.replies import render_page
from trainer.web.screen.frame import front_page_url, this_address
from trainer.web.setup.guards import MAX_REQUEST_BYTES
from trainer.web.site import site

_SECRETS = ("password", "code", "link")


class SentField(NamedTuple):
    name: str
    value: str

    @property
    def is_an_answer(self) -> bool:
        return self.name in ("pick", "sum") and bool(self.value)


@dataclass(frozen=True, kw_only=True)
class TroubleView:
    message: Phrase
    # A form that can be sent again, and where to.
    fields: list[SentField]
    url: str
    front_page_url: str
    offers_login: bool


def trouble(status: int, message: Phrase, resend: bool = False, front_page: str = "") -> Response:
    """Say what went wrong. With `resend`, a form can be sent again from the page."""
    if is_htmx():
        # The page stays as it is, with what was typed, and shows this above it.
        return Response(str(message), status, {"X-Trouble": "1"}, mimetype="text/plain")
    fields = []
    if resend and is_post():
        fields = _fields_to_resend()
    view = TroubleView(
        message=message,
        fields=fields,
        url=this_address(),
        front_page_url=front_page or front_page_url(),
        offers_login=request.path.startswith("/homework"),
    )
    return make_response(render_template("trouble.html", view=view), status)


def _fields_to_resend() -> list[SentField]:
    # A secret is never written back into a page, and a file cannot be.
    if any(request.files.values()) or any(name in request.form for name in _SECRETS):
        return []
    return [SentField(name, value) for name, value in request.form.items(multi=True) if name != "csrf_token"]


def _not_saved(message: Phrase) -> Phrase:
    """Add that nothing was saved, if this request was meant to save something."""
    if is_post():
        return _("This was not saved. {message}", message=message)
    return message


def _storage_fault(error: Exception) -> Response:
    folder = site().folder
    if report_storage_fault(folder, error):
        message = _(
            "The site's database is damaged. Tell your teacher: it has to be put back from a backup, with “restore”. "
            "The server's log has the whole command."
        )
        # Only a teacher is shown where the data is.
        if session.get("teacher"):
            message = damage_warning(folder) or message
        return trouble(503, _not_saved(message), resend=True)
    if not is_post():
        return trouble(503, _("The server cannot reach its data just now. Try again in a moment."))
    message = _("This was not saved: the server's disk is full or busy. Send it again in a moment.")
    return trouble(503, message, resend=True)


def _out_of_date(_error: Exception) -> Response:
    message = _("This was not saved: someone has logged in or out since the page opened, or cookies are off.")
    if is_htmx():
        message = _("{message} Reload the page and check whose name is at the top.", message=message)
    # A form from another site comes without the cookie. Offering it again would also replace that cookie with a
    # new one, which for a guest is the only way back to their work.
    origin = request.origin or request.host_url
    sending_host = origin.partition("://")[2].rstrip("/")
    return trouble(400, message, resend=bool(session) and sending_host == request.host)


def _refused(error: InputError) -> Response:
    return trouble(422, error.phrase)


def _used_invitation(_error: UsedInvitation) -> Response:
    message = _("This invitation has been used. If it was you, go back to that device. If not, ask for a new one.")
    return trouble(404, message)


def _http(error: HTTPException) -> Response:
    status = error.code or 500
    if status == 413:
        return trouble(413, _("That is too big to send: the limit is {limit} MB.", limit=MAX_REQUEST_BYTES // 10**6))
    if status >= 500:
        return trouble(status, _("Something went wrong on the server. Try again in a moment."), resend=True)
    if status == 403:
        message = _(
            "This page is for a pupil of the class. Log in with your card; if it was replaced, use the new one."
        )
        return trouble(status, _not_saved(message))
    if status == 404:
        return trouble(status, _("There is no such page, or it belongs to someone else."))
    return trouble(status, _("The server did not understand that. Go back, reload the page and try again."))


def install(app: Flask) -> None:
    """Give every kind of failure its page."""
    app.register_error_handler(StorageFault, _storage_fault)
    app.register_error_handler(CSRFError, _out_of_date)
    app.register_error_handler(InputError, _refused)
    app.register_error_handler(NotFound, lambda _error: _http(HttpNotFound()))
    app.register_error_handler(UsedInvitation, _used_invitation)
    app.register_error_handler(NotLoggedIn, lambda _error: _http(Forbidden()))
    app.register_error_handler(NotTaughtYet, lambda _error: render_page("learn/not_yet.html"))
    app.register_error_handler(HTTPException, _http)

"""Telling a person that a request failed. These pages read nothing from the database, which may be the cause."""

from flask import Flask, make_response, render_template, request, session
from flask_wtf.csrf import CSRFError
from werkzeug import Response
from werkzeug.exceptions import Forbidden, HTTPException
from werkzeug.exceptions import NotFound as HttpNotFound

from trainer.access.ownership import NotFound, NotLoggedIn
from trainer.actions.upkeep import StorageFault, report_storage_fault
from trainer.queries.classes.classes import damage_warning
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.web.helpers.reading import is_htmx, is_post
from trainer.web.setup.guards import MAX_REQUEST_BYTES
from trainer.web.site import site

_SECRETS = ("password", "code", "link")


def _trouble(status: int, message: Phrase, resend: bool = False) -> Response:
    if is_htmx():
        # The page stays as it is, with what was typed, and shows this above it.
        return Response(str(message), status, {"X-Trouble": "1"}, mimetype="text/plain")
    sent = request.form.items(multi=True) if resend and is_post() else ()
    fields = [(name, value) for name, value in sent if name != "csrf_token"]
    # A secret is never written back into a page, and a file cannot be.
    if fields and (any(request.files.values()) or any(name in _SECRETS for name, _value in fields)):
        fields = []
    return make_response(render_template("trouble.html", message=message, fields=fields), status)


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
        return _trouble(503, _("This was not saved. {message}", message=message) if is_post() else message, resend=True)
    if not is_post():
        return _trouble(503, _("The server cannot reach its data just now. Try again in a moment."))
    message = _("This was not saved: the server's disk is full or busy. Send it again in a moment.")
    return _trouble(503, message, resend=True)


def _out_of_date(_error: Exception) -> Response:
    message = _("This was not saved: someone has logged in or out since the page opened, or cookies are off.")
    if is_htmx():
        message = _("{message} Reload the page and check whose name is at the top.", message=message)
    # A form from another site comes without the cookie. Offering it again would also replace that cookie with a
    # new one, which for a guest is the only way back to their work.
    ours = bool(session) and (request.origin or request.host_url).partition("://")[2].rstrip("/") == request.host
    return _trouble(400, message, resend=ours)


def _refused(error: InputError) -> Response:
    return _trouble(422, error.phrase)


def _http(error: HTTPException) -> Response:
    status = error.code or 500
    if status == 413:
        return _trouble(413, _("That is too big to send: the limit is {limit} MB.", limit=MAX_REQUEST_BYTES // 10**6))
    if status >= 500:
        return _trouble(status, _("Something went wrong on the server. Try again in a moment."), resend=True)
    if status == 403:
        message = _(
            "This page is for a pupil of the class. Log in with your card; if it was replaced, use the new one."
        )
        return _trouble(status, _("This was not saved. {message}", message=message) if is_post() else message)
    if status == 404:
        return _trouble(status, _("There is no such page, or it belongs to someone else."))
    return _trouble(status, _("The server did not understand that. Go back, reload the page and try again."))


def install(app: Flask) -> None:
    app.register_error_handler(StorageFault, _storage_fault)
    app.register_error_handler(CSRFError, _out_of_date)
    app.register_error_handler(InputError, _refused)
    app.register_error_handler(NotFound, lambda _error: _http(HttpNotFound()))
    app.register_error_handler(NotLoggedIn, lambda _error: _http(Forbidden()))
    app.register_error_handler(HTTPException, _http)

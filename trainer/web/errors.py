"""Telling a person that a request failed. These pages read nothing from the database, which may be the cause."""

from flask import Flask, current_app, make_response, render_template, request, session
from flask_wtf.csrf import CSRFError
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from trainer.store.connection import StorageError
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.web.pages import is_htmx, posted
from trainer.web.safety import MAX_REQUEST_BYTES

_SECRETS = ("password", "code", "link")


def _trouble(status: int, message: Phrase, resend: bool = False) -> Response:
    if is_htmx():
        # The page stays as it is, with what was typed, and shows this above it.
        return Response(str(message), status, {"X-Trouble": "1"}, mimetype="text/plain")
    sent = request.form.items(multi=True) if resend and posted() else ()
    fields = [(name, value) for name, value in sent if name != "csrf_token"]
    # A secret is never written back into a page, and a file cannot be.
    if fields and (any(request.files.values()) or any(name in _SECRETS for name, _value in fields)):
        fields = []
    return make_response(render_template("trouble.html", message=message, fields=fields), status)


def _not_saved(error: Exception) -> Response:
    current_app.logger.error("The database could not be used: %s", error)
    if not posted():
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
        return _trouble(status, _("This was not saved. {message}", message=message) if posted() else message)
    if status == 404:
        return _trouble(status, _("There is no such page, or it belongs to someone else."))
    return _trouble(status, _("The server did not understand that. Go back, reload the page and try again."))


def install(app: Flask) -> None:
    app.register_error_handler(StorageError, _not_saved)
    app.register_error_handler(CSRFError, _out_of_date)
    app.register_error_handler(InputError, _refused)
    app.register_error_handler(HTTPException, _http)

"""The addresses that a platform is given."""

from flask import jsonify, redirect, request, url_for
from werkzeug import Response

from trainer.actions.lti.launching import STATE_SECONDS, NobodyToLogIn, accept_launch, begin_launch
from trainer.actions.lti.tickets import ticket_for
from trainer.lti.launch import Launch
from trainer.queries.lti.courses import public_keys
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _
from trainer.web.helpers.reading import GET_AND_POST
from trainer.web.lti.blueprint import framed_blueprint, framed_page, launch_url
from trainer.web.lti.deep_link import chooser_page
from trainer.web.site import current_visitor, site

pages = framed_blueprint("lti_launch")

# It shows that a launch was begun in this browser.
_NONCE_COOKIE = "lti_nonce"


@pages.get("/keys")
def keys() -> Response:
    """Publish the keys by which a platform checks the site's signature."""
    return jsonify(keys=public_keys(current_visitor()))


@pages.route("/login", methods=GET_AND_POST)
def login() -> Response:
    """Begin a launch, by sending the browser back to the platform for a signed token."""
    begun = begin_launch(current_visitor(), request.values, launch_url())
    response = redirect(begun.url)
    _set_nonce_cookie(response, begun.nonce)
    return response


def _set_nonce_cookie(response: Response, nonce: str) -> None:
    is_secure = request.is_secure or launch_url().startswith("https:")
    same_site = None
    if is_secure:
        # It has to come back with a form from the platform's site, which browsers allow only over HTTPS.
        same_site = "None"
    response.set_cookie(
        _NONCE_COOKIE,
        nonce,
        max_age=STATE_SECONDS,
        path=url_for(".launch"),
        secure=is_secure,
        httponly=True,
        samesite=same_site,
    )


@pages.post("/launch")
def launch() -> Response:
    """Check the platform's token, and go on to choosing a link or to logging in."""
    visitor = current_visitor()
    form = request.form
    if form.get("error"):
        cause = form.get("error_description") or form["error"]
        raise InputError(_("The platform refused the launch: {cause}", cause=excerpt(cause, 200)))
    try:
        checked, arrival = accept_launch(visitor, form.get("state", ""), form.get("id_token", ""))
    except NobodyToLogIn as trial:
        return framed_page("lti/frame.html", news=trial.phrase)
    site().mark_sender.wake()
    ticket = ticket_for(visitor, arrival)
    if arrival.return_url:
        return chooser_page(ticket)
    entry_url = url_for("lti_entry.enter", ticket=ticket)
    in_frame = _is_in_frame(checked)
    was_begun_here = request.cookies.get(_NONCE_COOKIE) == arrival.nonce
    if was_begun_here and not in_frame:
        return redirect(entry_url, 303)
    # A frame may get no cookies, so the site opens in a window of its own. And where the cookie cannot prove that
    # this browser began the launch, the person sees whose it is before anyone is logged in.
    return framed_page("lti/open.html", url=entry_url, name=checked.member.name, in_frame=in_frame)


def _is_in_frame(checked: Launch) -> bool:
    """Whether this page is inside a frame, as the browser says or else as the platform does."""
    if destination := request.headers.get("Sec-Fetch-Dest"):
        return destination != "document"
    return checked.in_frame

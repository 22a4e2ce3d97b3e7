"""The addresses that a platform is given."""

from flask import jsonify, redirect, request, url_for
from werkzeug import Response

from trainer.actions.lti.launching import STATE_SECONDS, accept_launch, begin_launch, ticket_for
from trainer.queries.lti.courses import public_keys
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _
from trainer.web.helpers.reading import GET_AND_POST
from trainer.web.lti.blueprint import framed_blueprint, framed_page, launch_url
from trainer.web.lti.deep_link import chooser_page
from trainer.web.site import current_visitor, site

pages = framed_blueprint("lti_launch")

_BEGUN_HERE = "lti_nonce"


@pages.get("/keys")
def keys() -> Response:
    return jsonify(keys=public_keys(current_visitor().db))


@pages.route("/login", methods=GET_AND_POST)
def login() -> Response:
    url, nonce = begin_launch(current_visitor(), request.values, launch_url())
    response, is_secure = redirect(url), request.is_secure or launch_url().startswith("https:")
    # It has to come back with a form from the platform's site, which browsers allow only over HTTPS.
    reach = "None" if is_secure else None
    path = url_for(".launch")
    response.set_cookie(_BEGUN_HERE, nonce, STATE_SECONDS, path=path, secure=is_secure, httponly=True, samesite=reach)
    return response


@pages.post("/launch")
def launch() -> Response:
    visitor, form = current_visitor(), request.form
    if form.get("error"):
        cause = excerpt(form.get("error_description") or form["error"], 200)
        raise InputError(_("The platform refused the launch: {cause}", cause=cause))
    checked, arrival = accept_launch(visitor, form.get("state", ""), form.get("id_token", ""))
    site().mark_sender.wake()
    ticket = ticket_for(visitor, arrival)
    if arrival.return_url:
        return chooser_page(ticket)
    url, target = url_for("lti_entry.enter", ticket=ticket), request.headers.get("Sec-Fetch-Dest")
    in_frame = target != "document" if target else checked.in_frame
    if not in_frame and request.cookies.get(_BEGUN_HERE) == arrival.nonce:
        return redirect(url, 303)
    # A frame may get no cookies, so the site opens in a window of its own. And where the cookie cannot prove that
    # this browser began the launch, the person sees whose it is before anyone is logged in.
    return framed_page("lti/open.html", url=url, name=checked.member.name, in_frame=in_frame)

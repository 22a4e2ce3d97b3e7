"""The administrator's page: teachers' accounts, the disk and backups, old guests, and who can get in."""

import time
from urllib.parse import urlsplit

from flask import request, send_file, url_for
from werkzeug import Response

from trainer.access.ownership import NotFound
from trainer.actions.accounts import administering
from trainer.queries.accounts.administration import admin_account, classroom_addresses
from trainer.school.administration import Switch
from trainer.text.addresses import is_loopback
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.accounts.admin_view import admin_view
from trainer.web.accounts.colleagues import invitation_page
from trainer.web.accounts.entrance import known_cookies
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor, public_address, site

pages = teachers_blueprint("admin")
_SECONDS_FOR_THE_SERVER = 3


@pages.before_request
def admins_only() -> None:
    admin_account(current_visitor())


@pages.errorhandler(InputError)
def show_refusal(refusal: InputError) -> Response:
    return _admin_page(refusal)


@pages.get("/admin")
def show() -> Response:
    return _admin_page()


@pages.post("/admin/invite")
def invite() -> Response:
    address, _reachable = public_address()
    return invitation_page(administering.invite_teacher(current_visitor(), address))


@pages.post("/admin/reset")
def make_reset_link() -> Response:
    address, _reachable = public_address()
    account, link = administering.make_reset_link(current_visitor(), sent_number("teacher"), address)
    return render_page("accounts/reset_link.html", account=account, link=link)


@pages.post("/admin/close")
def close_account() -> Response:
    administering.close_account(current_visitor(), sent_number("teacher"), sent_number("heir"))
    return see_other(url_for("entrance.front"), _("The account is closed, and its classes have been handed over."))


@pages.post("/admin/role")
def set_role() -> Response:
    administering.set_admin(current_visitor(), sent_number("teacher"), is_admin=bool(sent_text("admin")))
    return see_other(url_for("entrance.front"), _("Saved."))


@pages.post("/admin/backup")
def download_backup() -> Response:
    if not _is_private_connection():
        raise InputError(_("A backup can be downloaded only over HTTPS, or on the server itself."))
    visitor = current_visitor()
    backup = administering.fresh_backup(visitor, request.form.get("password", ""), known_cookies())
    name = f"last-digit-{visitor.today}.db"
    return send_file(backup, "application/vnd.sqlite3", as_attachment=True, download_name=name, max_age=0)


@pages.post("/admin/guests")
def erase_guests() -> Response:
    erased = administering.erase_long_gone_guests(current_visitor())
    site().runners.wake()
    return see_other(url_for(".show"), _("Guests erased: {count}.", count=erased))


@pages.post("/admin/switch")
def turn_switch() -> Response:
    if sent_text("switch") not in tuple(Switch):
        raise NotFound
    switch = Switch(sent_text("switch"))
    on = bool(sent_text("on"))
    administering.turn_switch(current_visitor(), switch, on)
    if switch is Switch.CLASSROOM and site().has_classroom_switch:
        _wait_for_the_server(on)
    return see_other(url_for(".show", _anchor=switch))


def _wait_for_the_server(lets_classroom_in: bool) -> None:
    """The server follows the switch within a second. Waiting for that lets the next page name its addresses."""
    deadline = time.monotonic() + _SECONDS_FOR_THE_SERVER
    while bool(classroom_addresses(site().folder)) != lets_classroom_in and time.monotonic() < deadline:
        time.sleep(0.1)


def _admin_page(refusal: InputError | None = None) -> Response:
    return render_page("accounts/admin.html", refusal, view=admin_view(current_visitor(), _is_private_connection()))


def _is_private_connection() -> bool:
    """Whether nobody on a network can read this request. A proxy on this computer makes anyone look local."""
    if request.is_secure:
        return True
    host = urlsplit(request.host_url).hostname or ""
    is_forwarded = "X-Forwarded-For" in request.headers
    return is_loopback(request.remote_addr or "") and is_loopback(host) and not is_forwarded

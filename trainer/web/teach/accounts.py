"""Signing up by a one-time link, logging in, and the teacher's front page."""

import secrets

from flask import Blueprint, request
from werkzeug import Response

from trainer.store import backups, classes, teachers
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web import throttle, tickets
from trainer.web.pages import GET_POST, page, posted, refusal_shown, see_other
from trainer.web.safety import set_cookie
from trainer.web.site import db, site
from trainer.web.teach.access import teachers_blueprint
from trainer.web.teach.printing import site_address
from trainer.web.visitor import become, visitor

entrance = Blueprint("teach_entrance", __name__, url_prefix="/teach")
pages = teachers_blueprint("accounts")


@entrance.get("")
def front() -> Response:
    if not (teacher := visitor().teacher_id):
        return page("teach/login.html")
    return page(
        "teach/front.html",
        username=teachers.username_of(db(), teacher),
        classes=classes.of_teacher(db(), teacher),
        sizes=classes.sizes(db(), teacher),
        backed_up=backups.latest_daily(site().folder.database),
    )


def _enter(teacher: int) -> Response:
    learner = visitor().learner
    # A guest's work would be lost without its login; a pupil has a card.
    become(learner.id if learner and not learner.class_id else None, teacher)
    response = see_other("/teach")
    account = tickets.seal(teachers.tidy_username(teachers.username_of(db(), teacher)))
    set_cookie(response, "known", tickets.sign("known", [account, secrets.token_hex(8)]), "/teach/login")
    return response


def _allowances(username: str) -> throttle.Allowances:
    account = tickets.seal(teachers.tidy_username(username))
    known_to, browser = tickets.read("known", request.cookies.get("known", "")) or ("", "")
    # Where a teacher has logged in before, pupils' guesses at their password cannot lock them out.
    if known_to == account:
        return ((throttle.PASSWORDS_A_BROWSER, browser),)
    return (
        (throttle.PASSWORDS_A_BROWSER, visitor().token),
        (throttle.PASSWORDS_AN_ACCOUNT, account),
        (throttle.PASSWORDS_AN_ADDRESS, throttle.network_of(request.remote_addr)),
    )


@entrance.route("/login", methods=GET_POST)
def log_in() -> Response:
    with refusal_shown():
        if posted():
            username = request.form.get("username", "")[: 10 * teachers.MAX_USERNAME]
            allowances = _allowances(username)
            site().throttle.admit(allowances)
            if teacher := teachers.check_password(db(), username, request.form.get("password", "")):
                return _enter(teacher)
            site().throttle.count_wrong(allowances)
            raise InputError(_("The user name or the password is wrong."))
    return page("teach/login.html")


@entrance.route("/signup", methods=GET_POST)
@entrance.route("/reset", methods=GET_POST)
def accept_link() -> Response:
    with refusal_shown():
        if posted():
            token, now = request.form.get("link", "").rpartition("#")[2].strip(), visitor().now
            # Before the password is hashed, so that a stranger cannot keep the server busy.
            if not teachers.open_invite(db(), token, now):
                raise InputError(_("This link has been used, or is too old. Ask for a new one."))
            username, password = request.form.get("username", ""), request.form.get("password", "")
            return _enter(teachers.accept_invite(db(), token, username[: 10 * teachers.MAX_USERNAME], password, now))
    return page("teach/signup.html", reset=request.path.rstrip("/").endswith("reset"), shortest=teachers.MIN_PASSWORD)


@pages.post("/invite")
def invite() -> Response:
    link = teachers.invitation_link(db(), site_address()[0], visitor().now)
    return page("teach/invite.html", link=link, days=teachers.INVITE_DAYS)

"""Whose work this is: the personal code, logging in with one, switching, and the language."""

import re

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from trainer.school.codes import readings
from trainer.store import attempts, learners
from trainer.store.learners import Learner
from trainer.text.errors import InputError
from trainer.text.translation import LANGUAGES, _
from trainer.web import throttle
from trainer.web.pages import GET_POST, field, name_field, page, posted, refusal_shown, see_other
from trainer.web.safety import set_cookie
from trainer.web.site import db, site
from trainer.web.visitor import become, visitor

pages = Blueprint("account", __name__)


@pages.route("/me", methods=GET_POST)
def me() -> Response:
    learner = visitor().learner
    with refusal_shown():
        # A pupil's name is their teacher's to change.
        if posted() and learner and not learner.class_id:
            learners.change(db(), learner.id, name=name_field("name") if field("name").strip() else "")
            return see_other("/me", _("Saved."))
    return page("learn/me.html")


def _owner_of(typed: str) -> Learner:
    codes = readings(typed)
    if not codes:
        raise InputError(_("A code has nine letters and digits, like ACD-EFH-347. Look at it once more."))
    allowances = (
        (throttle.CODES_A_BROWSER, visitor().token),
        (throttle.CODES_AN_ADDRESS, throttle.network_of(request.remote_addr)),
        (throttle.CODES_IN_ALL, "all"),
    )
    site().throttle.admit(allowances)
    for code in codes:
        if learner := learners.by_code(db(), code):
            return learner
    for _code in codes:
        site().throttle.count_wrong(allowances)
    raise InputError(_("Nobody has this code. Check each letter, or ask your teacher for a new card."))


@pages.route("/join", methods=GET_POST)
def join() -> Response:
    with refusal_shown():
        if posted():
            learner, present = _owner_of(request.form.get("code", "")), visitor().learner
            guest = present if present and not present.class_id and present.id != learner.id else None
            if guest and field("bring") not in ("yes", "no"):
                return page("learn/bring.html", guest=guest, learner=learner)
            with db().writing():
                if guest and field("bring") == "yes":
                    attempts.merge(db(), guest.id, learner.id)
                become(learner.id)
            return see_other("/", _("Hello, {name}!", name=learner.name) if learner.name else _("Welcome back!"))
    return page("learn/join.html")


@pages.post("/logout")
def log_out() -> Response:
    who = visitor()
    # A guest's only way back to their work is this browser, unless they chose to leave from the page with their code.
    guest = who.learner if who.teacher_id and who.learner and field("from") != "me" else None
    become(guest.id if guest else None)
    return see_other("/", _("You have logged out."))


@pages.get("/language/<code>")
def choose_language(code: str) -> Response:
    if code not in LANGUAGES:
        abort(404)
    back = field("next")
    response = redirect(back if re.fullmatch(r"/(?![/\\])[!-~]*", back) else "/", 303)
    set_cookie(response, "lang", code)
    return response

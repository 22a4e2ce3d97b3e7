"""Whose work this is: the personal code, logging in with one, logging out, and the language."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from trainer.actions.accounts import logins
from trainer.actions.accounts.merging import log_in_by_code
from trainer.queries.accounts.accounts import account_of, guest_to_bring, guests_left_here, history_of, merges_into
from trainer.queries.live.activities import running_in
from trainer.text.errors import InputError
from trainer.text.translation import LANGUAGES, _
from trainer.web.helpers.fields import Form, Text, read_name
from trainer.web.helpers.reading import sent_text
from trainer.web.helpers.replies import local_address, render_page, see_other
from trainer.web.setup.cookies import set_cookie
from trainer.web.site import current_visitor

pages = Blueprint("account", __name__)


class NicknameForm(Form):
    name = Text(_("A nickname to show at the top"))


class CodeForm(Form):
    code = Text(_("The code from your card, or your personal code"))
    bring = Text()


@pages.get("/me")
def me() -> Response:
    learner = current_visitor().learner
    return _me_page(NicknameForm(data={"name": learner.name if learner else ""}))


@pages.post("/me")
def save_nickname() -> Response:
    form = NicknameForm.sent()
    try:
        logins.save_nickname(current_visitor(), read_name(form.name.data) if form.name.data.strip() else "")
    except InputError as refusal:
        return _me_page(form, refusal)
    return see_other(url_for(".me"), _("Saved."))


def _me_page(form: NicknameForm, refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    merges = merges_into(visitor, visitor.learner) if visitor.learner else []
    return render_page("accounts/me.html", refusal, form=form, merges=merges, guests=guests_left_here(visitor))


@pages.get("/join")
def join() -> Response:
    return _join_page(CodeForm())


def _join_page(form: CodeForm, refusal: InputError | None = None) -> Response:
    return render_page("accounts/join.html", refusal, form=form, guests=guests_left_here(current_visitor()))


@pages.post("/join")
def log_in() -> Response:
    # From the body alone: a code in an address would be logged.
    visitor, form = current_visitor(), CodeForm(request.form)
    try:
        owner = logins.owner_of_code(visitor, form.code.data or "")
    except InputError as refusal:
        return _join_page(form, refusal)
    learner, guest = account_of(visitor, owner.id), guest_to_bring(visitor, owner)
    if guest and form.bring.data not in ("yes", "no"):
        history = history_of(visitor, guest)
        return render_page("accounts/bring.html", guest=guest, learner=learner, history=history, code=owner.code)
    log_in_by_code(visitor, owner, bring_guest=form.bring.data == "yes")
    greeting = _("Hello, {name}!", name=learner.name) if learner.name else _("Welcome back!")
    if visitor.teacher_id:
        greeting = _("{news} The teacher has been logged out.", news=greeting)
    in_lesson = learner.class_id and running_in(visitor.db, learner.class_id, visitor.now)
    return see_other(url_for("live.show" if in_lesson else "home.home"), greeting)


@pages.post("/logout")
def log_out() -> Response:
    # A guest who leaves from /me has just been shown their code.
    logins.log_out(current_visitor(), guest_too=sent_text("from") == "me")
    return see_other(url_for("home.home"), _("You have logged out."))


@pages.get("/language/<code>")
def choose_language(code: str) -> Response:
    if code not in LANGUAGES:
        abort(404)
    response = redirect(local_address(sent_text("next")) or url_for("home.home"), 303)
    set_cookie(response, "lang", code)
    return response

"""Whose work this is: the personal code, logging in with one, logging out, and the language."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from trainer.actions.accounts import logins
from trainer.actions.accounts.merging import log_in_by_code
from trainer.queries.accounts.accounts import account_of, arrives_in_live_lesson, guest_to_bring
from trainer.school.people import Learner
from trainer.text.errors import InputError
from trainer.text.translation import LANGUAGES, Phrase, _
from trainer.web.accounts.account_view import bring_view, join_view, me_view
from trainer.web.helpers.fields import Form, Text, read_name
from trainer.web.helpers.reading import sent_text
from trainer.web.helpers.replies import local_address, render_page, see_other
from trainer.web.setup.cookies import set_cookie
from trainer.web.site import current_visitor

pages = Blueprint("account", __name__)


class NicknameForm(Form):
    name = Text(_("A nickname to show at the top"))

    def nickname(self) -> str:
        """The tidied nickname. It may be empty, which removes it."""
        if not self.name.data.strip():
            return ""
        return read_name(self.name.data)


class CodeForm(Form):
    code = Text(_("The code from your card, or your personal code"))
    # Whether to bring a guest's work along: "yes" or "no", once that has been asked.
    bring = Text()


@pages.get("/me")
def me() -> Response:
    """Show whose work this is, with a guest's code."""
    learner = current_visitor().learner
    form = NicknameForm()
    if learner:
        form = NicknameForm(data={"name": learner.name})
    return _me_page(form)


@pages.post("/me")
def save_nickname() -> Response:
    form = NicknameForm.sent()
    try:
        logins.save_nickname(current_visitor(), form.nickname())
    except InputError as refusal:
        return _me_page(form, refusal)
    return see_other(url_for(".me"), _("Saved."))


def _me_page(form: NicknameForm, refusal: InputError | None = None) -> Response:
    return render_page("accounts/me.html", refusal, form=form, view=me_view(current_visitor()))


@pages.get("/join")
def join() -> Response:
    """Ask for a code to log in with."""
    return join_page(CodeForm())


def join_page(form: CodeForm, refusal: InputError | None = None) -> Response:
    return render_page("accounts/join.html", refusal, form=form, view=join_view(current_visitor()))


@pages.post("/join")
def log_in() -> Response:
    """Log in by a code. If a guest has been working here, first ask whether to bring that work along."""
    visitor = current_visitor()
    # From the body alone: a code in an address would be logged.
    form = CodeForm(request.form)
    try:
        owner = logins.owner_of_code(visitor, form.code.data or "")
    except InputError as refusal:
        return join_page(form, refusal)
    learner = account_of(visitor, owner.id)
    guest = guest_to_bring(visitor, owner)
    if guest and form.bring.data not in ("yes", "no"):
        return render_page("accounts/bring.html", view=bring_view(visitor, guest, learner, owner.code))
    teacher_was_here = bool(visitor.teacher_id)
    log_in_by_code(visitor, owner, bring_guest=form.bring.data == "yes")
    greeting = _greeting(learner, teacher_was_here)
    if arrives_in_live_lesson(visitor, learner):
        return see_other(url_for("live.show"), greeting)
    return see_other(url_for("home.home"), greeting)


def _greeting(learner: Learner, teacher_was_here: bool) -> Phrase:
    greeting = _("Welcome back!")
    if learner.name:
        greeting = _("Hello, {name}!", name=learner.name)
    if teacher_was_here:
        return _("{news} The teacher has been logged out.", news=greeting)
    return greeting


@pages.post("/logout")
def log_out() -> Response:
    # A guest who leaves from /me has just been shown their code.
    logins.log_out(current_visitor(), guest_too=sent_text("from") == "me")
    return see_other(url_for("home.home"), _("You have logged out."))


@pages.get("/language/<code>")
def choose_language(code: str) -> Response:
    """Keep the language in a cookie, and go back to the page that the link was on."""
    if code not in LANGUAGES:
        abort(404)
    back_url = local_address(sent_text("next")) or url_for("home.home")
    response = redirect(back_url, 303)
    set_cookie(response, "lang", code)
    return response

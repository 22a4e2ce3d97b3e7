"""The pages that need no login: signing up by a one-time link, logging in, and the teacher's front page."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from trainer.actions.accounts.teachers import MIN_PASSWORD, accept_invite, check_invite, log_in_teacher
from trainer.queries.classes.classes import damage_warning, teachers_front
from trainer.text.errors import InputError
from trainer.web.accounts.forms import LoginForm, SignUpForm
from trainer.web.classes.list_forms import ClassListForm
from trainer.web.helpers.reading import GET_AND_POST, is_post
from trainer.web.helpers.replies import local_address, render_page, see_other, unchanged
from trainer.web.setup.cookies import own_cookie_name, set_cookie
from trainer.web.site import current_visitor, site

pages = Blueprint("entrance", __name__, url_prefix="/teach")


@pages.get("")
def front() -> Response:
    visitor = current_visitor()
    if not visitor.teacher_id:
        return render_page("accounts/login.html", form=LoginForm())
    damage = damage_warning(visitor.folder)
    return render_page("classes/front.html", front=teachers_front(visitor), damage=damage, form=ClassListForm())


@pages.route("/login", methods=GET_AND_POST)
def log_in() -> Response:
    form = LoginForm(request.form)
    if not is_post():
        return render_page("accounts/login.html", form=form)
    known_cookies = [value for name, value in request.cookies.items() if name.startswith("known")]
    try:
        known_cookie = log_in_teacher(current_visitor(), form.username.data, form.password.data, known_cookies)
    except InputError as refusal:
        return render_page("accounts/login.html", refusal, form=form)
    return _welcome(known_cookie, form.resume.data)


@pages.route("/signup", methods=GET_AND_POST, defaults={"reset": False})
@pages.route("/reset", methods=GET_AND_POST, defaults={"reset": True})
def accept_link(reset: bool) -> Response:
    form, refusal = SignUpForm(request.form), None
    if form.link_only.data:
        check_invite(current_visitor(), form.link.data)
        return unchanged()
    if is_post():
        try:
            return _welcome(accept_invite(current_visitor(), form.link.data, form.username.data, form.password.data))
        except InputError as error:
            refusal = error
    return render_page("accounts/signup.html", refusal, form=form, reset=reset, shortest=MIN_PASSWORD)


def _welcome(known_cookie: str, resume: str = "") -> Response:
    url, fields = site().signer.read("resume", resume) or ("", None)
    url = local_address(url) or url_for(".front")
    current_visitor().read_login()
    response = see_other(url) if fields is None else render_page("accounts/resume.html", url=url, fields=fields)
    set_cookie(response, own_cookie_name(site(), "known"), known_cookie, url_for(".log_in"))
    return response

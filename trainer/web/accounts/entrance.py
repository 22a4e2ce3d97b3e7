"""The pages that need no login: signing up by a one-time link, logging in, and the teacher's front page."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from trainer.actions.accounts.invites import accept_invite, whose_password
from trainer.actions.accounts.teachers import log_in_teacher
from trainer.queries.demonstration.finding import offers_demonstration
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.accounts.entrance_view import login_view, resume_view, sign_up_view
from trainer.web.accounts.forms import LoginForm, SignUpForm
from trainer.web.classes.front_view import front_view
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
        return render_page(
            "accounts/for_teachers.html",
            form=LoginForm(),
            view=login_view(visitor),
            offers_demonstration=offers_demonstration(site().folder),
        )
    return render_page("classes/front.html", view=front_view(visitor), form=ClassListForm())


@pages.route("/login", methods=GET_AND_POST)
def log_in() -> Response:
    """Ask for a teacher's password, and log her in."""
    form = LoginForm(request.form)
    if not is_post():
        return _login_page(form)
    try:
        known_cookie = log_in_teacher(current_visitor(), form.username.data, form.password.data, known_cookies())
    except InputError as refusal:
        return _login_page(form, refusal)
    return _welcome(known_cookie, form.resume.data)


def known_cookies() -> list[str]:
    """List the cookies that show which teachers have logged in from this browser before."""
    return [value for name, value in request.cookies.items() if name.startswith("known")]


def _login_page(form: LoginForm, refusal: InputError | None = None) -> Response:
    return render_page("accounts/login.html", refusal, form=form, view=login_view(current_visitor()))


@pages.route("/signup", methods=GET_AND_POST, defaults={"reset": False})
@pages.route("/reset", methods=GET_AND_POST, defaults={"reset": True})
def accept_link(reset: bool) -> Response:
    """Sign up by a one-time link, or choose a new password by one."""
    visitor = current_visitor()
    form = SignUpForm(request.form)
    if form.link_only.data:
        if username := whose_password(visitor, form.link.data):
            return Response(str(_("This sets the password of {name}.", name=username)), mimetype="text/plain")
        return unchanged()
    if not is_post():
        return _sign_up_page(form, reset)
    try:
        known_cookie = accept_invite(visitor, form.link.data, form.username.data, form.password.data)
    except InputError as refusal:
        return _sign_up_page(form, reset, refusal)
    return _welcome(known_cookie)


def _sign_up_page(form: SignUpForm, reset: bool, refusal: InputError | None = None) -> Response:
    return render_page("accounts/signup.html", refusal, form=form, view=sign_up_view(reset))


def _welcome(known_cookie: str, resume: str = "") -> Response:
    """Take a teacher who has logged in to where she was going, or offer to send her unsaved form again."""
    wanted_url, unsaved_fields = site().signer.read("resume", resume) or ("", None)
    url = local_address(wanted_url) or url_for(".front")
    current_visitor().read_login()
    if unsaved_fields is None:
        response = see_other(url)
    else:
        response = render_page("accounts/resume.html", view=resume_view(url, unsaved_fields))
    set_cookie(response, own_cookie_name(site(), "known"), known_cookie, url_for(".log_in"))
    return response

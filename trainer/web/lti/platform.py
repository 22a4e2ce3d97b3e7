"""A class's course on a learning platform: its list, its links and its marks."""

from flask import request, url_for
from werkzeug import Response

from trainer.actions.accounts.teachers import link_account
from trainer.actions.lti import choices
from trainer.queries.lti.courses import own_course
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.accounts.forms import LoginForm
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.lti.platform_view import platform_view
from trainer.web.site import current_visitor, site

pages = teachers_blueprint("platform")


@pages.get("/classes/<id:class_id>/platform")
def show(class_id: int, refusal: InputError | None = None) -> Response:
    """Show how a class stands with its course."""
    view = platform_view(current_visitor(), class_id)
    return render_page("lti/platform.html", refusal, view=view, login=LoginForm(request.form))


@pages.post("/classes/<id:class_id>/platform")
def change(class_id: int) -> Response:
    """Do what one of the page's forms asks for."""
    visitor = current_visitor()
    action = sent_text("action")
    try:
        if action == "class":
            class_id = choices.use_other_class(visitor, class_id, sent_number("class"))
        elif action == "account":
            # Accounts are linked only from the page of a course of one's own.
            own_course(visitor, class_id)
            link_account(visitor, sent_text("username"), sent_text("password"))
        elif action == "matches":
            choices.confirm_matches(visitor, class_id, request.form.to_dict())
        elif action == "link":
            choices.choose_for_link(visitor, class_id, sent_number("link"), sent_number("assignment"))
        elif action == "column":
            choices.make_column(visitor, class_id, sent_number("link"))
        elif action == "unlink":
            choices.unlink(visitor, class_id, sent_number("link"))
        elif action == "retry":
            choices.retry_marks(visitor, class_id)
        elif action == "let-back":
            choices.let_erased_back(visitor, class_id)
    except InputError as refusal:
        return show(class_id, refusal)
    course = own_course(visitor, class_id)
    if action in ("list", "let-back"):
        choices.update_list_now(visitor, course)
    site().mark_sender.wake()
    url = url_for(".show", class_id=class_id)
    if action in ("list", "retry"):
        return see_other(url)
    return see_other(url, _("Saved."))

"""A class's course on a learning platform: its list, its links and its marks."""

from flask import request, url_for
from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.actions.accounts.teachers import link_account
from trainer.actions.lti import marks, members
from trainer.queries.lti.courses import classes_for_course, course_status, linkable_assignments, own_course
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.accounts.forms import LoginForm
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor, site

pages = teachers_blueprint("platform")


@pages.get("/classes/<id:class_id>/platform")
def show(class_id: int, refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    course = own_course(visitor, class_id)
    return render_page(
        "lti/platform.html",
        refusal,
        school_class=own_class(visitor, class_id),
        platform=course_status(visitor, class_id),
        given=linkable_assignments(visitor, course),
        other_classes=classes_for_course(visitor, course),
        login=LoginForm(request.form),
    )


@pages.post("/classes/<id:class_id>/platform")
def change(class_id: int) -> Response:
    visitor, action = current_visitor(), sent_text("action")
    try:
        if action == "class":
            class_id = members.use_other_class(visitor, class_id, sent_number("class"))
        elif action == "account":
            own_course(visitor, class_id)
            link_account(visitor, sent_text("username"), sent_text("password"))
        elif action == "matches":
            members.confirm_matches(visitor, class_id, request.form.to_dict())
        elif action == "link":
            marks.choose_for_link(visitor, class_id, sent_number("link"), sent_number("assignment"))
        elif action == "retry":
            marks.retry_marks(visitor, class_id)
        elif action == "let-back":
            members.let_erased_back(visitor, class_id)
    except InputError as refusal:
        return show(class_id, refusal)
    course = own_course(visitor, class_id)
    if action in ("list", "let-back"):
        members.update_list(visitor.db, visitor.signer, course, visitor.now)
    site().mark_sender.wake()
    return see_other(url_for(".show", class_id=class_id), None if action in ("list", "retry") else _("Saved."))

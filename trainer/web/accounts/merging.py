"""A teacher bringing a guest's work, or a doubled pupil's, into a pupil's own."""

from flask import request, url_for
from werkzeug import Response

from trainer.access.ownership import own_pupil
from trainer.actions.accounts import merging
from trainer.actions.once import earlier_receipt
from trainer.queries.accounts.accounts import account_of, history_of
from trainer.queries.classes.classes import pupils_of_teacher
from trainer.queries.lti.courses import are_two_on_a_platform
from trainer.school.codes import grouped
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.classes.forms import TeachersMergeForm
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_number
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("merging")


@pages.route("/pupils/<id:pupil_id>/merge", methods=GET_AND_POST)
def merge(pupil_id: int) -> Response:
    visitor, form, back = current_visitor(), TeachersMergeForm(request.form), url_for("pupils.show", pupil_id=pupil_id)
    pupil, school_class = own_pupil(visitor, pupil_id)
    others = (one for one in pupils_of_teacher(visitor, school_class) if one.id != pupil.id)
    form.other.options = [("", "—"), *((one.id, f"{one.listed_name} · {one.class_name}") for one in others)]
    if not is_post():
        return render_page("accounts/merge_pupil.html", form=form, pupil=pupil, school_class=school_class)
    try:
        if not earlier_receipt(visitor):
            chosen = form.check().other.data
            source = (
                own_pupil(visitor, chosen)[0]
                if chosen
                else merging.check_teachers_merge(visitor, pupil_id, form.code.data)
            )
            if not form.confirm.data:
                history = history_of(visitor, source)
                return render_page(
                    "accounts/merge_preview.html",
                    form=form,
                    source=source,
                    target=pupil,
                    history=history,
                    back=back,
                    two_accounts=are_two_on_a_platform(visitor.db, source, pupil),
                )
            merging.merge_into_pupil(visitor, pupil_id, source)
    except InputError as refusal:
        return render_page("accounts/merge_pupil.html", refusal, form=form, pupil=pupil, school_class=school_class)
    return see_other(back, _("The work has been brought together. Both codes open it."))


@pages.post("/pupils/<id:pupil_id>/unmerge")
def unmerge(pupil_id: int) -> Response:
    visitor = current_visitor()
    source = account_of(visitor, merging.undo_pupils_merge(visitor, pupil_id, sent_number("source")))
    news = _("That work is separate again.")
    if source.knows_no_code:
        news = _("{news} Its owner may not know its code: {code}", news=news, code=grouped(source.code))
    return see_other(url_for("pupils.show", pupil_id=pupil_id), news)

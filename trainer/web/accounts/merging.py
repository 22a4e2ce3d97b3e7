"""A teacher bringing a guest's work, or a doubled pupil's, into a pupil's own."""

from flask import request, url_for
from werkzeug import Response

from trainer.access.ownership import own_pupil
from trainer.access.visitor import Visitor
from trainer.actions.accounts import merging
from trainer.actions.once import earlier_receipt
from trainer.queries.accounts.accounts import account_of
from trainer.queries.classes.classes import pupils_of_teacher
from trainer.queries.lti.courses import are_two_on_a_platform
from trainer.school.codes import grouped
from trainer.school.people import Learner, SchoolClass
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.accounts.merge_preview_view import merge_preview_view
from trainer.web.classes.forms import TeachersMergeForm
from trainer.web.helpers.fields import Options
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_number
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("merging")


@pages.route("/pupils/<id:pupil_id>/merge", methods=GET_AND_POST)
def merge(pupil_id: int) -> Response:
    """Ask whose work to bring to a pupil, show what would move, and move it once that is confirmed."""
    visitor = current_visitor()
    form = TeachersMergeForm(request.form)
    pupil, school_class = own_pupil(visitor, pupil_id)
    pupil_url = url_for("pupils.show", pupil_id=pupil_id)
    form.other.options = _other_pupils(visitor, pupil, school_class)
    if not is_post():
        return _merge_page(form, pupil, school_class)
    try:
        # A repeat would be refused, since the two are one by now.
        if not earlier_receipt(visitor):
            source = _chosen_source(visitor, form, pupil)
            if not form.confirm.data:
                two_on_a_platform = are_two_on_a_platform(visitor, source, pupil)
                view = merge_preview_view(visitor, form, source, pupil, pupil_url, two_on_a_platform)
                return render_page("accounts/merge_preview.html", view=view)
            merging.merge_into_pupil(visitor, pupil_id, source)
    except InputError as refusal:
        return _merge_page(form, pupil, school_class, refusal)
    return see_other(pupil_url, _("The work has been brought together. Both codes open it."))


def _other_pupils(visitor: Visitor, pupil: Learner, school_class: SchoolClass) -> Options:
    options: list[tuple[int | str, str]] = [("", "—")]
    for other in pupils_of_teacher(visitor, school_class):
        if other.id != pupil.id:
            options.append((other.id, f"{other.listed_name} · {other.class_name}"))
    return options


def _chosen_source(visitor: Visitor, form: TeachersMergeForm, pupil: Learner) -> Learner:
    """The pupil who was chosen from the list, or else the owner of the code that was typed."""
    other_id = form.check().other.data
    if other_id:
        other, _school_class = own_pupil(visitor, other_id)
        return other
    return merging.check_teachers_merge(visitor, pupil.id, form.code.data)


def _merge_page(
    form: TeachersMergeForm, pupil: Learner, school_class: SchoolClass, refusal: InputError | None = None
) -> Response:
    advice = _(
        "If {name} is in your classes twice, choose the other one. If they have worked as a guest, type that code. "
        "You will see what would move before anything does.",
        name=pupil.listed_name,
    )
    return render_page(
        "accounts/merge_pupil.html", refusal, form=form, pupil=pupil, school_class=school_class, advice=advice
    )


@pages.post("/pupils/<id:pupil_id>/unmerge")
def unmerge(pupil_id: int) -> Response:
    """Undo a merge. A guest who has never used their code gets it through the teacher."""
    visitor = current_visitor()
    source_id = merging.undo_pupils_merge(visitor, pupil_id, sent_number("source"))
    source = account_of(visitor, source_id)
    news = _("That work is separate again.")
    if source.knows_no_code:
        news = _("{news} Its owner may not know its code: {code}", news=news, code=grouped(source.code))
    return see_other(url_for("pupils.show", pupil_id=pupil_id), news)

"""The markbook, its exports, and one mark with the work behind it."""

from dataclasses import replace

from flask import request, url_for
from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.actions.markbook import markbook as actions
from trainer.queries.markbook.comments import comment_about
from trainer.queries.markbook.exports import details_table, marks_table
from trainer.queries.markbook.markbook import Period, markbook_of
from trainer.queries.markbook.open_cell import open_cell
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.fields import read_name
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_text
from trainer.web.helpers.replies import csv_download, render_page, see_other, xlsx_download
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.markbook.forms import OverrideForm, PeriodForm
from trainer.web.markbook.markbook_view import markbook_view
from trainer.web.site import current_visitor

pages = teachers_blueprint("markbook")


@pages.get("/classes/<id:class_id>/marks")
def show(class_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    form = PeriodForm.sent()
    period = Period()
    refusal = None
    try:
        period = form.period()
    except InputError as error:
        refusal = error
    view = markbook_view(visitor, school_class, period)
    return render_page("markbook/markbook.html", refusal, school_class=school_class, view=view, form=form)


@pages.post("/classes/<id:class_id>/marks")
def change_terms(class_id: int) -> Response:
    visitor = current_visitor()
    own_class(visitor, class_id)
    url = url_for(".show", class_id=class_id)
    if sent_text("delete"):
        actions.delete_term(visitor, class_id, sent_text("delete"))
        return see_other(url)
    form = PeriodForm.sent()
    actions.save_term(visitor, class_id, read_name(form.term.data), form.period())
    return see_other(f"{url}?from={form.first_day.data}&to={form.last_day.data}", _("Saved."))


@pages.get("/classes/<id:class_id>/marks.<any(csv, xlsx):suffix>")
def export(class_id: int, suffix: str) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    book = markbook_of(visitor, school_class, PeriodForm.sent().period())
    book = replace(book, pupils=book.sorted_by(sent_text("sort")))
    file_name = f"{school_class.name} marks.{suffix}"
    marks = marks_table(book, school_class.scale)
    if suffix == "csv":
        return csv_download(marks, file_name)
    sheets = {str(_("Marks")): marks, str(_("One by one")): details_table(book, school_class.scale)}
    return xlsx_download(sheets, file_name)


@pages.route("/classes/<id:class_id>/marks/<key>/<id:pupil_id>", methods=GET_AND_POST)
def cell(class_id: int, key: str, pupil_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    opened = open_cell(visitor, school_class, key, pupil_id)
    form = OverrideForm.showing(opened.mark.override)
    form.comment.data = comment_about(visitor, pupil_id, key)
    refusal = None
    if is_post():
        form = OverrideForm.sent()
        try:
            actions.override_mark(visitor, class_id, key, pupil_id, form.override(), request.form.get("comment"))
            return see_other(url_for(".cell", class_id=class_id, key=key, pupil_id=pupil_id), _("Saved."))
        except InputError as error:
            refusal = error
    return render_page("markbook/mark.html", refusal, school_class=school_class, cell=opened, form=form)


@pages.post("/pupils/<id:pupil_id>/comment")
def comment(pupil_id: int) -> Response:
    actions.comment_on_pupil(current_visitor(), pupil_id, sent_text("comment"))
    return see_other(url_for("pupils.show", pupil_id=pupil_id), _("Saved."))

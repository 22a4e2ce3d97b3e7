"""The markbook, its exports, and one mark with the work behind it."""

from dataclasses import replace

from flask import request, url_for
from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.actions.markbook import markbook as actions
from trainer.queries.markbook.exports import details_table, marks_table
from trainer.queries.markbook.markbook import Period, markbook_of, terms_of
from trainer.queries.markbook.open_cell import open_cell
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.fields import read_name
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_text
from trainer.web.helpers.replies import csv_download, render_page, see_other, xlsx_download
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.markbook.cells import column_cells, row_of_cells
from trainer.web.markbook.forms import OverrideForm, PeriodForm
from trainer.web.site import current_visitor

pages = teachers_blueprint("markbook")
_COLUMNS_A_SHEET = 28


@pages.get("/classes/<id:class_id>/marks")
def show(class_id: int) -> Response:
    visitor, form, refusal = current_visitor(), PeriodForm.sent(), None
    school_class = own_class(visitor, class_id)
    try:
        period = form.period()
    except InputError as error:
        period, refusal = Period(), error
    book, for_paper = markbook_of(visitor, school_class, period), bool(sent_text("paper"))
    scale, size = "" if sent_text("show") == "percent" else school_class.scale, _COLUMNS_A_SHEET
    parts = [book.columns[at : at + size] for at in range(0, len(book.columns), size)] if for_paper else [book.columns]
    return render_page(
        "markbook/markbook.html",
        refusal,
        school_class=school_class,
        book=book,
        pupils=book.sorted_by(sent_text("sort")),
        parts=[(part, [column_cells(column, school_class.id, scale) for column in part]) for part in parts if part],
        row_of_cells=row_of_cells,
        scale=scale,
        form=form,
        terms=terms_of(visitor, school_class),
        query={name: request.args[name] for name in ("from", "to", "sort", "show") if request.args.get(name)},
        for_paper=for_paper,
        needs_sheets=len(book.columns) > size,
    )


@pages.post("/classes/<id:class_id>/marks")
def change_terms(class_id: int) -> Response:
    visitor, form, url = current_visitor(), PeriodForm.sent(), url_for(".show", class_id=class_id)
    own_class(visitor, class_id)
    if sent_text("delete"):
        actions.delete_term(visitor, class_id, sent_text("delete"))
        return see_other(url)
    actions.save_term(visitor, class_id, read_name(form.term.data), form.period())
    return see_other(f"{url}?from={form.first_day.data}&to={form.last_day.data}", _("Saved."))


@pages.get("/classes/<id:class_id>/marks.<any(csv, xlsx):suffix>")
def export(class_id: int, suffix: str) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    book = markbook_of(visitor, school_class, PeriodForm.sent().period())
    book, name = replace(book, pupils=book.sorted_by(sent_text("sort"))), f"{school_class.name} marks.{suffix}"
    if suffix == "csv":
        return csv_download(marks_table(book, school_class.scale), name)
    return xlsx_download(
        {
            str(_("Marks")): marks_table(book, school_class.scale),
            str(_("One by one")): details_table(book, school_class.scale),
        },
        name,
    )


@pages.route("/classes/<id:class_id>/marks/<key>/<id:pupil_id>", methods=GET_AND_POST)
def cell(class_id: int, key: str, pupil_id: int) -> Response:
    visitor, refusal = current_visitor(), None
    school_class = own_class(visitor, class_id)
    opened = open_cell(visitor, school_class, key, pupil_id)
    form = OverrideForm()
    if override := opened.mark.override:
        form = OverrideForm(data=override._asdict() | {"excused": "yes" * override.excused})
    if is_post():
        form = OverrideForm.sent()
        try:
            actions.override_mark(visitor, class_id, key, pupil_id, form.override())
            return see_other(url_for(".cell", class_id=class_id, key=key, pupil_id=pupil_id), _("Saved."))
        except InputError as error:
            refusal = error
    return render_page("markbook/mark.html", refusal, school_class=school_class, cell=opened, form=form)

"""Making a class from a list, adding to one, and sorting it."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.actions.classes.classes import sort_class
from trainer.actions.classes.enrolling import enrol
from trainer.actions.once import earlier_receipt
from trainer.queries.classes.class_lists import ImportPlan, plan_import, plan_names
from trainer.roster.lists.entry import MAX_NAME, LeftOut, within_limits
from trainer.roster.lists.grid import mostly
from trainer.roster.lists.reading import ListReading, names_from_lines, read_list
from trainer.school.people import SchoolClass
from trainer.text.code_pages import samples_of
from trainer.text.errors import InputError
from trainer.text.translation import _, n_
from trainer.text.typed import tidy_name
from trainer.web.classes.list_forms import ClassListForm, packed_list
from trainer.web.helpers.fields import read_name
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("class_lists")

_LEFT_OUT = {
    LeftOut.HEADING: _("a heading or title"),
    LeftOut.NOT_A_PUPIL: _("not a pupil"),
    LeftOut.NO_NAME: _("no name"),
    LeftOut.OTHER_TABLE: _("part of another table"),
    LeftOut.ADULT: _("an adult, by their role"),
    LeftOut.HAS_LEFT: _("has left the school"),
    LeftOut.REPEAT: _("the same pupil again"),
    LeftOut.HIDDEN: _("hidden in the file"),
    LeftOut.OTHER_CLASS: _("in another class"),
}


@pages.route("/classes/new", methods=GET_AND_POST)
@pages.route("/classes/<id:class_id>/pupils", methods=GET_AND_POST)
def import_list(class_id: int | None = None) -> Response:
    """Three steps at one address: the form, the preview, and the confirmation."""
    visitor = current_visitor()
    school_class = None if class_id is None else own_class(visitor, class_id)
    if not is_post():
        return render_page("classes/import.html", school_class=school_class, form=ClassListForm())
    if receipt := earlier_receipt(visitor):
        return _enrolled(*receipt.result)
    form = ClassListForm.sent()
    try:
        if form.confirm.data and not form.source.data:
            return _enrol_names(school_class, form)
        return _preview_or_enrol(school_class, form, read_list(form.list_sent(), form.corrections().choices))
    except InputError as refusal:
        if form.confirm.data:
            form.text.raw_data = [form.names.data]
        return render_page("classes/import.html", refusal, school_class=school_class, form=form)


def _enrol_names(school_class: SchoolClass | None, form: ClassListForm) -> Response:
    """`names` and `confirm` alone, as a program sends them."""
    visitor, names = current_visitor(), names_from_lines(form.names.data)
    name = school_class.name if school_class else read_name(form.name.data)
    return _enrolled(*enrol(visitor, lambda: [plan_names(visitor, school_class, name, names)], form.namesakes.data))


def _preview_or_enrol(school_class: SchoolClass | None, form: ClassListForm, reading: ListReading) -> Response:
    visitor, first = current_visitor(), reading.sheets[0]
    # With columns or sheets to choose from, she can mend the fault in the preview.
    if first.fault and len(reading.sheet_titles) == 1 and not mostly(len(row) > 1 for row in first.sheet.rows):
        raise first.fault
    name = school_class.name if school_class else tidy_name(form.name.data[: 10 * MAX_NAME])

    def make_plan() -> ImportPlan:
        return plan_import(visitor, school_class, name, reading, form.corrections())

    plan = make_plan()
    try:
        if first.fault and not plan.names:
            raise first.fault
        for part in plan.classes:
            read_name(part.name)
            within_limits([line.name for line in part.lines])
        if form.confirm.data and not form.again.data and plan.which:
            if plan.outline != form.outline.data:
                raise InputError(_("The choice of class or columns has changed. Check the list once more."))
            return _enrolled(*enrol(visitor, lambda: make_plan().classes, form.namesakes.data))
    except InputError as refusal:
        return _preview(school_class, form, plan, refusal)
    return _preview(school_class, form, plan)


def _preview(
    school_class: SchoolClass | None, form: ClassListForm, plan: ImportPlan, refusal: InputError | None = None
) -> Response:
    source = form.list_sent()
    return render_page(
        "classes/import_preview.html",
        refusal,
        school_class=school_class,
        form=form,
        plan=plan,
        source=packed_list(source),
        samples={} if isinstance(source, str) else samples_of(source, plan.reading.encodings),
        chosen_columns=form.corrections().choices.columns,
        left_out=_LEFT_OUT,
    )


def _enrolled(class_id: int, added: int, brought: int = 0) -> Response:
    news = n_("Added {n} pupil.", "Added {n} pupils.", added)
    if brought:
        news = _("{news} Moved here or brought back: {n}.", news=news, n=brought)
    return see_other(url_for("classes.show", class_id=class_id), news)


@pages.post("/classes/<id:class_id>/order")
def sort_list(class_id: int) -> Response:
    sort_class(current_visitor(), class_id, sent_text("order"))
    return see_other(url_for("classes.show", class_id=class_id))

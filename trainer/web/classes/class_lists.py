"""Making a class from a list, adding to one, and sorting it."""

from flask import flash, url_for
from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.actions.classes.classes import sort_class
from trainer.actions.classes.enrolling import Enrolled, enrol, enrolled_from
from trainer.actions.once import earlier_receipt
from trainer.queries.classes.class_lists import ImportPlan, plan_import, plan_names
from trainer.queries.classes.recognising import ClassPlan
from trainer.roster.lists.entry import MAX_NAME, within_limits
from trainer.roster.lists.grid import mostly
from trainer.roster.lists.reading import ListReading, names_from_lines, read_list
from trainer.school.people import SchoolClass
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _, n_
from trainer.text.typed import tidy_name
from trainer.web.classes.import_view import preview_view
from trainer.web.classes.list_forms import ClassListForm
from trainer.web.helpers.fields import read_name
from trainer.web.helpers.reading import GET_AND_POST, is_post, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("class_lists")
_MOST_CLASSES_IN_NEWS = 30


@pages.route("/classes/new", methods=GET_AND_POST)
@pages.route("/classes/<id:class_id>/pupils", methods=GET_AND_POST)
def import_list(class_id: int | None = None) -> Response:
    """Three steps at one address: the form, the preview, and the confirmation."""
    visitor = current_visitor()
    school_class = None
    if class_id is not None:
        school_class = own_class(visitor, class_id)
    if not is_post():
        return _form_page(school_class, ClassListForm())
    receipt = earlier_receipt(visitor)
    if receipt:
        return _enrolled(enrolled_from(receipt.result))
    form = ClassListForm.sent()
    try:
        if form.confirm.data and not form.source.data:
            return _enrol_names(school_class, form)
        return _preview_or_enrol(school_class, form)
    except InputError as refusal:
        if form.confirm.data:
            # So that the corrected names are not lost.
            form.text.raw_data = [form.names.data]
        return _form_page(school_class, form, refusal)


def _form_page(school_class: SchoolClass | None, form: ClassListForm, refusal: InputError | None = None) -> Response:
    if school_class:
        heading = _("Add pupils")
        list_url = url_for(".import_list", class_id=school_class.id)
    else:
        heading = _("New class")
        list_url = url_for(".import_list")
    return render_page(
        "classes/import.html", refusal, school_class=school_class, form=form, heading=heading, list_url=list_url
    )


def _class_name(school_class: SchoolClass | None, form: ClassListForm) -> str:
    """The name of the class that the list is for. A typed one has yet to be checked."""
    if school_class:
        return school_class.name
    return tidy_name(form.name.data[: 10 * MAX_NAME])


def _enrol_names(school_class: SchoolClass | None, form: ClassListForm) -> Response:
    """Add pupils with no preview, for a program that sends only `names` and `confirm`."""
    visitor = current_visitor()
    names = names_from_lines(form.names.data)
    class_name = _class_name(school_class, form)
    if school_class is None:
        class_name = read_name(class_name)

    def make_plans() -> list[ClassPlan]:
        return [plan_names(visitor, school_class, class_name, names)]

    return _enrolled(enrol(visitor, make_plans, form.namesakes.data))


def _preview_or_enrol(school_class: SchoolClass | None, form: ClassListForm) -> Response:
    visitor = current_visitor()
    source = form.list_sent()
    corrections = form.corrections()
    reading = read_list(source, corrections.choices)
    _check_can_be_mended(reading)
    class_name = _class_name(school_class, form)

    def make_plan() -> ImportPlan:
        return plan_import(visitor, school_class, class_name, reading, corrections)

    plan = make_plan()
    is_confirmed = form.confirm.data and not form.again.data
    try:
        _check_plan(plan)
        if not is_confirmed or not plan.which:
            return _preview(school_class, form, plan)
        if plan.outline != form.outline.data:
            raise InputError(_("The choice of class or columns has changed. Check the list once more."))
        return _enrolled(enrol(visitor, lambda: make_plan().classes, form.namesakes.data))
    except InputError as refusal:
        return _preview(school_class, form, plan, refusal)


def _check_can_be_mended(reading: ListReading) -> None:
    """Refuse a faulty list, unless it has other columns or sheets that the teacher can choose in the preview."""
    first = reading.sheets[0]
    if not first.fault or len(reading.sheet_titles) > 1:
        return
    if not mostly(len(row) > 1 for row in first.sheet.rows):
        raise first.fault


def _check_plan(plan: ImportPlan) -> None:
    """Refuse a plan that cannot be carried out as it stands."""
    fault = plan.reading.sheets[0].fault
    if fault and not plan.names:
        raise fault
    for class_plan in plan.classes:
        read_name(class_plan.name)
        within_limits([line.name for line in class_plan.lines])


def _preview(
    school_class: SchoolClass | None, form: ClassListForm, plan: ImportPlan, refusal: InputError | None = None
) -> Response:
    view = preview_view(school_class, form, plan)
    return render_page("classes/import_preview.html", refusal, school_class=school_class, form=form, view=view)


def _enrolled(classes: list[Enrolled]) -> Response:
    """Go to the first class of an import, and say what was done to each."""
    # The news travels in a cookie, which has little room.
    for enrolled in classes[:_MOST_CLASSES_IN_NEWS]:
        news = _news_of(enrolled)
        if len(classes) > 1:
            flash(f"{own_class(current_visitor(), enrolled.class_id).name}: {news}")
        else:
            flash(str(news))
    return see_other(url_for("classes.show", class_id=classes[0].class_id))


def _news_of(enrolled: Enrolled) -> Phrase:
    news = n_("Added {n} pupil.", "Added {n} pupils.", enrolled.added)
    if enrolled.brought:
        news = _("{news} Moved here or brought back: {n}.", news=news, n=enrolled.brought)
    if enrolled.renamed:
        news = _("{news} Names corrected: {n}.", news=news, n=enrolled.renamed)
    return news


@pages.post("/classes/<id:class_id>/order")
def sort_list(class_id: int) -> Response:
    sort_class(current_visitor(), class_id, sent_text("order"))
    return see_other(url_for("classes.show", class_id=class_id))

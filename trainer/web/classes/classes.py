"""A class's page and its settings."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.actions.classes.classes import archive_class, move_class_up, save_class_settings
from trainer.actions.classes.colleagues import add_colleague, hand_over_class, remove_colleague
from trainer.queries.classes.classes import class_overview, colleague_named, own_boards, teachers_of
from trainer.queries.classes.week import week_of
from trainer.queries.lti.courses import course_status
from trainer.school.scale import EXAMPLES
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.classes.forms import ClassSettingsForm, ColleagueForm, HandOverForm, MoveUpForm
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor, public_address

pages = teachers_blueprint("classes")


@pages.get("/classes/<id:class_id>")
def show(class_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    _address, reachable = public_address()
    overview = class_overview(visitor, school_class)
    week = week_of(visitor, school_class, overview)
    return render_page(
        "classes/class.html",
        school_class=school_class,
        overview=overview,
        week=week,
        reachable=reachable,
        platform=course_status(visitor, class_id),
    )


@pages.get("/classes/<id:class_id>/settings")
def settings(class_id: int) -> Response:
    return _settings_page(class_id)


@pages.post("/classes/<id:class_id>/settings")
def change_settings(class_id: int) -> Response:
    """Three forms share this address."""
    visitor = current_visitor()
    if sent_text("archived"):
        archive_class(visitor, class_id, sent_text("archived") == "yes")
    elif sent_text("colleague"):
        return _hand_over(class_id)
    else:
        school_class = own_class(visitor, class_id)
        form = ClassSettingsForm.sent().offering(school_class, own_boards(visitor))
        try:
            save_class_settings(visitor, form.check().applied_to(school_class))
        except InputError as refusal:
            return _settings_page(class_id, refusal, form=form)
    return see_other(url_for(".show", class_id=class_id), _("Saved."))


@pages.post("/classes/<id:class_id>/teachers")
def change_teachers(class_id: int) -> Response:
    visitor, form = current_visitor(), ColleagueForm.sent()
    own_class(visitor, class_id)
    try:
        if leaver := sent_number("remove"):
            remove_colleague(visitor, class_id, leaver)
        else:
            add_colleague(visitor, class_id, form.username.data)
    except InputError as refusal:
        return _settings_page(class_id, refusal, colleague=form)
    still_theirs = leaver != visitor.teacher_id
    return see_other(
        url_for(".settings", class_id=class_id) if still_theirs else url_for("entrance.front"), _("Saved.")
    )


@pages.post("/classes/<id:class_id>/move-up")
def move_up(class_id: int) -> Response:
    own_class(current_visitor(), class_id)
    try:
        move_class_up(current_visitor(), class_id, MoveUpForm.sent().check().new_name.data)
    except InputError as refusal:
        return _settings_page(class_id, refusal)
    news = _("The class has moved up. Last year's marks are in the markbook, under “Term”.")
    return see_other(url_for(".show", class_id=class_id), news)


def _hand_over(class_id: int) -> Response:
    form = HandOverForm.sent()
    try:
        if sent_text("ask"):
            school_class = own_class(current_visitor(), class_id)
            colleague_named(current_visitor(), form.colleague.data)
            return render_page("classes/hand_over.html", school_class=school_class, colleague=form.colleague.data)
        hand_over_class(current_visitor(), class_id, form.colleague.data)
    except InputError as refusal:
        return _settings_page(class_id, refusal, hand_over=form)
    return see_other(url_for("entrance.front"), _("The class has been handed over."))


def _settings_page(
    class_id: int,
    refusal: InputError | None = None,
    form: ClassSettingsForm | None = None,
    hand_over: HandOverForm | None = None,
    colleague: ColleagueForm | None = None,
) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    form = form or ClassSettingsForm(
        data=vars(school_class) | {"lesson_days": list(school_class.lesson_days)}
    ).offering(school_class, own_boards(visitor))
    return render_page(
        "classes/class_settings.html",
        refusal,
        school_class=school_class,
        form=form,
        hand_over=hand_over or HandOverForm(),
        colleague=colleague or ColleagueForm(),
        move_up=MoveUpForm(),
        teachers=teachers_of(visitor, school_class),
        scales=EXAMPLES,
    )

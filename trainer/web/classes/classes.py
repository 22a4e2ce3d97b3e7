"""A class's page and its settings."""

from dataclasses import dataclass

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.actions.classes.classes import archive_class, move_class_up, save_class_settings, set_days_off
from trainer.actions.classes.colleagues import add_colleague, hand_over_class, remove_colleague
from trainer.queries.classes.classes import colleague_named, own_boards, teachers_of
from trainer.queries.lti.courses import course_status
from trainer.school.scale import EXAMPLES
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.web.classes.class_view import class_view
from trainer.web.classes.forms import ClassSettingsForm, ColleagueForm, DaysOffForm, HandOverForm, MoveUpForm
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("classes")

_ABOUT_MOVING_UP = _(
    "Moving up keeps the pupils, their cards and their progress. "
    "This year's assignments close, and their marks are kept as a term."
)


@dataclass(frozen=True)
class SettingsView:
    """What the page of a class's settings shows besides its forms."""

    url: str
    teachers_url: str
    # User names, by id.
    teachers: dict[int, str]
    is_shared: bool
    scales: tuple[str, ...]
    about_moving_up: Phrase


@pages.get("/classes/<id:class_id>")
def show(class_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    platform = course_status(visitor, class_id)
    view = class_view(visitor, school_class, has_platform=platform is not None)
    return render_page("classes/class.html", school_class=school_class, platform=platform, view=view)


@pages.get("/classes/<id:class_id>/settings")
def settings(class_id: int) -> Response:
    return _settings_page(class_id)


@pages.post("/classes/<id:class_id>/settings")
def change_settings(class_id: int) -> Response:
    """Three forms share this address."""
    if sent_text("archived"):
        archive_class(current_visitor(), class_id, sent_text("archived") == "yes")
        return see_other(url_for(".show", class_id=class_id), _("Saved."))
    if sent_text("colleague"):
        return _hand_over(class_id)
    return _save_settings(class_id)


def _save_settings(class_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    form = ClassSettingsForm.sent().offering(school_class, own_boards(visitor))
    try:
        form.check()
        save_class_settings(visitor, form.applied_to(school_class))
    except InputError as refusal:
        return _settings_page(class_id, refusal, form=form)
    return see_other(url_for(".show", class_id=class_id), _("Saved."))


def _hand_over(class_id: int) -> Response:
    """The first press only asks whether the teacher is sure."""
    visitor = current_visitor()
    form = HandOverForm.sent()
    username = form.colleague.data
    try:
        if sent_text("ask"):
            school_class = own_class(visitor, class_id)
            # An unknown name is refused before the question is put.
            colleague_named(visitor, username)
            url = url_for(".settings", class_id=class_id)
            return render_page("classes/hand_over.html", school_class=school_class, colleague=username, url=url)
        hand_over_class(visitor, class_id, username)
    except InputError as refusal:
        return _settings_page(class_id, refusal, hand_over=form)
    return see_other(url_for("entrance.front"), _("The class has been handed over."))


@pages.post("/classes/<id:class_id>/teachers")
def change_teachers(class_id: int) -> Response:
    visitor = current_visitor()
    form = ColleagueForm.sent()
    own_class(visitor, class_id)
    try:
        leaver_id = sent_number("remove")
        if leaver_id:
            remove_colleague(visitor, class_id, leaver_id)
        else:
            add_colleague(visitor, class_id, form.username.data)
    except InputError as refusal:
        return _settings_page(class_id, refusal, colleague=form)
    if leaver_id == visitor.teacher_id:
        return see_other(url_for("entrance.front"), _("Saved."))
    return see_other(url_for(".settings", class_id=class_id), _("Saved."))


@pages.post("/classes/<id:class_id>/days-off")
def change_days_off(class_id: int) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    form = DaysOffForm.sent()
    try:
        set_days_off(visitor, class_id, form.weekdays(), form.holidays_of(school_class))
    except InputError as refusal:
        return _settings_page(class_id, refusal)
    return see_other(url_for(".settings", class_id=class_id), _("Saved."))


@pages.post("/classes/<id:class_id>/move-up")
def move_up(class_id: int) -> Response:
    visitor = current_visitor()
    own_class(visitor, class_id)
    try:
        form = MoveUpForm.sent().check()
        move_class_up(visitor, class_id, form.new_name.data)
    except InputError as refusal:
        return _settings_page(class_id, refusal)
    news = _("The class has moved up. Last year's marks are in the markbook, under “Term”.")
    return see_other(url_for(".show", class_id=class_id), news)


def _settings_page(
    class_id: int,
    refusal: InputError | None = None,
    form: ClassSettingsForm | None = None,
    hand_over: HandOverForm | None = None,
    colleague: ColleagueForm | None = None,
) -> Response:
    """A form that has been refused is passed in, so that it keeps what was typed."""
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    if form is None:
        form = ClassSettingsForm.showing(school_class).offering(school_class, own_boards(visitor))
    teachers = teachers_of(visitor, school_class)
    view = SettingsView(
        url=url_for(".settings", class_id=class_id),
        teachers_url=url_for(".change_teachers", class_id=class_id),
        teachers=teachers,
        is_shared=len(teachers) > 1,
        scales=EXAMPLES,
        about_moving_up=_ABOUT_MOVING_UP,
    )
    return render_page(
        "classes/class_settings.html",
        refusal,
        school_class=school_class,
        view=view,
        form=form,
        hand_over=hand_over or HandOverForm(),
        colleague=colleague or ColleagueForm(),
        move_up=MoveUpForm(),
        days_off=DaysOffForm.showing(school_class),
    )

"""A class's page and its settings."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.actions.classes import archive_class, hand_over_class, save_class_settings
from trainer.queries.classes import class_overview, colleague_named, own_boards
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.reading import sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.site import current_visitor, public_address
from trainer.web.teach.blueprint import teachers_blueprint
from trainer.web.teach.forms.classes import ClassSettingsForm, HandOverForm

pages = teachers_blueprint("classes")


@pages.get("/classes/<id:class_id>")
def show(class_id: int) -> Response:
    visitor = current_visitor()
    group = own_class(visitor, class_id)
    _address, reachable = public_address()
    return render_page("teach/class.html", group=group, overview=class_overview(visitor, group), reachable=reachable)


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
        group = own_class(visitor, class_id)
        form = ClassSettingsForm.sent().offering(group, own_boards(visitor))
        try:
            form.check()
        except InputError as refusal:
            return _settings_page(class_id, refusal, form=form)
        save_class_settings(visitor, form.applied_to(group))
    return see_other(url_for(".show", class_id=class_id), _("Saved."))


def _hand_over(class_id: int) -> Response:
    form = HandOverForm.sent()
    try:
        if sent_text("ask"):
            group = own_class(current_visitor(), class_id)
            colleague_named(current_visitor(), form.colleague.data)
            return render_page("teach/hand_over.html", group=group, colleague=form.colleague.data)
        hand_over_class(current_visitor(), class_id, form.colleague.data)
    except InputError as refusal:
        return _settings_page(class_id, refusal, hand_over=form)
    return see_other(url_for("entrance.front"), _("The class has been handed over."))


def _settings_page(
    class_id: int,
    refusal: InputError | None = None,
    form: ClassSettingsForm | None = None,
    hand_over: HandOverForm | None = None,
) -> Response:
    visitor = current_visitor()
    group = own_class(visitor, class_id)
    form = form or ClassSettingsForm(obj=group).offering(group, own_boards(visitor))
    return render_page(
        "teach/class_settings.html", refusal, group=group, form=form, hand_over=hand_over or HandOverForm()
    )

"""A class's groups."""

from flask import request, url_for
from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.actions.classes.groups import delete_group, save_group, save_suggested_groups
from trainer.arithmetic.topics import topic_named
from trainer.queries.classes.classes import pupils_of
from trainer.queries.classes.groups import groups_of, suggested_groups
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.text.typed import whole_number
from trainer.web.classes.facts_view import topic_choice
from trainer.web.helpers.fields import read_name
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.helpers.teachers_only import teachers_blueprint
from trainer.web.site import current_visitor

pages = teachers_blueprint("groups")


@pages.get("/classes/<id:class_id>/groups")
def show(class_id: int, refusal: InputError | None = None) -> Response:
    visitor = current_visitor()
    school_class = own_class(visitor, class_id)
    choice = topic_choice(visitor, school_class)
    return render_page(
        "classes/groups.html",
        refusal,
        school_class=school_class,
        groups=groups_of(visitor, school_class),
        pupils=pupils_of(visitor, school_class),
        choice=choice,
        suggested=suggested_groups(visitor, school_class, choice.topic),
    )


@pages.post("/classes/<id:class_id>/groups")
def change(class_id: int) -> Response:
    visitor = current_visitor()
    own_class(visitor, class_id)
    try:
        if group_id := sent_number("delete"):
            delete_group(visitor, class_id, group_id)
        elif sent_text("suggested"):
            save_suggested_groups(visitor, class_id, topic_named(sent_text("suggested")))
        else:
            pupil_ids = set(map(whole_number, request.form.getlist("pupil")))
            save_group(visitor, class_id, sent_number("group"), read_name(sent_text("name")), pupil_ids)
    except InputError as refusal:
        return show(class_id, refusal)
    return see_other(url_for(".show", class_id=class_id), _("Saved."))

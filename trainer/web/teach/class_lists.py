"""Making a class from a list, or adding to one."""

from flask import url_for
from werkzeug import Response

from trainer.access.ownership import own_class
from trainer.actions.classes import enrol
from trainer.queries.classes import ListPreview, list_preview
from trainer.school.roster import names_from_lines
from trainer.text.errors import InputError
from trainer.text.translation import n_
from trainer.web.helpers.fields import read_name
from trainer.web.helpers.reading import GET_AND_POST, is_post
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.site import current_visitor
from trainer.web.teach.blueprint import teachers_blueprint
from trainer.web.teach.forms.classes import ClassListForm

pages = teachers_blueprint("class_lists")


@pages.route("/classes/new", methods=GET_AND_POST)
@pages.route("/classes/<id:class_id>/pupils", methods=GET_AND_POST)
def import_list(class_id: int | None = None) -> Response:
    """Three steps at one address: the form, the preview, and the confirmation."""
    visitor = current_visitor()
    group = None if class_id is None else own_class(visitor, class_id)
    if not is_post():
        return render_page("teach/import.html", group=group, form=ClassListForm())
    form = ClassListForm.sent()
    try:
        name = group.name if group else read_name(form.name.data)
        if form.confirm.data:
            class_id, added = enrol(visitor, class_id, name, names_from_lines(form.names.data), form.namesakes.data)
            news = n_("Added {n} pupil.", "Added {n} pupils.", added)
            return see_other(url_for("classes.show", class_id=class_id), news)
        preview = list_preview(visitor, group, name, form.text.data)
    except InputError as refusal:
        template = "teach/import_preview.html" if form.confirm.data else "teach/import.html"
        return render_page(template, refusal, group=group, form=form, preview=ListPreview([], [], [], []))
    form = ClassListForm(data={"name": name, "names": "\n".join(preview.names)})
    return render_page("teach/import_preview.html", group=group, form=form, preview=preview)
